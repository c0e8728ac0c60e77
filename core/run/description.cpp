#include "run/description.hpp"

#include <array>

#include "base/json_text.hpp"
#include "base/text.hpp"
#include "scenario/fields.hpp"
#include "scenario/scenario.hpp"
#include "typeset/typeset.hpp"

namespace pendula {
namespace {

template <class Texts>
JsonText listOfTexts(const Texts& texts) {
  JsonText list = JsonText::list();
  for (const std::string_view text : texts) list.text("", text);
  return list;
}

JsonText describeParams(const Setup& setup) {
  JsonText list = JsonText::list();
  for (const ParamView& param : setup.params) {
    JsonText item = JsonText::object();
    item.text("name", param.name).number("value", param.value);
    if (param.min) item.number("min", *param.min);
    if (param.max) item.number("max", *param.max);
    if (param.step) item.number("step", *param.step);
    if (!param.unit.empty()) item.text("unit", param.unit);
    if (!param.label.empty()) item.text("label", param.label);
    list.part("", item);
  }
  return list;
}

JsonText describeEntries(const Scenario& scenario) {
  JsonText list = JsonText::list();
  for (const Entry& entry : scenario.scope.entries()) {
    JsonText item = JsonText::object();
    item.text("name", entry.name).text("section", kSectionNames[static_cast<int>(entry.section)]);
    if (!entry.type.empty()) item.text("type", entry.type);
    item.number("first", entry.first).number("count", entry.members.size()).number("rank", entry.members.rank());
    list.part("", item.part("readings", listOfTexts(fieldNamesOf(entry))));
  }
  return list;
}

JsonText describeMobility(const std::vector<Body>& bodies) {
  constexpr std::array kNames{"static", "driven", "particle", "rigid"};
  JsonText list = JsonText::list();
  for (int first = 0, last = 0; first < count(bodies); first = last) {
    while (last < count(bodies) && bodies[last].mobility == bodies[first].mobility) ++last;
    list.part("", JsonText::list().text("", kNames[static_cast<int>(bodies[first].mobility)]).number("", last - first));
  }
  return list;
}

JsonText describeSweep(const Setup& setup) {
  JsonText list = JsonText::list();
  for (const SweepAxis& axis : setup.sweep) {
    JsonText values = listOfTexts(axis.methods);
    for (const double value : axis.values) values.number("", value);
    list.part("", JsonText::object().text("name", axis.name).part("values", values));
  }
  return list;
}

JsonText describeStudies(const Scenario& scenario) {
  JsonText list = JsonText::list();
  for (const StudySpec& study : scenario.studies) {
    JsonText item = JsonText::object();
    item.text("name", study.name).text("type", kStudyTypeNames[static_cast<int>(study.type)]);
    if (study.along) item.text("along", study.along->param);
    if (!study.input.empty()) item.text("input", study.input).text("output", study.output);
    if (!study.vary.empty()) item.part("vary", listOfTexts(study.vary));
    if (const Json* match = scenario.root->find("studies")->find(study.name)->find("match")) {
      JsonText pairs = JsonText::list();
      for (const Json& pair : match->items)
        pairs.part("", JsonText::object().text("formula", pair.key).text("table", pair.text));
      item.part("match", pairs);
    }
    list.part("", item);
  }
  return list;
}

}  // namespace

std::string describe(Simulation& simulation) {
  const Scenario& scenario = *simulation.compiled();
  const Model& model = simulation.model();
  JsonText rules = JsonText::list();
  for (const ContactRule& rule : model.contactRules)
    rules.part("", JsonText::object().flag("soft", rule.soft).number("margin", rule.margin));
  return JsonText::object()
      .text("title", scenario.title)
      .number("duration", model.settings.duration.value_or(kNaN))
      .text("method", nameOf(model.settings.method))
      .number("tolerance", model.settings.tolerance)
      .number("step", model.settings.step)
      .part("gravity", JsonText::listOf({model.gravity.x, model.gravity.y}))
      .part("params", describeParams(*simulation.instance().setup))
      .part("entries", describeEntries(scenario))
      .part("bodyMobility", describeMobility(model.bodies))
      .part("sweep", describeSweep(*simulation.instance().setup))
      .part("studies", describeStudies(scenario))
      .part("contactRules", rules)
      .finished();
}

std::vector<double> describeOutlines(const Model& model) {
  std::vector<double> values{static_cast<double>(model.bodies.size())};
  for (const Body& body : model.bodies) values.push_back(body.outline);
  for (const Outline& outline : model.outlines) {
    values.insert(values.end(),
                  {static_cast<double>(outline.kind), outline.hollow ? 1.0 : 0.0, outline.open ? 1.0 : 0.0, outline.a,
                   outline.b, outline.reach, static_cast<double>(outline.points.size())});
    for (const Vec2 point : outline.points) values.insert(values.end(), {point.x, point.y});
  }
  return values;
}

std::string memberName(Simulation& simulation, const std::string& entry, int member) {
  const Entry* found = simulation.compiled()->scope.find(entry);
  if (found == nullptr || member < 0 || member >= found->members.size())
    throw InputError(ticked(entry) + " has no such member.");
  return found->memberName(member);
}

std::string typesetEquations(Simulation& simulation) {
  JsonText list = JsonText::list();
  for (const TypesetPart& part : typeset(simulation.instance())) {
    JsonText item = JsonText::object();
    item.text("title", part.title).part("lines", listOfTexts(part.lines));
    if (!part.note.empty()) item.text("note", part.note);
    list.part("", item);
  }
  return list.finished();
}

}  // namespace pendula
