#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace pendula {

void readParam(Member& member) {
  if (member.index == 0) member.checkKeys({"value", "min", "max", "step", "unit", "label", "for"});
  const double value = member.scope.definitionOf(member.entry, member.index).value();
  ParamView view{member.entry.name, value};
  if (member["min"] != nullptr) view.min = member.number(member["min"], 0);
  if (member["max"] != nullptr) view.max = member.number(member["max"], 1);
  if (member["step"] != nullptr) view.step = member.number(member["step"], 1, Bound::Positive);
  if (!member.failed() && view.min && view.max && *view.min > *view.max)
    member.error(member["min"], "`min` is above `max`.");
  view.unit = member.text(member["unit"]);
  view.label = member.text(member["label"]);
  view.offset = member.json.offset;
  if (member.entry.members.rank() == 0) member.context.setup.params.push_back(std::move(view));
}

void readLet(Member& member) {
  if (member.index == 0) member.checkKeys({"value", "for"});
  member.scope.definitionOf(member.entry, member.index);
}

void readPoint(Member& member) {
  if (member.index == 0 && member["value"] == nullptr) member.checkKeys({"body", "at", "along", "for", "value"});
  if (member.index == 0 && member["value"] != nullptr) {
    member.checkKeys({"value", "for"});
    checkKeys(*member["value"], {"body", "at", "along"}, {}, member.context.diagnostics);
  }
  const Point point = member.scope.pointOf(member.entry, member.index);
  requireOnly(point.x, kOfAnything, member.json);
  requireOnly(point.y, kOfAnything, member.json);
}

}  // namespace pendula
