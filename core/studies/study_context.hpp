#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "run/simulation.hpp"
#include "studies/journal.hpp"
#include "studies/vectors.hpp"

namespace pendula {

/// The values of the column `point`.
enum class SpecialPoint { None, Fold, Branch, Hopf, Doubling, Torus };

/// What a study has found so far.
struct StudyTable {
  std::vector<std::string> columns;  ///< its own; the host's formulas follow them in each row
  Numbers cells;                     ///< row after row
  std::vector<std::string> warnings;
  double progress = 0;  ///< an estimate, from 0 to 1
  /// For each row: the y of its rest or its orbit; null if it is the scenario's start, or too large to keep.
  std::vector<std::shared_ptr<const Numbers>> states;
  /// For each mode, if it is scaled by the largest: real and imaginary parts of the change of y, without the rates.
  std::vector<Numbers> shapes;
};

using ParamValues = std::vector<std::pair<std::string, double>>;
using SharedRun = std::shared_ptr<Simulation>;

/// What the parts of a study share. Each method that takes time or writes is a step of the journal. They throw
/// RunError.
class StudyContext {
 public:
  StudyContext(const Simulation& original, StudySpec study, std::vector<std::string> hostFormulas);

  /// The scenario at its start, under `options`, with these params changed.
  SharedRun load(const ParamValues& params = {});
  void advance(Simulation& run, double time);
  Numbers read(Simulation& run, const std::vector<std::string>& texts);
  /// Adds these cells, then the host's formulas as `run` has them now, and passes on the run's warnings.
  void addRow(Numbers cells, Simulation& run);
  void addRow(const Numbers& cells);
  /// Where the run is now becomes the state of the rows that follow.
  void keepState(Simulation& run);
  void warn(const std::string& text);
  void report(double progress) { table.progress = std::clamp(progress, table.progress, 1.0); }

  /// The study as that run's own text has it, whose formulas are those of its params.
  [[nodiscard]] const StudySpec& specOf(const Simulation& run) const;
  /// Asks for about all the digits that a method can give, unless the scenario is content with fewer than usual.
  /// Differences of runs need them.
  void tightenTolerance();

  Journal journal;
  StudySpec spec;
  std::vector<std::string> formulas;  ///< the host's
  Instance base;                      ///< of the simulation that the study was asked of
  LoadOptions options;
  double tolerance;  ///< of the runs
  bool scalesShapesByLargest = false;
  StudyTable table;

 private:
  std::shared_ptr<const Numbers> state_;
  std::shared_ptr<const CompiledScenario> compiled_;  ///< the latest, which most likely serves the next params too
};

/// A formula of the params, for their values in an instance.
double valueIn(const Instance& instance, Expr formula);
const ParamView& paramViewOf(const Instance& instance, const std::string& name);
/// Such as "`L` = 2 and `m` = 1".
std::string describeParams(const ParamValues& params);
/// Whether any force, drive, constraint or event depends on t.
bool dependsOnTime(const Model& model);

}  // namespace pendula
