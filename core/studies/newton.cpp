#include "studies/newton.hpp"

namespace pendula {
namespace {

struct NewtonLoop : NewtonSolution {
  double size = kInfinity;  ///< of the latest step, before it was cut
  double radius = 0.5;      ///< the longest step, against the scales
  Numbers remainder;        ///< the part of the latest step that was cut off
};

/// Round-off in x itself does not count.
double sizeOfStep(const Numbers& step, const Numbers& x, const Numbers& scales) {
  Numbers excess(step.size());
  for (int i = 0; i < count(step); ++i) excess[i] = std::max(std::abs(step[i]) - kEpsilon * std::abs(x[i]), 0.0);
  return allFinite(step) ? sizeAgainst(excess, scales) : kInfinity;
}

/// The radius grows only where F has proved linear: what was cut off the last step is what is still to go.
double shareToTake(NewtonLoop& loop, const Numbers& step, double size) {
  const bool isLinear =
      !loop.remainder.empty() && sizeAgainst(sumOf(step, -1, loop.remainder), loop.last.scales) < 0.1 * loop.radius;
  loop.radius = isLinear ? 4 * loop.radius : 0.5;
  const double share = std::min(loop.radius / size, loop.last.reach);
  loop.remainder = share < 1 ? scaledBy(1 - share, step) : Numbers();
  return std::min(share, 1.0);
}

}  // namespace

NewtonSolution solveByNewton(Journal& journal, NewtonProblem& problem, const Iterate& guess, const Numbers& normal) {
  const bool corrects = !normal.empty();
  const int mostRounds = corrects ? 12 : 100;
  return journal.once([&]() -> NewtonSolution {
    return journal.iterate(NewtonLoop{{guess}}, [&](NewtonLoop& loop) {
      loop.last = problem.linearise(loop.at, corrects);
      Numbers step = loop.last.step;
      double paramStep = 0;
      if (corrects) {
        paramStep = -innerProduct(step, normal) / (innerProduct(loop.last.sensitivity, normal) + normal.back());
        addScaled(step, paramStep, loop.last.sensitivity);
      }
      const double size = sizeOfStep(step, loop.at.x, loop.last.scales);
      if (!(size < (corrects ? 1 : kInfinity))) throw RunError("Newton's method diverges.");
      const double share = corrects ? 1 : shareToTake(loop, step, size);
      addScaled(loop.at.x, share, step);
      loop.at.param += paramStep;
      loop.at.memory = loop.last.memory;

      const double ratio = loop.rounds++ == 0 ? 1 : size / loop.size;
      loop.size = size;
      const bool isLast = loop.rounds == mostRounds;
      const bool hasStalled = isLast || (loop.rounds > 1 && ratio > 0.9);
      const bool isAccurate = size * std::min(1.0, 10 * ratio) <= problem.accuracy && size <= problem.lastStep;
      if (size <= problem.noise && (hasStalled || isAccurate)) return false;
      if (isLast) throw RunError("Newton's method does not converge.");
      return true;
    });
  });
}

}  // namespace pendula
