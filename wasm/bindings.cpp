// The core as web/engine/native.ts describes it.
#include <emscripten/bind.h>
#include <malloc.h>

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/numbers.hpp"
#include "geometry/outline.hpp"
#include "guard.hpp"
#include "readings/scene_layers.hpp"
#include "readings/search_comparison.hpp"
#include "run/description.hpp"
#include "run/horizon.hpp"
#include "run/loader.hpp"
#include "scenario/scenario.hpp"
#include "studies/study.hpp"

namespace pendula::wasm {
namespace {

using emscripten::val;

/// Holds the array that was returned last, until JavaScript has copied it.
std::vector<double>& outbox() {
  static std::vector<double> values;
  return values;
}

val view(const std::vector<double>& values) { return val(emscripten::typed_memory_view(values.size(), values.data())); }
val send(std::vector<double> values) { return view(outbox() = std::move(values)); }

val toArray(const std::vector<Message>& messages) {
  auto array = val::array();
  for (int i = 0; i < count(messages); ++i) {
    const Message& message = messages[i];
    auto item = val::object();
    item.set("severity", std::string(message.severity == Severity::Error ? "error" : "warning"));
    item.set("text", message.text);
    item.set("path", message.place.path);
    item.set("line", message.place.line);
    item.set("column", message.place.column);
    item.set("offset", message.place.offset);
    item.set("length", message.place.length);
    array.set(i, item);
  }
  return array;
}

std::optional<std::string> optionalText(const val& text) {
  if (text.isUndefined()) return std::nullopt;
  return text.as<std::string>();
}

LoadOptions toOptions(const val& given) {
  LoadOptions options;
  const auto set = emscripten::vecFromJSArray<std::string>(given["set"]);
  for (int i = 0; i + 1 < count(set); i += 2) options.set.emplace_back(set[i], set[i + 1]);
  options.method = optionalText(given["method"]);
  options.tolerance = optionalText(given["tolerance"]);
  options.step = optionalText(given["step"]);
  options.reference = given["reference"].isTrue();
  options.normalise = [](const std::string& name) { return val(name).call<std::string>("normalize"); };
  return options;
}

std::shared_ptr<Loader> makeLoader(std::string text, const val& options) {
  return std::make_shared<Loader>(std::move(text), toOptions(options));
}
std::shared_ptr<Loader> makeRestarter(Simulation& run, const val& options) {
  return std::make_shared<Loader>(run, toOptions(options));
}

bool resume(Loader& loader, int work) { return loader.resume(work); }
val messages(Loader& loader) { return toArray(loader.messages()); }
std::shared_ptr<Simulation> takeSimulation(Loader& loader) { return loader.take(); }

int advance(Simulation& run, double time, int work) { return static_cast<int>(run.advance(time, work)); }
double endedAt(Simulation& run) { return run.endedAt().value_or(kNaN); }
val takeWarnings(Simulation& run) { return toArray(run.takeWarnings()); }
double readFormula(Simulation& run, const std::string& formula) { return run.read(formula); }

int addProbe(Simulation& run, const val& formulas, const std::string& range) {
  return run.addProbe(emscripten::vecFromJSArray<std::string>(formulas), range);
}
val readProbe(Simulation& run, int probe) { return view(run.readProbe(probe)); }

int addRecorder(Simulation& run, int probe, double every, int perStep, const std::string& on) {
  return run.addRecorder(probe, {every, perStep, on});
}
val takeRows(Simulation& run, int recorder) { return send(run.takeRows(recorder)); }

val takeOccurrences(Simulation& run) {
  std::vector<double> values;
  for (const Occurrence& one : run.takeOccurrences()) {
    values.insert(values.end(), {one.time, one.isContact ? 1.0 : 0.0, static_cast<double>(one.item), one.point.x,
                                 one.point.y, one.impulse});
  }
  return send(std::move(values));
}

void pull(Simulation& run, int body, double atX, double atY, double x, double y) { run.pull(body, {atX, atY}, {x, y}); }

val layer(Simulation& run, int which) {
  outbox().clear();
  run.draw(static_cast<Layer>(which), outbox());
  return view(outbox());
}

val outlines(Simulation& run) { return send(describeOutlines(run.model())); }

val traceOutline(Simulation& run, int outline, double margin, double tolerance, double from, double to) {
  std::vector<double> values;
  for (const Vec2 point : trace(run.model().outlines.at(outline), margin, tolerance, from, to)) {
    values.insert(values.end(), {point.x, point.y});
  }
  return send(std::move(values));
}

std::string searches(Simulation& run, const std::string& contact, int grid, double firstGuess, double secondGuess) {
  SearchOptions options;
  options.grid = grid;
  if (!std::isnan(firstGuess)) options.guess = Vec2{firstGuess, secondGuess};
  return compareSearches(run.instance(), run.sample(), contact, options);
}

std::shared_ptr<HorizonSearch> makeHorizonSearch(Simulation& run, Simulation& reference, double until,
                                                 double distance) {
  return std::make_shared<HorizonSearch>(run, reference, until, distance);
}
bool resumeSearch(HorizonSearch& comparison, int work) { return comparison.resume(work); }
val horizon(HorizonSearch& comparison) {
  const Horizon& found = comparison.result();
  return send({found.time, found.distance, static_cast<double>(found.reason)});
}

std::vector<std::string> toTexts(const val& texts) { return emscripten::vecFromJSArray<std::string>(texts); }

std::shared_ptr<Study> makeStudy(Simulation& run, const std::string& name, const val& formulas, bool byLargest) {
  auto study = std::make_shared<Study>(run, name, toTexts(formulas));
  if (byLargest) study->scaleShapesByLargest();
  return study;
}
std::shared_ptr<Study> makeLinearSystem(Simulation& run, const val& inputs, const val& outputs) {
  return std::make_shared<Study>(run, toTexts(inputs), toTexts(outputs));
}
bool resumeStudy(Study& study, int work) { return study.resume(work); }
double studyProgress(Study& study) { return study.table().progress; }
val studyColumns(Study& study) { return val::array(study.table().columns); }
val studyCells(Study& study) { return view(study.table().cells); }
val studyWarnings(Study& study) { return val::array(study.table().warnings); }
val rowState(Study& study, int row) {
  const std::shared_ptr<const Numbers>& state = study.table().states.at(row);
  return state ? view(*state) : send({});
}
val rowShape(Study& study, int row) {
  return row < count(study.table().shapes) ? view(study.table().shapes[row]) : send({});
}
void place(Simulation& run, const val& y) {
  State state;
  state.y = emscripten::convertJSArrayToNumberVector<double>(y);
  if (count(state.y) != run.model().stateSize()) throw RunError("That is the state of another model.");
  run.restartFrom(state);
}
void placeInRow(Study& study, Simulation& run, int row) { study.place(run, row); }

val meter(Simulation& run) {
  const Meter& cost = run.meter();
  std::vector<double> values;
  for (const auto counter : {cost.steps, cost.rejectedSteps, cost.evaluations, cost.events}) {
    values.push_back(static_cast<double>(counter));
  }
  values.insert(values.end(), cost.seconds.begin(), cost.seconds.end());
  return send(std::move(values));
}

void setPatience(double milliseconds) { patience = milliseconds / 1000; }
void setProfiling(Simulation& run, bool on) { run.meter().clock = on ? seconds : nullptr; }

double heapInUse() { return static_cast<double>(mallinfo().uordblks); }

}  // namespace

EMSCRIPTEN_BINDINGS(pendula) {
  emscripten::function("makeLoader", guarded<makeLoader>);
  emscripten::function("makeRestarter", guarded<makeRestarter>);
  emscripten::function("takeSimulation", guarded<takeSimulation>);
  emscripten::function("makeHorizonSearch", guarded<makeHorizonSearch>);
  emscripten::function("makeStudy", guarded<makeStudy>);
  emscripten::function("makeLinearSystem", guarded<makeLinearSystem>);
  emscripten::function("heapInUse", heapInUse);
  emscripten::function("setPatience", setPatience);

  emscripten::class_<Loader>("Loader")
      .smart_ptr<std::shared_ptr<Loader>>("SharedLoader")
      .function("resume", guarded<resume>)
      .function("messages", guarded<messages>);

  emscripten::class_<HorizonSearch>("HorizonSearch")
      .smart_ptr<std::shared_ptr<HorizonSearch>>("SharedHorizonSearch")
      .function("resume", guarded<resumeSearch>)
      .function("time", &HorizonSearch::time)
      .function("horizon", guarded<horizon>);

  emscripten::class_<Study>("Study")
      .smart_ptr<std::shared_ptr<Study>>("SharedStudy")
      .function("resume", guarded<resumeStudy>)
      .function("progress", studyProgress)
      .function("columns", guarded<studyColumns>)
      .function("cells", guarded<studyCells>)
      .function("warnings", guarded<studyWarnings>)
      .function("failure", &Study::failure)
      .function("place", guarded<placeInRow>)
      .function("state", guarded<rowState>)
      .function("shape", guarded<rowShape>)
      .function("linearSystem", &Study::linearSystem);

  emscripten::class_<Simulation>("Simulation")
      .smart_ptr<std::shared_ptr<Simulation>>("SharedSimulation")
      .function("advance", guarded<advance>)
      .function("place", guarded<place>)
      .function("time", &Simulation::time)
      .function("endedAt", endedAt)
      .function("failure", &Simulation::failure)
      .function("method", &Simulation::method)
      .function("takeWarnings", guarded<takeWarnings>)
      .function("read", guarded<readFormula>)
      .function("addProbe", guarded<addProbe>)
      .function("readProbe", guarded<readProbe>)
      .function("removeProbe", &Simulation::removeProbe)
      .function("addRecorder", guarded<addRecorder>)
      .function("takeRows", guarded<takeRows>)
      .function("removeRecorder", &Simulation::removeRecorder)
      .function("takeOccurrences", guarded<takeOccurrences>)
      .function("pull", guarded<pull>)
      .function("layer", guarded<layer>)
      .function("trace", guarded<traceOutline>)
      .function("describe", guarded<describe>)
      .function("outlines", guarded<outlines>)
      .function("memberName", guarded<memberName>)
      .function("equations", guarded<typesetEquations>)
      .function("compareSearches", guarded<searches>)
      .function("meter", guarded<meter>)
      .function("setProfiling", setProfiling);
}

}  // namespace pendula::wasm
