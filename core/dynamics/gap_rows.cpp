#include "dynamics/gap_rows.hpp"

#include "dynamics/equations.hpp"

namespace pendula {
namespace {

/// Adds the outputs for the row of a speed: its drift, its bias, and its entries.
void layOutRow(const Model& model, Expr speed, Row& row, std::vector<Expr>& outputs) {
  outputs.push_back(atRest(speed));
  outputs.push_back(rateWithoutAccelerations(model, speed));
  for (const Partial& partial : gradient(speed, InputKind::Rate)) {
    row.entries.push_back({partial.index, 0});
    outputs.push_back(partial.value);
  }
}

}  // namespace

GapRows::GapRows(const Model& model) : model_(model), evaluated_(model.gaps.size()) {
  for (int i = 0; i < count(model.gaps); ++i) {
    const Gap& gap = model.gaps[i];
    std::vector<Expr> outputs{gap.gap};
    layOutRow(model, rateWithoutAccelerations(model, gap.gap), evaluated_[i].normal, outputs);
    layOutRow(model, gap.slip, evaluated_[i].slip, outputs);
    tapes_.emplace_back(outputs);
  }
}

const GapRows::Evaluated& GapRows::evaluate(int gap, double time, ConstValues y) {
  Tape& tape = tapes_[gap];
  tape.run(inputsOf(model_, time, y));
  Evaluated& result = evaluated_[gap];
  int output = 0;
  result.gap = tape[output++];
  for (Row* row : {&result.normal, &result.slip}) {
    row->drift = tape[output++];
    row->bias = tape[output++];
    for (Row::Entry& entry : row->entries) entry.value = tape[output++];
  }
  return result;
}

}  // namespace pendula
