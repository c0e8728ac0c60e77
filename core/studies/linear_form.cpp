#include "studies/linear_form.hpp"

#include <algorithm>

#include "formula/calculus.hpp"

namespace pendula {

LinearisedFormula::LinearisedFormula(const Model& model, Expr formula, const std::vector<int>& inputs,
                                     bool withCurvature)
    : model_(model) {
  const auto isInputRate = [&](int variable) {
    return std::find(inputs.begin(), inputs.end(), variable - 1) != inputs.end();
  };
  const bool isSpeed = formula.reads(InputKind::Rate);
  const auto resting = [&](InputKind kind, int index) -> Expr {
    return kind == InputKind::Rate || isInputRate(index) ? 0 : model.graph->input(kind, index);
  };
  form_.isIntegral = isSpeed && substitute(formula, bit(InputKind::Rate) | bit(InputKind::Variable), resting).is(0);

  std::vector<Expr> outputs{formula};
  for (const InputKind kind : {InputKind::Position, InputKind::Rate, InputKind::Variable}) {
    for (const Partial& partial : gradient(formula, kind)) {
      int place = model.stateIndex(kind, partial.index);
      if (form_.isIntegral) {
        if (kind != InputKind::Rate && !(kind == InputKind::Variable && isInputRate(partial.index))) continue;
        place = kind == InputKind::Rate ? partial.index : place - 1;
      }
      form_.change.push_back({place});
      outputs.push_back(partial.value);
    }
  }
  const std::vector<Partial> direction = gradient(formula, isSpeed ? InputKind::Rate : InputKind::Position);
  for (const Partial& partial : direction) {
    form_.direction.push_back({partial.index});
    outputs.push_back(partial.value);
  }
  for (int i = 0; i < count(direction) && withCurvature; ++i) {
    for (const InputKind kind : {InputKind::Position, InputKind::Variable}) {
      for (const Partial& second : gradient(direction[i].value, kind)) {
        form_.curvature.push_back({direction[i].index, model.stateIndex(kind, second.index)});
        outputs.push_back(second.value);
      }
    }
  }
  tape_ = Tape(outputs);
}

const LinearForm& LinearisedFormula::at(double time, ConstValues y) {
  tape_.run(inputsOf(model_, time, y));
  int output = 0;
  form_.value = tape_[output++];
  for (Row::Entry& term : form_.change) term.value = tape_[output++];
  for (Row::Entry& term : form_.direction) term.value = tape_[output++];
  for (Triplet& entry : form_.curvature) entry.value = tape_[output++];
  return form_;
}

}  // namespace pendula
