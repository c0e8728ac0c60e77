#include "scenario/frames.hpp"

#include <algorithm>

#include "formula/calculus.hpp"
#include "scenario/named_constants.hpp"

namespace pendula {
namespace {

const Drive& driveOf(const Model& model, int body) {
  return *std::lower_bound(model.drives.begin(), model.drives.end(), body,
                           [](const Drive& drive, int wanted) { return drive.body < wanted; });
}

}  // namespace

Vector rotated(Vector a, Expr angle) {
  if (a.x.is(0) && a.y.is(0)) return a;
  return cos(angle) * a + sin(angle) * perp(a);
}

Expr angleOf(const Model& model, int body) {
  if (body < 0) return 0;
  const Body& it = model.bodies[body];
  if (it.mobility == Mobility::Rigid) return model.graph->input(Source::Position, it.first + 2);
  return it.mobility == Mobility::Driven ? driveOf(model, body).pose[2] : it.angle;
}

Vector centreOf(const Model& model, int body) {
  const Body& it = model.bodies[body];
  if (it.isFree()) return positionInBatch(model, it.first);
  if (it.mobility == Mobility::Static) return {it.position.x, it.position.y};
  return {driveOf(model, body).pose[0], driveOf(model, body).pose[1]};
}

Vector positionOf(const Model& model, const Point& point) {
  if (point.body < 0) return {point.x, point.y};
  const Vec2 centre = model.bodies[point.body].centre;
  return centreOf(model, point.body) + rotated({point.x - centre.x, point.y - centre.y}, angleOf(model, point.body));
}

Vector positionInBatch(const Model& model, int index) {
  const int anchor = index - model.coordinateCount();
  if (anchor >= 0) return {model.batches.anchors[anchor], model.batches.anchors[anchor + 1]};
  return {model.graph->input(Source::Position, index), model.graph->input(Source::Position, index + 1)};
}

double startValue(const Model& model, Expr f) {
  const Sources state = bit(Source::Time) | bit(Source::Position) | bit(Source::Rate) | bit(Source::Variable);
  return folded(substitute(f, state,
                           [&](Source source, int index) {
                             return source == Source::Time ? 0.0 : model.start[model.stateIndex(source, index)];
                           }))
      .value();
}

}  // namespace pendula
