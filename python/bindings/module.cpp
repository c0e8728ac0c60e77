// The core as python/pendula/_core.pyi describes it. What web/engine/native.ts also has keeps its name and its meaning,
// since the TypeScript of python/script calls it too.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "geometry/outline.hpp"
#include "guard.hpp"
#include "interpreter.hpp"
#include "run/description.hpp"
#include "run/horizon.hpp"
#include "run/loader.hpp"
#include "scenario/flat_json.hpp"
#include "studies/study.hpp"

namespace pendula::python {
namespace {

namespace nb = nanobind;
using Array = nb::ndarray<nb::numpy, double, nb::ndim<1>>;
using Times = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Texts = std::vector<std::string>;
using Unlocks = nb::call_guard<Unlocked>;

/// A compiled scenario. It fills caches as it is used, so its runs must not be in two threads at once.
struct CompiledModel {
  std::shared_ptr<const CompiledScenario> scenario;
};

Array toArray(std::vector<double> values) {
  auto* kept = new std::vector<double>(std::move(values));
  const nb::capsule owner(kept, [](void* pointer) noexcept { delete static_cast<std::vector<double>*>(pointer); });
  kept->reserve(1);  // or an empty one would have no address
  return Array(kept->data(), {kept->size()}, owner);
}

/// A message may quote a text that was cut within a character.
nb::object toText(const std::string& text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), count(text), "replace"));
}

nb::list toList(const std::vector<Message>& messages) {
  nb::list list;
  for (const auto& [severity, text, place] : messages) {
    nb::dict item;
    item["severity"] = severity == Severity::Error ? "error" : "warning";
    item["text"] = toText(text);
    item["path"] = toText(place.path);
    item["line"] = place.line;
    item["column"] = place.column;
    item["offset"] = place.offset;
    item["length"] = place.length;
    list.append(item);
  }
  return list;
}

std::string normalised(const std::string& name) {
  const nb::gil_scoped_acquire lock;
  return nb::cast<std::string>(nb::module_::import_("unicodedata").attr("normalize")("NFC", toText(name)));
}

/// From a NativeOptions of web/engine/native.ts.
LoadOptions toOptions(const nb::dict& given) {
  const auto get = [&](const char* key) { return given.attr("get")(key); };
  LoadOptions options;
  const auto set = nb::cast<Texts>(given["set"]);
  for (int i = 0; i + 1 < count(set); i += 2) options.set.emplace_back(set[i], set[i + 1]);
  options.method = nb::cast<std::optional<std::string>>(get("method"));
  options.tolerance = nb::cast<std::optional<std::string>>(get("tolerance"));
  options.step = nb::cast<std::optional<std::string>>(get("step"));
  options.reference = get("reference").is(nb::bool_(true));
  options.normalise = normalised;
  return options;
}

void translate(const std::exception_ptr& thrown, void* faultType) {
  const auto raise = [&](const char* kind, const char* text, int offset, int length) {
    PyErr_SetObject(static_cast<PyObject*>(faultType), nb::make_tuple(kind, toText(text), offset, length).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("input", error.what(), error.offset, error.length);
  } catch (const RunError& error) {
    raise("run", error.what(), -1, 0);
  } catch (const Overrun&) {
    // Unlocked has left the signal's error set.
  }
}

/// Reads a probe at as many of these times as `work` allows. Gives the values, and whether the run has failed.
std::pair<Array, bool> sampleAt(Simulation& run, int probe, const Times& times, std::int64_t work) {
  std::vector<double> values;
  Progress progress = Progress::Reached;
  {
    const Unlocked unlocked;
    const std::int64_t until = run.meter().work + work;
    for (std::size_t row = 0; row < times.size() && run.meter().work < until; ++row) {
      progress = run.advance(times(row), until - run.meter().work);
      if (progress != Progress::Reached) break;
      const std::vector<double>& read = run.readProbe(probe);
      values.insert(values.end(), read.begin(), read.end());
    }
  }
  return {toArray(std::move(values)), progress == Progress::Failed};
}

Array takeOccurrences(Simulation& run) {
  std::vector<double> values;
  for (const Occurrence& one : run.takeOccurrences()) {
    values.insert(values.end(), {one.time, one.isContact ? 1.0 : 0.0, static_cast<double>(one.item), one.point.x,
                                 one.point.y, one.impulse});
  }
  return toArray(std::move(values));
}

Array layer(Simulation& run, int which) {
  std::vector<double> values;
  run.draw(static_cast<Layer>(which), values);
  return toArray(std::move(values));
}

Array traceOutline(Simulation& run, int outline, double margin, double tolerance, double from, double to) {
  std::vector<double> values;
  for (const Vec2 point : trace(run.model().outlines.at(outline), margin, tolerance, from, to)) {
    values.insert(values.end(), {point.x, point.y});
  }
  return toArray(std::move(values));
}

nb::dict parseTree(const std::string& text) {
  FlatJson flat = parseFlatJson(text);
  nb::dict tree;
  tree["numbers"] = toArray(std::move(flat.numbers));
  tree["strings"] = toText(flat.strings);
  return tree;
}

Array rowState(const Study& study, int row) {
  const std::shared_ptr<const Numbers>& state = study.table().states.at(row);
  return toArray(state ? *state : Numbers());
}

Array rowShape(const Study& study, int row) {
  const std::vector<Numbers>& shapes = study.table().shapes;
  return toArray(row < count(shapes) ? shapes.at(row) : Numbers());
}

void bindLoader(nb::module_& module) {
  const nb::class_<CompiledModel> model(module, "Model");
  nb::class_<Loader>(module, "Loader")
      .def("__init__", [](Loader* self, std::string text,
                          const nb::dict& options) { new (self) Loader(std::move(text), toOptions(options)); })
      .def("__init__", [](Loader* self, const CompiledModel& compiled,
                          const nb::dict& options) { new (self) Loader(compiled.scenario, toOptions(options)); })
      .def("resume", &Loader::resume, Unlocks())
      .def("messages", [](const Loader& loader) { return toList(loader.messages()); })
      .def("take", &Loader::take);
}

void bindSimulation(nb::module_& module) {
  const auto advance = [](Simulation& run, double time, std::int64_t work) {
    return static_cast<int>(run.advance(time, work));
  };
  const auto addRecorder = [](Simulation& run, int probe, double every, int perStep, const std::string& on) {
    return run.addRecorder(probe, {every, perStep, on});
  };
  nb::class_<Simulation>(module, "Simulation")
      .def("model", [](const Simulation& run) { return CompiledModel{run.compiled()}; })
      .def("advance", advance, Unlocks())
      .def("sample_at", sampleAt)
      .def("time", &Simulation::time)
      .def("ended_at", [](const Simulation& run) { return run.endedAt().value_or(kNaN); })
      .def("failure", [](const Simulation& run) { return toText(run.failure()); })
      .def("method", &Simulation::method)
      .def("take_warnings", [](Simulation& run) { return toList(run.takeWarnings()); })
      .def("read", &Simulation::read, Unlocks())
      .def("add_probe", &Simulation::addProbe, Unlocks())
      .def("read_probe", [](Simulation& run, int probe) { return toArray(run.readProbe(probe)); })
      .def("remove_probe", &Simulation::removeProbe)
      .def("add_recorder", addRecorder)
      .def("take_rows", [](Simulation& run, int recorder) { return toArray(run.takeRows(recorder)); })
      .def("remove_recorder", &Simulation::removeRecorder)
      .def("take_occurrences", takeOccurrences)
      .def("layer", layer)
      .def("trace", traceOutline)
      .def("describe", describe)
      .def("outlines", [](const Simulation& run) { return toArray(describeOutlines(run.model())); })
      .def("member_name", memberName)
      .def("equations", typesetEquations, Unlocks());
}

void bindHorizonSearch(nb::module_& module) {
  const auto horizon = [](const HorizonSearch& search) {
    const Horizon& found = search.result();
    return nb::make_tuple(found.time, found.distance, static_cast<int>(found.reason));
  };
  nb::class_<HorizonSearch>(module, "HorizonSearch")
      .def(nb::init<Simulation&, Simulation&, double, double>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("resume", &HorizonSearch::resume, Unlocks())
      .def("horizon", horizon);
}

void bindStudy(nb::module_& module) {
  nb::class_<Study>(module, "Study")
      .def(nb::init<Simulation&, const std::string&, const Texts&>())
      .def(nb::init<Simulation&, const Texts&, const Texts&>())
      .def("scale_shapes_by_largest", &Study::scaleShapesByLargest)
      .def("resume", &Study::resume, Unlocks())
      .def("progress", [](const Study& study) { return study.table().progress; })
      .def("columns", [](const Study& study) { return study.table().columns; })
      .def("cells", [](const Study& study) { return toArray(study.table().cells); })
      .def("warnings", [](const Study& study) { return study.table().warnings; })
      .def("failure", [](const Study& study) { return toText(study.failure()); })
      .def("state", rowState)
      .def("shape", rowShape)
      .def("linear_system", &Study::linearSystem);
}

}  // namespace
}  // namespace pendula::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): the macro's signature
  using namespace pendula::python;
  nb::set_leak_warnings(false);  // a notebook or a worker holds its simulations until it exits
  const nb::object fault = nb::steal(PyErr_NewException("pendula._core.Fault", nullptr, nullptr));
  module.attr("Fault") = fault;
  nb::register_exception_translator(translate, fault.ptr());
  module.def("parse_tree", parseTree);
  bindLoader(module);
  bindSimulation(module);
  bindHorizonSearch(module);
  bindStudy(module);
  bindInterpreter(module);
}
