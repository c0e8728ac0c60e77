#include "typeset/round_gaps.hpp"

namespace pendula::tex {

std::optional<Gap> roundGap(Scenario& scenario, int first, int second) {
  const Model& model = scenario.model;
  const auto isRound = [&](int body) { return model.outlineOf(body).kind <= ShapeKind::Circle; };
  const auto extent = [&](int body) { return model.outlineOf(body).reach; };
  if (extent(second) > extent(first)) std::swap(first, second);
  const bool onLine = model.outlineOf(first).kind == ShapeKind::Line;
  if (!isRound(second) || !(onLine || isRound(first)) || extent(first) == 0) return std::nullopt;

  Scope& scope = scenario.scope;
  const Vector offset = positionOf(model, {second, 0, 0}) - positionOf(model, {first, 0, 0});
  const Vector velocity{scope.rateOf(offset.x), scope.rateOf(offset.y)};
  const auto radius = [&](int body) { return scenario.writtenBodies[body].radius; };
  const auto rimSpeed = [&](int body) { return radius(body) * scope.rateOf(angleOf(model, body)); };
  if (onLine) {
    const Vector along = rotated({1, 0}, angleOf(model, first));
    return Gap{dot(perp(along), offset) - radius(second), dot(along, velocity) + rimSpeed(second)};
  }
  const Expr across = dot(perp(offset), velocity) / norm(offset);
  if (model.outlineOf(first).hollow && startValue(model, norm(offset)) < extent(first))
    return Gap{radius(first) - radius(second) - norm(offset), across + rimSpeed(second) - rimSpeed(first)};
  return Gap{norm(offset) - radius(first) - radius(second), across - rimSpeed(second) - rimSpeed(first)};
}

}  // namespace pendula::tex
