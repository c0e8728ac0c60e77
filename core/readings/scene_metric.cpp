#include "readings/scene_metric.hpp"

namespace pendula {

SceneMetric::SceneMetric(const Instance& instance) : model_(*instance.model) {
  for (const Group& group : model_.coordinateGroups) typed_.resize(group.first + group.members.size());
  includeAnchors(instance);
  findAngles();
}

void SceneMetric::includeAnchors(const Instance& instance) {
  ParamUses params(model_.params);
  const auto includeEnds = [&](const auto& connector) {
    for (const Vector& end : {connector.first, connector.second}) {
      if (end.x.readsOnlyParams() && end.y.readsOnlyParams())
        box_.include({params.valueOf(end.x), params.valueOf(end.y)});
    }
  };
  for (const JointView& joint : instance.scenario->joints) includeEnds(joint);
  for (const SpringView& spring : instance.scenario->looseSprings) includeEnds(spring);
  for (const Beam& beam : instance.scenario->beams) {
    for (const Vector& end : {beam.from, beam.from + beam.length * beam.axis})
      box_.include({params.valueOf(end.x), params.valueOf(end.y)});
  }
  const std::vector<double>& anchors = model_.batches.anchors;
  for (int i = 0; i + 1 < count(anchors); i += 2) box_.include({anchors[i], anchors[i + 1]});
}

/// An angle is a coordinate that stands in a sine or a cosine, alone or in a sum.
void SceneMetric::findAngles() {
  if (typed_.empty()) return;
  Graph& graph = *model_.graph;
  std::vector<Expr> roots{model_.lagrangian, model_.potential};
  for (const Load& load : model_.loads) roots.push_back(load.size);
  for (const Constraint& constraint : model_.constraints) roots.push_back(constraint.value);
  const std::vector<int> nodes = graph.reach(roots, bit(InputKind::Position));
  std::vector<bool> isPhase(graph.size());
  for (auto at = nodes.rbegin(); at != nodes.rend(); ++at) {
    const Node& node = graph[*at];
    const bool sums = node.op == Op::Add || node.op == Op::Sub || node.op == Op::Shift || node.op == Op::Neg;
    if (node.op == Op::Sin || node.op == Op::Cos || (sums && isPhase[*at])) {
      for (int i = 0; i < operandCount(node.op); ++i) isPhase[node.operand(i)] = true;
    }
    if (node.op == Op::Input && isPhase[*at] && node.b < count(typed_)) typed_[node.b].widest = 2 * kPi;
  }
}

double SceneMetric::radiusOf(const Body& body) const {
  return model_.outlines[body.outline].reach + std::sqrt(dot(body.centre, body.centre));
}

void SceneMetric::include(ConstValues y) {
  for (int i = 0; i < count(typed_); ++i) {
    typed_[i].low = std::min(typed_[i].low, y[i]);
    typed_[i].high = std::max(typed_[i].high, y[i]);
  }
  for (int body = 0; body < count(model_.bodies); ++body) {
    const double reach = model_.outlineOf(body).reach;
    if (reach == kInfinity) continue;
    const Box around = Box::around(model_.motionOf(body, y).frame.origin, reach);
    box_.include(around.low);
    box_.include(around.high);
  }
}

double SceneMetric::size() const {
  double extent = 0;
  double remoteness = 1;
  if (box_.low.x <= box_.high.x) {
    extent = std::max(box_.high.x - box_.low.x, box_.high.y - box_.low.y);
    remoteness = std::max({remoteness, std::abs(box_.low.x), std::abs(box_.low.y)});
  }
  for (const Typed& range : typed_) extent = std::max(extent, std::min(range.high - range.low, range.widest));
  // A scene at rest still moves by round-off, which is no extent.
  constexpr double kRoundOff = 1e-12;
  return extent > kRoundOff * remoteness ? extent : remoteness;
}

double SceneMetric::distance(ConstValues first, ConstValues second) const {
  const auto apart = [&](int i) { return std::abs(first[i] - second[i]); };
  double most = 0;
  for (int i = 0; i < count(typed_); ++i) most = std::max(most, apart(i));
  for (const Body& body : model_.bodies) {
    if (!body.isFree()) continue;
    const double byTurning = body.mobility == Mobility::Rigid ? radiusOf(body) * apart(body.first + 2) : 0;
    most = std::max(most, std::hypot(apart(body.first), apart(body.first + 1)) + byTurning);
  }
  return most;
}

}  // namespace pendula
