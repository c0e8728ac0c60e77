#include "scenario/joints/outline_path.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "formula/graph_copier.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

/// Over `length` of the centre's path, the point and the heading each change evenly.
struct PathLeg {
  double length;
  Vec2 point;
  Vec2 pointRate;
  double heading;
  double headingRate;
};

/// The centre follows each edge, and swings round a corner that points toward it. In a hollow corner it changes edges
/// where it touches both.
std::vector<PathLeg> legsOf(const Outline& outline, double offset) {
  const std::vector<Vec2>& points = outline.points;
  const int edges = count(points) - (outline.open ? 1 : 0);
  const auto edge = [&](int i) { return points[(i + 1) % count(points)] - points[i]; };
  const auto turnAfter = [&](int i) {
    if (outline.open && (i < 0 || i + 1 == edges)) return 0.0;
    const Vec2 a = edge((i + edges) % edges);
    const Vec2 b = edge((i + 1) % edges);
    return std::atan2(cross(a, b), dot(a, b));
  };
  const auto trimAfter = [&](int i) { return std::max(0.0, offset * std::tan(turnAfter(i) / 2)); };
  std::vector<PathLeg> legs;
  for (int i = 0; i < edges; ++i) {
    const Vec2 direction = edge(i) / norm(edge(i));
    const double heading = std::atan2(direction.y, direction.x);
    const double length = norm(edge(i)) - trimAfter(i - 1) - trimAfter(i);
    if (!(length > 0)) {
      throw InputError("The circle is too large to touch the edge that starts at [" + shortNumber(points[i].x) + ", " +
                       shortNumber(points[i].y) + "]. A contact with `friction` can bridge a hollow.");
    }
    legs.push_back({length, points[i] + trimAfter(i - 1) * direction, direction, heading, 0});
    // Points on one line turn by round-off.
    const double swing = -offset * turnAfter(i);
    if (swing > 1e-12 * length) legs.push_back({swing, points[i] + edge(i), {}, heading, -1 / offset});
  }
  return legs;
}

OutlinePath pathOfEdges(Model& model, int body, double offset, Expr s) {
  const Outline& outline = model.outlineOf(body);
  const std::vector<PathLeg> legs = legsOf(outline, offset);
  std::vector<double> knots{0};
  for (const PathLeg& leg : legs) knots.push_back(knots.back() + leg.length);
  std::optional<Expr> piece;
  // The end legs run on, so that a step can pass an open end and find it.
  const auto tabulate = [&](const char* letter, const auto& lineOf) {
    std::vector<Table::Cubic> pieces{lineOf(legs.front())};
    for (const PathLeg& leg : legs) pieces.push_back(lineOf(leg));
    pieces.push_back({pieces.back()[0] + pieces.back()[1] * legs.back().length, pieces.back()[1]});
    const std::string name = model.bodyName(body);
    model.tables.push_back(
        std::make_shared<Table>(letter + name.substr(0, name.find('[')), knots, pieces, !outline.open));
    if (!piece) piece = model.tables.back()->pieceOf(s);
    return model.tables.back()->onPiece(s, *piece);
  };
  OutlinePath path;
  path.point = {tabulate("X_",
                         [](const PathLeg& leg) {
                           return Table::Cubic{leg.point.x, leg.pointRate.x};
                         }),
                tabulate("Y_", [](const PathLeg& leg) {
                  return Table::Cubic{leg.point.y, leg.pointRate.y};
                })};
  path.tangent = unitVector(tabulate("psi_", [](const PathLeg& leg) {
    return Table::Cubic{leg.heading, leg.headingRate};
  }));
  path.length = s;
  path.range = {0, knots.back()};
  path.samples += 8 * count(legs);
  return path;
}

OutlinePath pathOfFormulas(ShapeKind kind, const std::vector<Expr>& data, Expr offset, Expr s) {
  OutlinePath path;
  if (kind == ShapeKind::Line) return {{s, 0}, {1, 0}, {}, s};
  if (kind == ShapeKind::Circle)
    return {data[0] * unitVector(s), perp(unitVector(s)), {}, (data[0] - offset) * s, {0, 2 * kPi}};
  if (kind == ShapeKind::Graph) {
    path.point = {s, data[0]};
  } else {
    path.point = kind == ShapeKind::Ellipse ? Vector{data[0] * cos(s), data[1] * sin(s)} : Vector{data[0], data[1]};
    path.range = count(data) > 2 ? Vector{min(data[2], data[3]), max(data[2], data[3])} : Vector{0, 2 * kPi};
  }
  const Vector velocity = byParameter(path.point);
  path.tangent = (1 / norm(velocity)) * velocity;
  path.samples = 4096;
  return path;
}

/// The tape gives the squared distance and its slope. Each sampled minimum is refined by bisection on the slope.
double nearestIn(Tape& tape, double low, double high, int samples, bool open) {
  const auto distanceAt = [&](double s) {
    tape.run(s);
    return std::isnan(tape[0]) ? kInfinity : tape[0];
  };
  const double spacing = (high - low) / samples;
  double best = low;
  double least = kInfinity;
  std::array<double, 3> window{kInfinity, kInfinity, distanceAt(low)};
  for (int i = 0; i <= samples; ++i) {
    const double sample = i == samples ? high : low + i * spacing;
    window = {window[1], window[2], i == samples ? kInfinity : distanceAt(sample + spacing)};
    if (window[1] > window[0] || window[1] >= window[2]) continue;
    double left = open ? std::max(low, sample - spacing) : sample - spacing;
    double right = open ? std::min(high, sample + spacing) : sample + spacing;
    for (int round = 0; round < 64; ++round) {
      tape.run((left + right) / 2);
      (tape[1] > 0 ? right : left) = (left + right) / 2;
    }
    for (const double s : {sample, left}) {
      if (distanceAt(s) >= least * (s == left ? 1 + 1e-9 : 1)) continue;
      best = s;
      least = tape[0];
    }
  }
  return best;
}

}  // namespace

Expr atParameter(Expr f, Expr s) {
  return substitute(f, bit(InputKind::Argument), [&](InputKind, int) { return s; });
}

Vector byParameter(Vector v) { return {derivative(v.x, InputKind::Argument), derivative(v.y, InputKind::Argument)}; }

OutlinePath pathAlong(ReadContext& context, int body, Expr offset) {
  Model& model = context.scenario.model;
  ParamUses& uses = context.scenario.scope.uses;
  const Outline& outline = model.outlineOf(body);
  const std::vector<Expr> data = shapeDataOf(context, body);
  const Expr s = model.graph->input(InputKind::Argument);
  const bool hasEdges = outline.kind == ShapeKind::Polygon || outline.kind == ShapeKind::Polyline;
  // Tables hold plain numbers.
  for (int i = 0; hasEdges && i < count(data); ++i) uses.decide(data[i]);
  OutlinePath path =
      hasEdges ? pathOfEdges(model, body, uses.decide(offset), s) : pathOfFormulas(outline.kind, data, offset, s);
  path.centre = path.point + offset * perp(path.tangent);
  path.open = outline.open;
  return path;
}

Expr nearestParameter(ReadContext& context, const OutlinePath& path, Vector target) {
  const int param = count(context.scenario.model.params);
  const Expr result = context.addDerivedParam(0);
  const Vector away = path.centre - target;
  const std::array<Expr, 2> formulas{dot(away, away), dot(away, byParameter(path.centre))};
  context.scenario.scope.uses.run(context.scenario.model, [=](Model& model, const ParamUses::Evaluate& evaluate) {
    Graph graph;
    GraphCopier copy(graph, &model.params);
    Tape tape(std::array{copy(formulas[0]), copy(formulas[1])});
    double low = evaluate(path.range.x);
    double high = evaluate(path.range.y);
    if (low == high) {
      // The s of a line or a graph is its x, and the nearest point is no further away than the one straight below.
      const double x = evaluate(target.x);
      tape.run(x);
      const double reach = 2 * std::sqrt(tape[0]) + 4 * kEpsilon * std::abs(x);
      low = x - reach;
      high = x + reach;
    }
    model.params[param] = low < high ? nearestIn(tape, low, high, path.samples, path.open) : evaluate(target.x);
  });
  return result;
}

}  // namespace pendula
