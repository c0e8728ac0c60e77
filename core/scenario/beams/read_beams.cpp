#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

int readElementCount(Member& member) {
  constexpr int kUsual = 16;
  const double elements = member.number(member["elements"], kUsual);
  if (elements >= 1 && elements <= limits::kBeamElements && elements == std::floor(elements))
    return static_cast<int>(elements);
  member.error(member["elements"], "`elements` must be a whole number from 1 to the limit of " +
                                       withCommas(limits::kBeamElements) + ", but it is " + shortNumber(elements) +
                                       ".");
  return 1;
}

/// Whether a value is a point of a beam, or the name of one. It works nothing out.
bool isOnBeam(const Scope& scope, const Json* value) {
  for (int depth = 0; value != nullptr && depth < limits::kDefinitionNesting; ++depth) {
    if (!value->is(Json::Kind::String)) return value->find("along") != nullptr;
    const Entry* entry = scope.find(value->text.substr(0, value->text.find('[')));
    if (entry == nullptr || entry->section != Section::Points) break;
    value = entry->value != nullptr ? entry->value : entry->json;
  }
  return false;
}

}  // namespace

void readBeam(Member& member) {
  if (member.index == 0)
    member.checkKeys({"from", "to", "mass", "bending", "axial", "damping", "elements", "velocity", "spin", "for"});
  member.scope.allowDraws();
  Beam beam;
  beam.from = member.vector(member.require("from"), 0);
  const Vector span = member.vector(member.require("to"), 0) - beam.from;
  beam.length = norm(span);
  if (!member.failed() && member.isZero(beam.length))
    member.error(member["to"], "`from` and `to` are one place, so the beam has no length.");
  beam.axis = {span.x / beam.length, span.y / beam.length};
  beam.density = member.constant(member["mass"], 1, Bound::Positive) / beam.length;
  beam.bending = member.constant(member.require("bending"), 1, Bound::Positive);
  beam.axial = member.constant(member.require("axial"), 1, Bound::Positive);
  beam.damping = member.constant(member["damping"], 0, Bound::NotNegative);
  beam.velocity = member.vector(member["velocity"], 0);
  beam.spin = member.constant(member["spin"], 0);
  beam.elements = readElementCount(member);
  member.scenario.beams.push_back(beam);
}

void noteLoadsOnBeams(Member& member) {
  const auto note = [&](const Json* value) {
    if (!isOnBeam(member.scope, value)) return;
    const Point point = member.point(value);
    if (point.beam >= 0) member.scenario.beams[point.beam].loaded.push_back(point.along);
  };
  note(member["on"]);
  for (const Json* list : {member["between"], member["path"]}) {
    for (int i = 0; list != nullptr && i < count(list->items); ++i) note(&list->items[i]);
  }
}

void addBeamCoordinates(Member& member) {
  Model& model = member.model;
  Beam& beam = member.scenario.beams[member.entry.first + member.index];
  beam.nodes = placeNodes(beam.elements, beam.loaded);
  beam.first = model.coordinateCount();
  const int nodes = count(beam.nodes);
  model.nodalFields.push_back({beam.first, 2 * nodes});
  model.nodalFields.push_back({beam.first + 2 * nodes, nodes});
  const auto addAll = [&](const char* name, const auto& rateAt) {
    model.coordinateGroups.push_back(
        {member.name() + name, Members({{Members::Range{0, beam.elements + 1, 0}}}), model.coordinateCount()});
    for (const double share : beam.nodes) member.context.addCoordinate(0, rateAt(share), 0);
  };
  addAll(".u", [&](double) { return dot(beam.axis, beam.velocity); });
  addAll(".w", [&](double share) { return cross(beam.axis, beam.velocity) + share * beam.length * beam.spin; });
  addAll(".angle", [&](double) { return beam.spin; });
}

void addBeamEnergies(Member& member) {
  ReadContext& context = member.context;
  const int beam = member.entry.first + member.index;
  std::vector<Expr>& drawn = member.scenario.drawn.beams;
  for (int index = 0; index < member.scenario.beams[beam].elements; ++index) {
    const BeamElement element(member.scope, beam, index);
    context.kinetic.push_back(element.kineticEnergy());
    context.potential.push_back(element.potentialEnergy(member.scenario.gravity));
    for (const BeamElement::Strain& strain : element.strains()) {
      context.elastic.push_back(strain.stiffness / 2 * strain.value * strain.value);
      const Expr stress = element.viscousStress(strain);
      if (!stress.is(0)) member.model.loads.push_back({-stress, strain.value, Account::Dissipated});
    }
    drawn.emplace_back(beam);
    for (const double end : {0.0, 1.0}) {
      const Vector place = element.position(end);
      drawn.insert(drawn.end(), {place.x, place.y, element.angle(end), element.elasticMoment(end)});
    }
  }
}

}  // namespace pendula
