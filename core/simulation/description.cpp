#include "simulation/description.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "scenario/fields.hpp"
#include "scenario/scenario.hpp"
#include "typeset/typeset.hpp"

namespace pendula {
namespace {

using Document = nlohmann::json;

std::string textOf(const Document& document) {
  return document.dump(-1, ' ', false, Document::error_handler_t::replace);
}

Document describeParams(const Scenario& scenario) {
  Document list = Document::array();
  for (const ParamView& param : scenario.params) {
    Document& item = list.emplace_back();
    item["name"] = param.name;
    item["value"] = param.value;
    if (param.min) item["min"] = *param.min;
    if (param.max) item["max"] = *param.max;
    if (param.step) item["step"] = *param.step;
    if (!param.unit.empty()) item["unit"] = param.unit;
    if (!param.label.empty()) item["label"] = param.label;
  }
  return list;
}

Document describeEntries(Scenario& scenario) {
  Document list = Document::array();
  for (const Entry& entry : scenario.scope.entries()) {
    Document& item = list.emplace_back();
    item["name"] = entry.name;
    item["section"] = std::string(kSectionNames[static_cast<int>(entry.section)]);
    if (!entry.type.empty()) item["type"] = entry.type;
    item["first"] = entry.first;
    item["count"] = entry.members.size();
    item["rank"] = entry.members.rank();
    Document& readings = item["readings"] = Document::array();
    for (const std::string_view name : fieldNamesOf(entry)) readings.push_back(std::string(name));
  }
  return list;
}

template <class ValueOf>
Document runLengths(const std::vector<Body>& bodies, ValueOf valueOf) {
  Document list = Document::array();
  for (int first = 0, last = 0; first < count(bodies); first = last) {
    while (last < count(bodies) && valueOf(bodies[last]) == valueOf(bodies[first])) ++last;
    list.push_back(Document::array({valueOf(bodies[first]), last - first}));
  }
  return list;
}

}  // namespace

std::string describe(Simulation& simulation) {
  Scenario& scenario = simulation.scenario();
  const Model& model = scenario.model;
  Document all;
  all["title"] = scenario.title;
  all["duration"] = model.settings.duration.value_or(kNaN);  // written as null
  all["method"] = std::string(nameOf(model.settings.method));
  all["tolerance"] = model.settings.tolerance;
  all["step"] = model.settings.step;
  all["gravity"] = Document::array({model.gravity.x, model.gravity.y});
  all["params"] = describeParams(scenario);
  all["entries"] = describeEntries(scenario);

  all["bodyMobility"] = runLengths(model.bodies, [](const Body& body) {
    static constexpr std::array kNames{"static", "driven", "particle", "rigid"};
    return kNames[static_cast<int>(body.mobility)];
  });
  Document& sweep = all["sweep"] = Document::array();
  for (const SweepAxis& axis : scenario.sweep) {
    Document& item = sweep.emplace_back();
    item["name"] = axis.name;
    item["values"] = axis.methods.empty() ? Document(axis.values) : Document(axis.methods);
  }
  Document& rules = all["contactRules"] = Document::array();
  for (const ContactRule& rule : model.contactRules) {
    Document& item = rules.emplace_back();
    item["soft"] = rule.soft;
    item["margin"] = rule.margin;
  }
  return textOf(all);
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
  const Entry* found = simulation.scenario().scope.find(entry);
  if (found == nullptr || member < 0 || member >= found->members.size())
    throw InputError(ticked(entry) + " has no such member.");
  return found->memberName(member);
}

std::string typesetEquations(Simulation& simulation) {
  Document list = Document::array();
  for (const TypesetPart& part : typeset(simulation.scenario())) {
    Document& item = list.emplace_back();
    item["title"] = part.title;
    item["lines"] = part.lines;
    if (!part.note.empty()) item["note"] = part.note;
  }
  return textOf(list);
}

}  // namespace pendula
