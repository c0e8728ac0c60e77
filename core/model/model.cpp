#include "model/model.hpp"

namespace pendula {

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

Inputs inputsOf(const Model& model, const double& time, ConstValues y) {
  return Inputs()
      .with(Source::Time, &time)
      .with(Source::Position, y.data())
      .with(Source::Rate, y.data() + model.rateIndex(0))
      .with(Source::Variable, y.data() + model.variableIndex(0));
}

}  // namespace pendula
