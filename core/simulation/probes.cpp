#include "simulation/probes.hpp"

#include "scenario/scenario.hpp"

namespace pendula {

double Probes::read(const std::string& formula, Sample& sample) {
  constexpr std::size_t kMostRecent = 1000;
  auto found = recent_.find(formula);
  if (found == recent_.end()) {
    if (recent_.size() == kMostRecent) recent_.clear();
    found = recent_.emplace(formula, Tape(scenario_.scope.lowerForHost({formula}, ""))).first;
  }
  sample.run(found->second);
  return found->second[0];
}

int Probes::add(const std::vector<std::string>& formulas, const std::string& range) {
  probes_.emplace(nextHandle_, Tape(scenario_.scope.lowerForHost(formulas, range)));
  return nextHandle_++;
}

void Probes::require(int probe) const {
  if (probes_.count(probe) == 0) throw InputError("This probe has been removed.");
}

const std::vector<double>& Probes::read(int probe, Sample& sample) {
  require(probe);
  Tape& tape = probes_.at(probe);
  sample.run(tape);
  values_.resize(tape.outputSlots().size());
  for (int i = 0; i < count(values_); ++i) values_[i] = tape[i];
  return values_;
}

}  // namespace pendula
