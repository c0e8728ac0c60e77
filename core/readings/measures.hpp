#pragma once

#include <optional>
#include <vector>

#include "integrate/chebyshev.hpp"
#include "readings/measure_sums.hpp"
#include "scenario/instance.hpp"
#include "simulation/driver.hpp"

namespace pendula {

/// Works out the section `measures` along the steps of a run. Each step is cut where a formula has a kink, a jump or a
/// pulse, and the pieces are halved until a polynomial matches the formula to the tolerance. The extremes and the
/// integrals are then the polynomial's.
class Measures {
 public:
  Measures(const Instance& instance, Driver& driver, Meter& meter);

  /// Makes every measure begin at this time and never end, in place of its own `from` and `to`.
  void coverFrom(double time);
  /// The driver's State::measures, carried on to a time within its planned step. Throws RunError.
  std::vector<MeasureState> extendedTo(double time);
  /// Every measure's value at such a time.
  std::vector<double> valuesAt(double time);

 private:
  struct Window {
    double from = 0;
    double to = kInfinity;
  };
  /// An output of the tape at whose crossings of a level a formula is not smooth.
  struct Edge {
    int output = 0;
    std::optional<double> level;  ///< empty for every whole number
  };

  void evaluate(double time);
  std::vector<ChebyshevFit> fit(double start, double end);
  void addStretch(double start, double end);
  /// False if the piece must first be divided, at the time that `cut` then holds.
  bool addPiece(double start, double end, double& cut);
  [[nodiscard]] std::optional<double> firstEdge(const std::vector<ChebyshevFit>& fits, double start, double end) const;
  MeasureSums sumsOf(int measure);

  const Instance& instance_;
  Driver& driver_;
  Sample sample_;
  Tape tape_;  ///< the measures' formulas, then the arguments of their edges
  std::vector<Window> windows_;
  std::vector<Edge> edges_;
  std::vector<MeasureState> states_;
};

}  // namespace pendula
