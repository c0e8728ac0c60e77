#include "simulation/run_context.hpp"

#include <algorithm>

namespace pendula {

int RunContext::componentBehind(const State& state, int component) {
  const auto isLedger = [&](int i) {
    return i == model.ledgerIndex(Account::Work) || i == model.ledgerIndex(Account::Dissipated);
  };
  if (!isLedger(component)) return component;
  std::vector<double> rates(state.y.size());
  rhs.adopt(state);
  rhs.derivative(state.time, state.y, rates);
  double fastest = -1;
  for (int i = 0; i < count(rates); ++i) {
    const double speed = rates[i] == 0 ? 0 : std::abs(rates[i]) / (state.scales.empty() ? 1 : state.scales[i]);
    if (isLedger(i) || speed <= fastest) continue;
    fastest = std::isnan(speed) ? kInfinity : speed;
    component = i;
  }
  return component;
}

void RunContext::distrust(double time, const std::string& warning) {
  untrustedFrom = std::min(untrustedFrom, time);
  warnings.push_back(warning);
}

}  // namespace pendula
