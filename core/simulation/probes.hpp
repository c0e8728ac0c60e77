#pragma once

#include <map>
#include <string>
#include <vector>

#include "formula/tape.hpp"
#include "simulation/sample.hpp"

namespace pendula {

/// The formulas that a host has asked for, compiled. Its methods throw InputError.
class Probes {
 public:
  explicit Probes(Scenario& scenario) : scenario_(scenario) {}

  double read(const std::string& formula, Sample& sample);

  int add(const std::vector<std::string>& formulas, const std::string& range);
  const std::vector<double>& read(int probe, Sample& sample);
  void remove(int probe) { probes_.erase(probe); }
  void require(int probe) const;

  /// Expressions of the engine's own, compiled by `make` on first use.
  template <class Make>
  Tape& fixture(int key, Make make) {
    const auto found = fixtures_.find(key);
    return found != fixtures_.end() ? found->second : fixtures_.emplace(key, Tape(make())).first->second;
  }

 private:
  Scenario& scenario_;
  std::map<std::string, Tape> recent_;
  std::map<int, Tape> probes_;
  std::map<int, Tape> fixtures_;
  std::vector<double> values_;
  int nextHandle_ = 0;
};

}  // namespace pendula
