#pragma once

#include "formula/operation.hpp"
#include "model/model.hpp"
#include "model/soft_state.hpp"

namespace pendula {

/// What the soft law gives at one extremum.
struct Pressure {
  double normal = 0;
  double friction = 0;    ///< along the slip
  double energy = 0;      ///< stored
  double dissipated = 0;  ///< a power

  /// `weight` is −1 at a local maximum. A whole exponent goes on smoothly to a negative depth, which a step's stages
  /// may reach before the release is located.
  static Pressure of(const ContactRule& rule, double depth, double depthRate, double slip, double weight) {
    if (depth < 0 && rule.exponent != std::floor(rule.exponent)) return {};
    const double elastic = weight * rule.stiffness * (rule.exponent == 1 ? depth : power(depth, rule.exponent));
    const double damping = std::max(-1.0, rule.dissipation * depthRate);
    const double normal = elastic * (1 + damping);
    const double coulomb = rule.friction > 0 ? rule.friction * std::tanh(slip / rule.smoothing) : 0;
    const double friction = -normal * (rule.viscous * slip + coulomb);
    return {normal, friction, elastic * depth / (rule.exponent + 1), elastic * damping * depthRate - friction * slip};
  }
};

/// The angular frequency of a pair's lighter body on its contact, at about the depth to which `speed` or its weight
/// presses it. A typed gap is taken to have a unit mass.
inline double contactFrequency(const Model& model, const SoftPair& pair, double speed) {
  constexpr double kTypicalGravity = 10;
  const ContactRule& rule = model.contactRules[pair.rule];
  double mass = pair.isTyped() ? 1 : kInfinity;
  for (const int body : {pair.first, pair.second}) {
    if (!pair.isTyped() && model.bodies[body].isFree()) mass = std::min(mass, model.bodies[body].mass);
  }
  const double softness = mass / rule.stiffness;
  if (rule.exponent == 1) return 1 / std::sqrt(softness);
  const double depth = std::max(std::pow(softness * square(speed), 1 / (rule.exponent + 1)),
                                std::pow(softness * kTypicalGravity, 1 / rule.exponent));
  return std::sqrt(std::pow(depth, rule.exponent - 1) / softness);
}

/// Whether the fixed step is past the limit at which explicit methods turn unstable on this contact.
inline bool isTooStiffForStep(const Model& model, const SoftPair& pair, double speed) {
  const double turn = contactFrequency(model, pair, speed) * model.settings.step;
  return !pair.isTyped() && turn > 2 && turn < kInfinity;
}

}  // namespace pendula
