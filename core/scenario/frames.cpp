#include "scenario/frames.hpp"

#include "formula/calculus.hpp"
#include "scenario/checks.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

Vector rotated(Vector a, Expr angle) {
  if (a.x.is(0) && a.y.is(0)) return a;
  return cos(angle) * a + sin(angle) * perp(a);
}

BodyFormulas formulasOf(Scope& scope, int body) {
  const std::map<int, BodyFormulas>& known = scope.scenario().bodyFormulas;
  const auto found = known.find(body);
  if (found == known.end()) {
    const Body& it = scope.model().bodies[body];
    return {it.mass,
            it.inertia,
            scope.model().outlineOf(body).a,
            {it.centre.x, it.centre.y},
            {it.position.x, it.position.y, it.angle}};
  }
  const auto& [mass, inertia, radius, centre, pose] = found->second;
  return {scope.adopt(mass),
          scope.adopt(inertia),
          scope.adopt(radius),
          scope.adopt(centre),
          {scope.adopt(pose[0]), scope.adopt(pose[1]), scope.adopt(pose[2])}};
}

Expr angleOf(Scope& scope, int body) {
  if (body < 0) return 0;
  const Body& it = scope.model().bodies[body];
  if (it.mobility == Mobility::Rigid) return scope.graph().input(InputKind::Position, it.first + 2);
  return formulasOf(scope, body).pose[2];
}

Expr angleOf(Scope& scope, const Point& point) {
  if (point.beam < 0) return angleOf(scope, point.body);
  const BeamPlace place = placeOnBeam(scope, point);
  return place.element.angle(place.xi);
}

Vector centreOf(Scope& scope, int body) {
  const Body& it = scope.model().bodies[body];
  if (it.isFree()) return positionInBatch(scope, it.first);
  const std::array<Expr, 3> pose = formulasOf(scope, body).pose;
  return {pose[0], pose[1]};
}

Vector positionOf(Scope& scope, const Point& point) {
  if (point.beam >= 0) {
    const BeamPlace place = placeOnBeam(scope, point);
    return place.element.position(place.xi);
  }
  const Vector at = scope.adopt(Vector{point.x, point.y});
  if (point.body < 0) return at;
  const Vector origin = centreOf(scope, point.body);
  return origin + rotated(at - formulasOf(scope, point.body).centre, angleOf(scope, point.body));
}

Vector positionInBatch(Scope& scope, int index) {
  const Model& model = scope.model();
  const int anchor = index - model.coordinateCount();
  if (anchor >= 0) return {model.batches.anchors[anchor], model.batches.anchors[anchor + 1]};
  return {scope.graph().input(InputKind::Position, index), scope.graph().input(InputKind::Position, index + 1)};
}

Expr startValue(Scope& scope, Expr f) {
  const auto& formulas = scope.scenario().startFormulas;
  return substitute(f, kOfState, [&](InputKind kind, int index) -> Expr {
    if (kind == InputKind::Time) return 0;
    const auto found = formulas.find({kind, index});
    return found != formulas.end() ? scope.adopt(found->second)
                                   : scope.model().start[scope.model().stateIndex(kind, index)];
  });
}

}  // namespace pendula
