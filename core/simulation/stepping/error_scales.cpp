#include "simulation/stepping/error_scales.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

/// A contact mixes the components of its bodies, and their round-off with them. One that has been 0 so far, such as a
/// wheel's spin or the speed of a body that is about to be struck, is measured against the scene's sizes.
void floorScalesOfContacts(const Model& model, State& state) {
  double speed = std::sqrt(norm(model.gravity) * model.lengthUnit);
  for (const int index : model.contactPairs.bodies()) {
    const Body& body = model.bodies[index];
    if (!body.isFree()) continue;
    const ConstValues rates = ConstValues(state.y).subspan(model.rateIndex(body.first));
    const double turning = body.mobility == Mobility::Rigid ? std::abs(rates[2]) * model.outlineOf(index).reach : 0;
    speed = std::max({speed, maxAbs(rates.first(2)), turning});
  }
  const double frequency = std::min(1.0, speed / model.lengthUnit);
  for (const int index : model.contactPairs.bodies()) {
    const Body& body = model.bodies[index];
    for (int part = 0; body.isFree() && part < (body.mobility == Mobility::Rigid ? 3 : 2); ++part) {
      const double size = part < 2 ? model.lengthUnit : 1;
      double& position = state.scales[body.first + part];
      double& rate = state.scales[model.rateIndex(body.first + part)];
      position = std::max(position, size);
      rate = std::max(rate, size * frequency);
    }
  }
}

/// The error at a node of a beam is measured against the largest value of its field, and likewise for the rates.
void shareScalesOfFields(const Model& model, Values scales) {
  for (const NodalField& field : model.nodalFields) {
    for (const int first : {field.first, model.rateIndex(field.first)}) {
      const Values nodes = scales.subspan(first, field.size);
      std::fill(nodes.begin(), nodes.end(), maxAbs(nodes));
    }
  }
}

}  // namespace

void updateScales(const Model& model, ConstValues roundOff, State& state) {
  std::vector<double>& scales = state.scales;
  if (scales.empty()) return;
  const int work = model.ledgerIndex(Account::Work);
  const int dissipated = model.ledgerIndex(Account::Dissipated);
  double largest = 0;
  for (int i = 0; i < count(scales); ++i) {
    scales[i] = std::max(scales[i], std::abs(state.y[i]));
    if (i != work && i != dissipated) largest = std::max(largest, std::abs(state.y[i]));
  }
  floorScalesOfContacts(model, state);
  shareScalesOfFields(model, scales);
  // Ahead of a wave along a chain, sizes fall off without end. What is this far below the rest need not be followed.
  constexpr double kNegligibleShare = 1e-20;
  for (double& scale : scales) scale = std::max(scale, kNegligibleShare * largest);
  for (int i = 0; i < count(roundOff); ++i)
    scales[i] = std::max(scales[i], roundOff[i] / std::max(model.settings.tolerance, kEpsilon));
  // The ledger's entries are read beside the energy, so they share its size.
  for (const int i : {work, dissipated}) scales[i] = std::max(scales[i], state.selfCheck.energyScale);
}

}  // namespace pendula
