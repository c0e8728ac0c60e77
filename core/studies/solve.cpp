#include <algorithm>

#include "studies/simplex.hpp"
#include "studies/study_kinds.hpp"

namespace pendula {
namespace {

class Solve {
 public:
  explicit Solve(StudyContext& context) : context_(context), varied_(context) {}

  void run() {
    const Numbers answer = context_.spec.zero.empty() ? findBest() : findZero();
    context_.addRow(answer, *finishedRun(answer));
  }

 private:
  SharedRun finishedRun(const Numbers& params) {
    SharedRun run = context_.load(varied_.named(params));
    context_.advance(*run, durationOf(*run));
    // After an event with `stop`, t must read as the time of that event.
    if (const std::optional<double> end = context_.journal.once([&] { return run->endedAt(); }))
      context_.advance(*run, *end);
    return run;
  }

  Numbers valuesAt(const Numbers& params, const std::vector<std::string>& formulas) {
    return context_.journal.once([&] {
      Numbers values = context_.read(*finishedRun(params), formulas);
      for (int i = 0; i < count(values); ++i) {
        if (std::isfinite(values[i])) continue;
        throw RunError(ticked(formulas[i]) + " has no value at the end of the run with " +
                       describeParams(varied_.named(params)) + ".");
      }
      return values;
    });
  }

  /// The formulas are weighted by how fast they change at the start, so that their units do not matter.
  LeastSquares searchZeroFrom(const Numbers& start) {
    const Residuals plain = [&](const Numbers& params) { return valuesAt(params, context_.spec.zero); };
    const Numbers first = plain(start);
    const Numbers scales = varied_.scalesAt(start);
    Numbers sizes(first.size());
    for (int j = 0; j < count(start); ++j) {
      const Numbers slopes = differenceOf(plain, varied_, start, first, j, 1e-4 * scales[j]);
      for (int i = 0; i < count(first); ++i)
        sizes[i] = std::max({sizes[i], std::abs(slopes[i]) * scales[j], 1e-3 * std::abs(first[i])});
    }
    const Residuals weighted = [&](const Numbers& params) {
      Numbers values = plain(params);
      for (int i = 0; i < count(values); ++i) values[i] /= sizes[i] > 0 ? sizes[i] : 1;
      return values;
    };
    return minimiseSquares(context_, weighted, varied_, start);
  }

  /// The start may lie on a ridge or in a hollow without a zero, so some others are tried, ever further from it.
  Numbers findZero() {
    constexpr int kStarts = 9;
    const LeastSquares first = context_.journal.once([&] { return searchZeroFrom(varied_.start); });
    for (int attempt = 0; attempt < kStarts; ++attempt) {
      Numbers start = varied_.start;
      const Numbers offsets = irregular(count(start), (attempt + 1) / 2);
      for (int i = 0; i < count(start); ++i) {
        const double range = varied_.high[i] - varied_.low[i];
        start[i] += (attempt % 2 == 0 ? 0.1 : -0.1) * attempt * (range < kInfinity ? range : 2 * varied_.usual[i]) *
                    std::copysign(0.5 + std::abs(offsets[i]) / 2, offsets[i]);
      }
      try {
        const LeastSquares& found =
            attempt == 0 ? first : context_.journal.once([&] { return searchZeroFrom(varied_.clamped(start)); });
        if (found.converged && maxAbs(found.residuals) < std::max(1e-9, 1e4 * context_.tolerance)) return found.params;
      } catch (const RunError&) {  // NOLINT(bugprone-empty-catch): such a start is no worse than one without a zero
      }
      context_.report(1.0 * attempt / kStarts);
    }
    std::vector<std::string> misses;
    const Numbers left = valuesAt(first.params, context_.spec.zero);
    for (int i = 0; i < count(left); ++i)
      misses.push_back(ticked(context_.spec.zero[i]) + " is " + shortNumber(left[i]));
    const std::string bounds = varied_.describeBounds(first.params);
    throw RunError("No zero was found. The nearest is at " + describeParams(varied_.named(first.params)) + ", where " +
                   listOf(misses) + ". " + (bounds.empty() ? "" : bounds + " ") +
                   "Try another start or a wider range, and see that the run lasts long enough.");
  }

  Numbers findBest() {
    const std::vector<std::string> formula{context_.spec.objective};
    const double sign = context_.spec.maximizes ? -1 : 1;
    valuesAt(varied_.start, formula);
    const Objective objective = [&](const Numbers& params) {
      try {
        return sign * valuesAt(params, formula)[0];
      } catch (const RunError&) {
        return kInfinity;
      }
    };
    Numbers best = minimiseBySimplex(context_, objective, varied_);
    const Numbers scales = varied_.scalesAt(best);
    for (int i = 0; i < count(best); ++i) {
      for (const double bound : {varied_.low[i], varied_.high[i]}) {
        if (std::abs(best[i] - bound) < 1e-8 * scales[i]) best[i] = bound;
      }
    }
    requireEffect(objective, best);
    if (const std::string bounds = varied_.describeBounds(best); !bounds.empty()) context_.warn(bounds);
    return polished(objective, best);
  }

  void requireEffect(const Objective& objective, const Numbers& best) {
    const double value = objective(best);
    for (int i = 0; i < count(best); ++i) {
      bool changes = false;
      for (const double share : {-0.05, 0.05}) {
        Numbers moved = best;
        moved[i] += share * varied_.scalesAt(best)[i];
        changes =
            changes || std::abs(objective(varied_.clamped(moved)) - value) > 10 * context_.tolerance * std::abs(value);
      }
      if (changes) continue;
      throw RunError(
          ticked(context_.spec.objective) + " does not change with " + ticked(varied_.names[i]) + " near " +
          describeParams(varied_.named(best)) +
          ", so no value is best. Take it out of `vary`, or give it a `min` and a `max` within which it matters.");
    }
  }

  /// Values alone place a smooth minimum only to half their digits. A zero of the gradient has more, and is taken if it
  /// is no worse.
  Numbers polished(const Objective& objective, const Numbers& best) {
    if (!varied_.describeBounds(best).empty()) return best;
    const Numbers scales = varied_.scalesAt(best);
    const Residuals value = [&](const Numbers& params) { return Numbers{objective(params)}; };
    const auto gradientAt = [&](const Numbers& params) {
      Numbers gradient;
      for (int i = 0; i < count(best); ++i)
        gradient.push_back(differenceOf(value, varied_, params, value(params), i, 3e-5 * scales[i])[0]);
      return gradient;
    };
    const Numbers gradient = gradientAt(best);
    Matrix hessian;
    hessian.reshape(count(best), count(best));
    for (int i = 0; i < count(best); ++i) {
      const Numbers column = differenceOf(gradientAt, varied_, best, gradient, i, 1e-3 * scales[i]);
      std::copy(column.begin(), column.end(), hessian[i]);
    }
    const Numbers step = RankRevealingLu(hessian, 0).solve(gradient);
    if (!(sizeAgainst(step, scales) < 1e-5)) return best;
    const Numbers better = varied_.clamped(sumOf(best, -1, step));
    const double least = objective(best);
    return objective(better) <= least + 10 * context_.tolerance * std::abs(least) ? better : best;
  }

  StudyContext& context_;
  VariedParams varied_;
};

}  // namespace

void studySolve(StudyContext& context) {
  context.tightenTolerance();
  Solve(context).run();
}

}  // namespace pendula
