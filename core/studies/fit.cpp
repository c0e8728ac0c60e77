#include <algorithm>
#include <numeric>

#include "studies/least_squares.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

struct Observation {
  double time = 0;
  int match = 0;
  double value = 0;
};

class Fit {
 public:
  explicit Fit(StudyContext& context)
      : context_(context), varied_(context), data_(context.journal.once([&] { return observations(context.spec); })) {}

  void run() {
    LeastSquares best = fitGrowingStretch();
    if (!best.converged || hasPattern(best.residuals)) {
      LeastSquares direct = minimiseSquares(context_, residualsOf(count(data_)), varied_, varied_.start);
      if (lengthOf(direct.residuals) < lengthOf(best.residuals)) best = std::move(direct);
    }
    const Numbers variances = unitVariances(best);
    if (!best.converged) {
      throw RunError("The fit does not converge; it got to " + describeParams(varied_.named(best.params)) +
                     ". Start nearer to the answer, or give the params a `min` and a `max`.");
    }
    warnOfDoubts(best);
    const double squares = innerProduct(best.residuals, best.residuals);
    Numbers cells;
    for (int i = 0; i < count(variances); ++i)
      cells.insert(cells.end(),
                   {best.params[i], std::sqrt(variances[i] * squares / (count(data_) - count(variances)))});
    cells.push_back(std::sqrt(squares / count(data_)));
    const SharedRun run = context_.load(varied_.named(best.params));
    context_.advance(*run, data_.back().time);
    context_.addRow(cells, *run);
  }

 private:
  /// In the order of time.
  static std::vector<Observation> observations(const StudySpec& spec) {
    std::vector<Observation> data;
    for (int match = 0; match < count(spec.matches); ++match) {
      const StudySpec::Match& table = spec.matches[match];
      const auto before = static_cast<std::ptrdiff_t>(data.size());
      for (int i = 0; i < count(table.times); ++i) data.push_back({table.times[i], match, table.values[i]});
      std::inplace_merge(data.begin(), data.begin() + before, data.end(),
                         [](const Observation& a, const Observation& b) { return a.time < b.time; });
    }
    return data;
  }

  /// Of the first observations.
  Residuals residualsOf(int used) {
    return [this, used](const Numbers& params) {
      Journal& journal = context_.journal;
      return journal.once([&] {
        const SharedRun run = context_.load(varied_.named(params));
        Numbers& residuals = journal.once([] { return Numbers(); });
        journal.repeat([&] {
          const Observation& next = data_[residuals.size()];
          context_.advance(*run, next.time);
          const std::string& formula = context_.spec.matches[next.match].formula;
          residuals.push_back(run->read(formula) - next.value);
          if (!std::isfinite(residuals.back())) {
            throw RunError(ticked(formula) + " has no value at t = " + shortNumber(next.time) + " s with " +
                           describeParams(varied_.named(params)) + ".");
          }
          return count(residuals) < used;
        });
        return residuals;
      });
    };
  }

  /// A wrong frequency puts a long record out of phase, and its sum of squares then has many false minima. The first
  /// swings have only the true one, and each fit is the guess for a stretch half as long again.
  LeastSquares fitGrowingStretch() {
    Numbers params = varied_.start;
    const int total = count(data_);
    for (int used = std::max(3 * count(params), std::min(total / 16, 40)); used < total; used += (used + 1) / 2) {
      params = context_.journal.once(
          [&] { return minimiseSquares(context_, residualsOf(used), varied_, params, true).params; });
      context_.report(0.7 * used / total);
    }
    return minimiseSquares(context_, residualsOf(total), varied_, params);
  }

  /// Whether the misfit is a good part of the signal, and runs smoothly where noise would scatter (Durbin and Watson).
  [[nodiscard]] bool hasPattern(const Numbers& residuals) const {
    for (int match = 0; match < count(context_.spec.matches); ++match) {
      const Numbers& values = context_.spec.matches[match].values;
      const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count(values);
      double signal = 0;
      double squares = 0;
      double jumps = 0;
      std::optional<double> before;
      for (int i = 0; i < count(data_); ++i) {
        if (data_[i].match != match) continue;
        signal += square(data_[i].value - mean);
        squares += square(residuals[i]);
        jumps += square(residuals[i] - before.value_or(residuals[i]));
        before = residuals[i];
      }
      if (squares > 0.01 * signal && (jumps < squares || squares > 0.5 * signal)) return true;
    }
    return false;
  }

  void warnOfDoubts(const LeastSquares& fit) {
    if (hasPattern(fit.residuals)) {
      context_.warn(
          "The model does not follow the data: what is left is a pattern, not noise. The model lacks "
          "something, or this is a false minimum, and the standard errors mean little.");
    }
    if (const std::string bounds = varied_.describeBounds(fit.params); !bounds.empty())
      context_.warn(bounds + " The standard errors take no account of that.");
  }

  /// The diagonal of (JᵀJ)⁻¹. Throws RunError if it is singular to the accuracy of the differences.
  [[nodiscard]] Numbers unitVariances(const LeastSquares& fit) const {
    std::vector<Numbers> jacobian = fit.jacobian;
    const Numbers scales = varied_.scalesAt(fit.params);
    double signal = 0;
    for (const Observation& one : data_) signal += square(one.value);
    const double accuracy = std::max(1e-6, 100 * std::pow(context_.tolerance, 2.0 / 3));
    for (int i = 0; i < count(jacobian); ++i) {
      if (lengthOf(jacobian[i]) * scales[i] < accuracy / 10 * std::sqrt(signal)) jacobian[i] = scaledBy(0, jacobian[i]);
    }
    Numbers lengths;
    const RankRevealingLu lu(correlationsOf(jacobian, lengths), 0, square(accuracy));
    Numbers variances;
    std::vector<std::string> tangled;
    const std::vector<int> free = lu.freeColumns();
    for (int i = 0; i < count(lengths); ++i) {
      Numbers unit(lengths.size());
      unit[i] = 1;
      variances.push_back(lu.solve(unit)[i] / square(lengths[i]));
      if (std::any_of(free.begin(), free.end(), [&](int column) { return std::abs(lu.nullVector(column)[i]) > 1e-3; }))
        tangled.push_back(ticked(varied_.names[i]));
    }
    if (tangled.empty()) return variances;
    throw RunError(
        (count(tangled) == count(free)
             ? "The data say nothing about " + listOf(tangled) + ": the matched formulas do not change with that."
             : "The data cannot tell " + listOf(tangled) + " apart: a change of one is undone by the others.") +
        " Take one out of `vary`, or measure something more.");
  }

  StudyContext& context_;
  VariedParams varied_;
  const std::vector<Observation>& data_;
};

}  // namespace

void studyFit(StudyContext& context) { Fit(context).run(); }

}  // namespace pendula
