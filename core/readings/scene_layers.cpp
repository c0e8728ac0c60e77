#include "readings/scene_layers.hpp"

namespace pendula {
namespace {

/// The expressions of a layer that is made of views.
std::vector<Expr> viewFormulas(const Scenario& scenario, Layer layer) {
  if (layer == Layer::Beams) return scenario.drawn.beams;
  if (layer == Layer::Cables) return scenario.drawn.cables;
  if (layer == Layer::Gears) return scenario.drawn.gears;
  if (layer == Layer::Torsions) return scenario.drawn.torsions;
  std::vector<Expr> formulas;
  const auto add = [&](std::initializer_list<Vector> vectors) {
    for (const Vector& vector : vectors) formulas.insert(formulas.end(), {vector.x, vector.y});
  };
  if (layer == Layer::Springs) {
    for (const SpringView& spring : scenario.looseSprings) add({spring.first, spring.second});
  } else if (layer == Layer::Applied) {
    for (const AppliedView& applied : scenario.applied) add({applied.at, applied.force});
  } else {
    for (const JointView& joint : scenario.joints) {
      add({joint.first, joint.second, joint.force});
      formulas.push_back(joint.torque);
      add({joint.axis});
    }
  }
  return formulas;
}

void drawBodies(Sample& sample, Layer layer, std::vector<double>& values) {
  const Model& model = sample.model();
  values.resize(model.bodies.size() * (layer == Layer::Centres ? 5 : 3));
  double* out = values.data();
  const auto put = [&](std::initializer_list<double> parts) { out = std::copy(parts.begin(), parts.end(), out); };
  for (int index = 0; index < count(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (layer == Layer::NetForces) {
      const double* a = body.isFree() ? &sample.accelerations()[body.first] : nullptr;
      put({a != nullptr ? body.mass * a[0] : 0, a != nullptr ? body.mass * a[1] : 0,
           body.mobility == Mobility::Rigid ? body.inertia * a[2] : 0});
      continue;
    }
    const BodyMotion motion = model.motionOf(index, sample.y);
    if (layer == Layer::Poses) put({motion.frame.origin.x, motion.frame.origin.y, motion.angle});
    if (layer == Layer::Centres)
      put({motion.centre.x, motion.centre.y, motion.velocity.x, motion.velocity.y, motion.spin});
  }
}

}  // namespace

const Tape& SceneLayers::runViews(Layer layer, Sample& sample) {
  auto found = views_.find(layer);
  if (found == views_.end())
    found = views_.emplace(layer, instance_.tapeOf(viewFormulas(*instance_.scenario, layer))).first;
  sample.run(found->second);
  return found->second;
}

void SceneLayers::drawSprings(Sample& sample, std::vector<double>& values) {
  const Scenario& scenario = *instance_.scenario;
  const Batches& batches = sample.model().batches;
  const int size = sample.model().coordinateCount();
  const Tape& loose = runViews(Layer::Springs, sample);
  const std::vector<double>& y = sample.y;
  values.resize(4 * scenario.springs.size());
  double* out = values.data();
  for (const int place : scenario.springs) {
    if (place < 0) {
      for (int part = 0; part < 4; ++part) *out++ = loose[4 * ~place + part];
      continue;
    }
    for (const int end : {batches.springs.first[place], batches.springs.second[place]}) {
      out = std::copy_n(end < size ? &y[end] : &batches.anchors[end - size], 2, out);
    }
  }
}

void SceneLayers::draw(Layer layer, Sample& sample, std::vector<double>& values) {
  const Model& model = sample.model();
  if (layer == Layer::Springs) return drawSprings(sample, values);
  if (layer == Layer::Poses || layer == Layer::Centres || layer == Layer::NetForces)
    return drawBodies(sample, layer, values);
  values.clear();
  if (layer == Layer::Coordinates) {
    values.assign(sample.y.begin(), sample.y.begin() + model.coordinateCount());
  } else if (layer == Layer::Contacts) {
    for (const ContactForce& force : sample.contactForces()) {
      values.insert(values.end(),
                    {static_cast<double>(force.rule), force.first.x, force.first.y, force.second.x, force.second.y,
                     force.normal.x, force.normal.y, force.depth, force.normalForce, force.frictionForce});
    }
  } else if (layer == Layer::Nearest) {
    for (int rule = 0; rule < count(model.contactRules); ++rule) {
      const ClosestPoints& touch = sample.nearest(rule, 1);
      values.insert(values.end(), {touch.distance, touch.first.x, touch.first.y, touch.second.x, touch.second.y,
                                   touch.normal.x, touch.normal.y});
    }
  } else {
    const Tape& tape = runViews(layer, sample);
    for (int i = 0; i < count(tape.outputSlots()); ++i) values.push_back(tape[i]);
  }
}

}  // namespace pendula
