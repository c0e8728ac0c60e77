#include "typeset/round_gaps.hpp"

namespace pendula::tex {

std::optional<Gap> roundGap(Scope& scope, int first, int second) {
  const Model& model = scope.model();
  const auto isRound = [&](int body) { return model.outlineOf(body).kind <= ShapeKind::Circle; };
  const auto extent = [&](int body) { return model.outlineOf(body).reach; };
  if (extent(second) > extent(first)) std::swap(first, second);
  const bool onLine = model.outlineOf(first).kind == ShapeKind::Line;
  if (!isRound(second) || !(onLine || isRound(first)) || extent(first) == 0) return std::nullopt;

  const Vector offset = positionOf(scope, {second, 0, 0}) - positionOf(scope, {first, 0, 0});
  const Vector velocity{scope.rateOf(offset.x), scope.rateOf(offset.y)};
  const auto radius = [&](int body) { return formulasOf(scope, body).radius; };
  const auto rimSpeed = [&](int body) { return radius(body) * scope.rateOf(angleOf(scope, body)); };
  if (onLine) {
    const Vector along = rotated({1, 0}, angleOf(scope, first));
    return Gap{dot(perp(along), offset) - radius(second), dot(along, velocity) + rimSpeed(second)};
  }
  const Expr across = dot(perp(offset), velocity) / norm(offset);
  if (model.outlineOf(first).hollow && scope.uses.valueOf(startValue(scope, norm(offset))) < extent(first))
    return Gap{radius(first) - radius(second) - norm(offset), across + rimSpeed(second) - rimSpeed(first)};
  return Gap{norm(offset) - radius(first) - radius(second), across - rimSpeed(second) - rimSpeed(first)};
}

}  // namespace pendula::tex
