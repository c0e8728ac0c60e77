#include "studies/state_layout.hpp"

#include <algorithm>
#include <numeric>

namespace pendula {
namespace {

/// Smaller values are what round-off makes of 0, as in sin(pi).
constexpr double kLeastSize = 1e-15;

}  // namespace

double sizeOfScene(const Model& model) {
  double size = 0;
  double distance = 0;
  for (const Body& body : model.bodies) {
    const double reach = model.outlines[body.outline].reach;
    size = std::max({size, reach < kInfinity ? reach : 0, norm(body.position - model.bodies[0].position)});
    distance = std::max(distance, norm(body.position));
  }
  if (size > kLeastSize * distance) return size;
  return distance > kLeastSize ? distance : 1;
}

std::vector<int> typedVariablesOf(const Model& model) {
  std::vector<int> places;
  for (const Group& group : model.variableGroups) {
    for (int member = 0; member < group.members.size(); ++member)
      places.push_back(model.variableIndex(group.first + member));
  }
  return places;
}

std::vector<int> movingPlacesOf(const Model& model) {
  std::vector<int> places(model.variableIndex(0));
  std::iota(places.begin(), places.end(), 0);
  for (const int place : typedVariablesOf(model)) places.push_back(place);
  return places;
}

Numbers scalesOf(const Model& model) {
  const int size = model.coordinateCount();
  Numbers scales(model.stateSize());
  const double length = sizeOfScene(model);
  for (const Body& body : model.bodies) {
    if (!body.isFree()) continue;
    scales[body.first] = scales[body.first + 1] = length;
    if (body.mobility == Mobility::Rigid) scales[body.first + 2] = 1;
  }
  // A typed coordinate may be an angle, so its scale passes 1 only if it starts far larger.
  const auto fill = [&](int first, int last) {
    double usual = 0;
    for (int i = first; i < last; ++i) usual = scales[i] == 0 ? std::max(usual, std::abs(model.start[i])) : usual;
    usual = usual > kLeastSize ? std::min(usual, 1.0) : 1;
    for (int i = first; i < last; ++i)
      scales[i] = scales[i] == 0 ? std::max(usual, std::abs(model.start[i]) / 10) : scales[i];
  };
  fill(0, size);
  fill(2 * size, model.stateSize());
  std::copy_n(scales.begin(), size, scales.begin() + size);
  return scales;
}

}  // namespace pendula
