#include "readings/probes.hpp"

namespace pendula {

Probe::Probe(const Instance& instance, const std::vector<std::string>& formulas, const std::string& range) {
  Query query(instance);
  tape = instance.tapeOf(query.scope.lowerForHost(formulas, range));
  readings = std::move(query.scope.readings);
  for (const auto& warning : query.scope.warnings) warnings.push_back(warning.second);
}

Probe Probes::compile(const std::vector<std::string>& formulas, const std::string& range) {
  Probe probe(instance_, formulas, range);
  warnings.insert(warnings.end(), probe.warnings.begin(), probe.warnings.end());
  return probe;
}

double Probes::read(const std::string& formula, Sample& sample) {
  constexpr std::size_t kMostRecent = 1000;
  auto found = recent_.find(formula);
  if (found == recent_.end()) {
    if (recent_.size() == kMostRecent) recent_.clear();
    found = recent_.emplace(formula, compile({formula}, "")).first;
  }
  found->second.run(sample);
  return found->second.tape[0];
}

int Probes::add(const std::vector<std::string>& formulas, const std::string& range) {
  probes_.emplace(nextHandle_, compile(formulas, range));
  return nextHandle_++;
}

void Probes::require(int probe) const {
  if (probes_.count(probe) == 0) throw InputError("This probe has been removed.");
}

const std::vector<double>& Probes::read(int probe, Sample& sample) {
  require(probe);
  probes_.at(probe).run(sample);
  const Tape& tape = probes_.at(probe).tape;
  values_.resize(tape.outputSlots().size());
  for (int i = 0; i < count(values_); ++i) values_[i] = tape[i];
  return values_;
}

}  // namespace pendula
