#include "scenario/param_uses.hpp"

#include <limits>

#include "base/failure.hpp"

namespace pendula {

double ParamUses::store(Expr f, Field field, int index) {
  if (!f.isConstant()) add([=](Model& model, const Evaluate& evaluate) { field(model, index) = evaluate(f); });
  return valueOf(f);
}

void ParamUses::run(Model& model, Update update) {
  update(model, [this](Expr f) { return valueOf(f); });
  add(std::move(update));
}

void ParamUses::require(Expr f, double low, double high) {
  if (f.isConstant()) return;
  // The members of a group mostly repeat their neighbour's guards.
  constexpr int kRecent = 16;
  for (int i = std::max(0, count(guards_) - kRecent); i < count(guards_); ++i) {
    if (guards_[i].formula.node() == f.node() && guards_[i].low == low && guards_[i].high == high) return;
  }
  guards_.push_back({f, low, high});
}

double ParamUses::decide(Expr f) {
  const double value = valueOf(f);
  require(f, value, value);
  return value;
}

double ParamUses::decideSign(Expr f) {
  constexpr double kLeast = std::numeric_limits<double>::denorm_min();
  const double side = signOf(valueOf(f));
  require(f, side < 0 ? -kInfinity : side * kLeast, side > 0 ? kInfinity : side * kLeast);
  return side;
}

double ParamUses::fix(int param) {
  if (count(fixed_) <= param) fixed_.resize(values_.size());
  fixed_[param] = 1;
  return values_[param];
}

bool ParamUses::apply(Model& model) const {
  Graph scratch;
  GraphCopier evaluator(scratch, &model.params);
  const Evaluate evaluate = [&](Expr f) { return evaluator(f).value(); };
  try {
    for (const Update& update : updates_) update(model, evaluate);
  } catch (const InputError&) {
    return false;
  }
  for (int param = 0; param < count(fixed_); ++param) {
    if (fixed_[param] != 0 && model.params[param] != values_[param]) return false;
  }
  return std::all_of(guards_.begin(), guards_.end(), [&](const Guard& guard) {
    const double value = evaluate(guard.formula);
    return value >= guard.low && value <= guard.high;
  });
}

}  // namespace pendula
