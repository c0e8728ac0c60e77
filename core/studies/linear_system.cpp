#include "studies/driven_rest.hpp"
#include "studies/state_space.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

/// A matrix that is given by its columns, row by row.
JsonText rowsOfColumns(const std::vector<Numbers>& columns, int rows) {
  JsonText list = JsonText::list();
  for (int i = 0; i < rows; ++i) {
    JsonText row = JsonText::list();
    for (const Numbers& column : columns) row.number("", column[i] + 0.0);
    list.part("", row);
  }
  return list;
}

/// base + the first columns, weighted by x.
Numbers plusProduct(Numbers base, const std::vector<Numbers>& columns, const Numbers& x) {
  for (int j = 0; j < count(x); ++j) addScaled(base, x[j], columns[j]);
  return base;
}

/// As a formula reads it.
std::string nameOfState(const Model& model, int place) {
  const int size = model.coordinateCount();
  if (place >= 2 * size) return nameIn(model.variableGroups, place - 2 * size);
  return place < size ? model.coordinateName(place) : model.coordinateName(place - size) + "'";
}

}  // namespace

/// A support that moves gives x' = A·x + B₀·u + B₁·u' + B₂·u''. The state x − (B₁ + A·B₂)·u − B₂·u' has u alone.
std::string describeLinearSystem(StudyContext& context) {
  constexpr int kMostCoordinates = 500;
  if (context.base.model->coordinateCount() > kMostCoordinates)
    throw RunError(
        "Its dense matrices are for at most 500 coordinates. The studies `modes` and `response` have no such limit.");
  Journal& journal = context.journal;
  const DrivenRest& driven = driveRest(context, context.formulas);
  std::vector<int> inputs;
  for (const int place : driven.inputs) inputs.insert(inputs.end(), {place, place + 1, place + 2});
  const StateSpace& space = journal.once([&] { return StateSpace(driven.system, inputs, journal.work); });
  SmallChanges& changes = journal.once([&] { return SmallChanges(*driven.run, context.formulas, journal.work); });
  const int size = count(space.states);
  std::vector<Numbers>& outputs = journal.once([] { return std::vector<Numbers>(); });
  journal.repeat([&] {
    if (outputs.size() == space.basis.size()) return false;
    const Numbers& y = space.basis[outputs.size()];
    Numbers& column = outputs.emplace_back();
    for (const SmallChanges::Change& change : changes.under({y.begin(), y.end()}))
      column.push_back(change.value.real());
    if (!allFinite(column)) throw RunError("An output has no derivative at the equilibrium.");
    return true;
  });
  std::vector<Numbers> rates(space.basis.size(), Numbers(size));
  for (int j = 0; j < count(rates); ++j) {
    for (int i = 0; i < size; ++i) rates[j][i] = space.a[i][j];
  }
  std::array<std::vector<Numbers>, 4> parts;  // B, D, and the D of u' and of u''
  for (int input = 0; input < count(driven.inputs); ++input) {
    const int u = size + 3 * input;
    const Numbers shift = plusProduct(rates[u + 1], rates, rates[u + 2]);
    parts[0].push_back(plusProduct(rates[u], rates, shift));
    parts[1].push_back(plusProduct(sumOf(outputs[u], 1, driven.direct[input]), outputs, shift));
    parts[2].push_back(plusProduct(outputs[u + 1], outputs, rates[u + 2]));
    parts[3].push_back(outputs[u + 2]);
  }
  JsonText states = JsonText::list();
  for (const int place : space.states) states.text("", nameOfState(*driven.system.model, place));
  const int rows = count(context.formulas);
  return JsonText::object()
      .part("states", states)
      .part("A", rowsOfColumns({rates.begin(), rates.begin() + size}, size))
      .part("B", rowsOfColumns(parts[0], size))
      .part("C", rowsOfColumns({outputs.begin(), outputs.begin() + size}, rows))
      .part("D", rowsOfColumns(parts[1], rows))
      .part("D1", rowsOfColumns(parts[2], rows))
      .part("D2", rowsOfColumns(parts[3], rows))
      .finished();
}

}  // namespace pendula
