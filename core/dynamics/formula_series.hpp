#pragma once

#include <span>
#include <vector>

#include "base/meter.hpp"
#include "dynamics/step_resolution.hpp"
#include "formula/series_tape.hpp"
#include "integrate/dense_output.hpp"
#include "model/model.hpp"

namespace pendula {

/// Formulas of the state along a step's dense output, as polynomials in time that are true to round-off, piece by
/// piece. Their roots can then be isolated, whichever method made the dense output.
class FormulaSeries {
 public:
  /// `switches` numbers the Sign and Floor nodes that expand() may be told to hold, as for a Tape.
  FormulaSeries(const Model& model, std::span<const Expr> formulas, Meter& meter, std::span<const int> switches = {});

  /// Expands about the elapsed time `from`, and returns the length of the piece: above 0, and at most `most`.
  /// Without `held` values a piece ends at the next kink of a formula; with them, the caller watches the switches.
  double expand(const DenseOutput& dense, double from, double most, const double* held = nullptr);
  /// A formula on the latest piece, in powers of the time since `from`. It is NaN where the formula is.
  [[nodiscard]] ConstValues operator[](int formula) const;
  /// The round-off in the formula's value at the start of the latest piece.
  [[nodiscard]] double noise(int formula) const { return 2 * noise_[tape_.outputSlots()[formula]]; }

  /// The size of what went into the formula on the latest piece, or did earlier in the run. Errors of the state reach
  /// it in proportion to this.
  [[nodiscard]] double magnitude(int formula) const;

  /// State::scales, for magnitude(). If it is empty, each is 1.
  ConstValues scales;

 private:
  void loadInputs(const DenseOutput& dense, double from);
  void evaluateAt(const DenseOutput& dense, double elapsed, const double* held);
  [[nodiscard]] double trustedLength(double most) const;
  [[nodiscard]] double firstKink(double length, const double* held) const;
  [[nodiscard]] bool agreesAt(double elapsed) const;
  void propagateErrors(std::vector<double>& errors) const;
  double chord(const DenseOutput& dense, double from, double length, const double* held);

  const Model& model_;
  Meter& meter_;
  Tape tape_;
  SeriesTape series_;
  StepResolution resolution_;
  std::vector<int> watched_;  ///< the slots whose series must be true
  std::vector<int> kinks_;
  std::vector<double> y_;
  std::vector<double> noise_;       ///< by slot
  std::vector<double> scaleNoise_;  ///< the same, if each input had its largest size
  double length_ = 0;
  std::vector<double> chords_;
  int degree_ = 0;
  bool isChord_ = false;
};

}  // namespace pendula
