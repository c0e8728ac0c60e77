#include "model/model.hpp"

#include "base/text.hpp"

namespace pendula {

void Model::measureLengthUnit() {
  double size = 0;
  for (const Group& group : coordinateGroups)
    size = std::max(size, maxAbs(ConstValues(start).subspan(group.first, group.members.size())));
  for (const Body& body : bodies) {
    const double reach = outlines[body.outline].reach;
    size = std::max({size, std::abs(body.position.x), std::abs(body.position.y), reach < kInfinity ? reach : 0});
  }
  // A start at the origin says nothing of the size, and nor does one that is 0 but for round-off.
  lengthUnit = size > 10 * kEpsilon ? std::min(size, 1.0) : 1;
}

void Model::forEachFormula(const std::function<void(Expr&)>& visit) {
  const auto each = [&](auto&... formulas) { (visit(formulas), ...); };
  each(lagrangian, potential, elastic);
  for (Expr& rate : variableRates) each(rate);
  for (Load& load : loads) each(load.size, load.along);
  for (PairBatch& batch : batches.pairs) each(batch.energy);
  for (Constraint& constraint : constraints) each(constraint.value);
  for (Drive& drive : drives) each(drive.pose[0], drive.pose[1], drive.pose[2]);
  for (Gap& gap : gaps) each(gap.gap, gap.slip);
  for (JointFriction& friction : frictions) each(friction.slip, friction.reaction[0], friction.reaction[1]);
  for (StartConstant& constant : startConstants) each(constant.value);
  for (Event& event : events) {
    each(event.when, event.guard);
    for (Assignment& assignment : event.assignments) each(assignment.value);
  }
}

BodyMotion Model::motionOf(int body, ConstValues y) const {
  const Body& it = bodies[body];
  BodyMotion motion{{it.position}, it.angle, it.position, {}, 0};
  if (it.mobility != Mobility::Static) {
    const bool driven = it.mobility == Mobility::Driven;
    const double* q = &y[driven ? variableIndex(it.first) : it.first];
    const double* v = q + (driven ? 3 : coordinateCount());
    motion.centre = {q[0], q[1]};
    motion.velocity = {v[0], v[1]};
    if (it.mobility != Mobility::Particle) {
      motion.angle = q[2];
      motion.spin = v[2];
    }
  }
  if (motion.angle != 0) motion.frame = Pose::of({}, motion.angle);
  motion.frame.origin = motion.centre - motion.frame.rotate(it.centre);
  return motion;
}

std::string Model::coordinateName(int coordinate) const {
  for (int body = 0; body < count(bodies); ++body) {
    const int part = coordinate - bodies[body].first;
    if (bodies[body].isFree() && part >= 0 && part < (bodies[body].mobility == Mobility::Rigid ? 3 : 2)) {
      return bodyName(body) + std::array{".x", ".y", ".angle"}[part];
    }
  }
  return nameIn(coordinateGroups, coordinate);
}

std::string Model::describeComponent(int component) const {
  const int size = coordinateCount();
  if (component < 0) return "the motion";
  if (component < 2 * size) return (component < size ? "" : "the rate of ") + ticked(coordinateName(component % size));
  const int variable = component - 2 * size;
  if (variable < 2) return variable == 0 ? "`energy.work`" : "`energy.dissipated`";
  for (const Drive& drive : drives) {
    const int part = variable - bodies[drive.body].first;
    if (part >= 0 && part < 6) return "the motion of " + ticked(bodyName(drive.body));
  }
  return ticked(nameIn(variableGroups, variable));
}

Inputs inputsOf(const Model& model, const double& time, ConstValues y) {
  return Inputs()
      .with(InputKind::Time, &time)
      .with(InputKind::Position, y.data())
      .with(InputKind::Rate, y.data() + model.rateIndex(0))
      .with(InputKind::Variable, y.data() + model.variableIndex(0));
}

}  // namespace pendula
