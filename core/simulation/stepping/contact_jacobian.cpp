#include "simulation/stepping/contact_jacobian.hpp"

#include <algorithm>

namespace pendula {

ContactJacobian::ContactJacobian(const Model& model, RightHandSide& rhs) : model_(model), rhs_(rhs) {
  for (const ContactRule& rule : model.contactRules) margin_ = std::max(margin_, rule.margin);
  for (const Gap& gap : model.gaps) {
    if (!model.contactRules[gap.rule].soft) continue;
    Clique& clique = gapCliques_.emplace_back();
    for (const int index : model.graph->reach(std::array{gap.gap, gap.slip})) {
      const Node& node = (*model.graph)[index];
      const auto kind = static_cast<InputKind>(node.a);
      if (node.op != Op::Input || kind == InputKind::Time) continue;
      if (kind == InputKind::Variable) {
        clique.push_back(model.variableIndex(node.b));
      } else {
        clique.insert(clique.end(), {node.b, model.rateIndex(node.b)});
      }
    }
  }
}

void ContactJacobian::addComponentsOf(int body, Clique& clique) const {
  const Body& it = model_.bodies[body];
  for (int part = 0; it.mobility == Mobility::Driven && part < 6; ++part)
    clique.push_back(model_.variableIndex(it.first + part));
  for (int part = 0; it.isFree() && part < (it.mobility == Mobility::Rigid ? 3 : 2); ++part)
    clique.insert(clique.end(), {it.first + part, model_.rateIndex(it.first + part)});
}

void ContactJacobian::findPattern(ConstValues y) {
  rowsOf_.assign(y.size(), {});
  const auto connect = [&](const Clique& clique) {
    for (const int column : clique) {
      for (const int row : clique) {
        if (row < model_.coordinateCount()) rowsOf_[column].push_back(row);
      }
    }
  };
  for (const Clique& clique : gapCliques_) connect(clique);

  const std::vector<int>& bodies = model_.contactPairs.bodies();
  std::vector<Box> boxes;
  for (const int body : bodies)
    boxes.push_back(
        Box::around(model_.motionOf(body, y).frame.origin, 1.01 * (model_.outlineOf(body).reach + margin_)));
  for (const IndexPair pair : broadPhase_.overlapping(boxes)) {
    const int first = bodies[pair.first];
    const int second = bodies[pair.second];
    if (!model_.bodies[first].isFree() && !model_.bodies[second].isFree()) continue;
    const int rule = model_.contactPairs.coverOf(first, second).rule;
    if (rule < 0 || !model_.contactRules[rule].soft) continue;
    Clique clique;
    addComponentsOf(first, clique);
    addComponentsOf(second, clique);
    connect(clique);
  }
  for (std::vector<int>& rows : rowsOf_) {
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  }
}

/// Greedily: each column joins the first set in which none shares a row with it.
std::vector<std::vector<int>> ContactJacobian::colourColumns() const {
  std::vector<std::vector<int>> colours;
  std::vector<std::vector<bool>> rowsTaken;
  for (int column = 0; column < count(rowsOf_); ++column) {
    const std::vector<int>& rows = rowsOf_[column];
    if (rows.empty()) continue;
    int colour = 0;
    while (colour < count(colours) &&
           std::any_of(rows.begin(), rows.end(), [&](int row) { return rowsTaken[colour][row]; }))
      ++colour;
    if (colour == count(colours)) {
      colours.emplace_back();
      rowsTaken.emplace_back(model_.coordinateCount());
    }
    colours[colour].push_back(column);
    for (const int row : rows) rowsTaken[colour][row] = true;
  }
  return colours;
}

void ContactJacobian::append(double time, ConstValues y, std::vector<Triplet>& entries) {
  if (!rhs_.hasCompliance()) return;
  findPattern(y);
  // Far below the usual cube root of epsilon, since a stiff contact may be only nanometres deep.
  const auto incrementOf = [&](int column) { return 0x1p-36 * std::max(std::abs(y[column]), model_.lengthUnit); };
  std::vector<double> varied(y.begin(), y.end());
  for (const std::vector<int>& columns : colourColumns()) {
    for (const int column : columns) varied[column] = y[column] - incrementOf(column);
    const std::vector<double> below = rhs_.compliantForces(time, varied);
    for (const int column : columns) varied[column] = y[column] + incrementOf(column);
    const std::vector<double>& above = rhs_.compliantForces(time, varied);
    for (const int column : columns) {
      varied[column] = y[column];
      for (const int row : rowsOf_[column]) {
        const double slope = (above[row] - below[row]) / (2 * incrementOf(column));
        entries.push_back({row, column, std::isfinite(slope) ? slope : 0});
      }
    }
  }
}

}  // namespace pendula
