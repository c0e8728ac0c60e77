#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenario/instance.hpp"
#include "simulation/sample.hpp"

namespace pendula {

/// A host's formulas, compiled. It keeps no graph, and adds nothing to the model's.
struct Probe {
  /// For each member of `range`, which may be empty. Throws InputError.
  Probe(const Instance& instance, const std::vector<std::string>& formulas, const std::string& range = "");

  /// The values are then the outputs of `tape`.
  void run(Sample& sample) { sample.run(tape, readings); }

  Tape tape;
  std::vector<Reading> readings;
  std::vector<std::string> warnings;
};

/// The probes of one run. Its methods throw InputError.
class Probes {
 public:
  explicit Probes(const Instance& instance) : instance_(instance) {}

  double read(const std::string& formula, Sample& sample);
  int add(const std::vector<std::string>& formulas, const std::string& range);
  const std::vector<double>& read(int probe, Sample& sample);
  void remove(int probe) { probes_.erase(probe); }
  void require(int probe) const;

  std::vector<std::string> warnings;  ///< of the formulas, until somebody takes them

 private:
  Probe compile(const std::vector<std::string>& formulas, const std::string& range);

  const Instance& instance_;
  std::map<std::string, Probe> recent_;
  std::map<int, Probe> probes_;
  std::vector<double> values_;
  int nextHandle_ = 0;
};

}  // namespace pendula
