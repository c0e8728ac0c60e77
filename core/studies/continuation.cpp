#include "studies/continuation.hpp"

#include <algorithm>

#include "studies/branch_points.hpp"

namespace pendula {
namespace {

// Lengths along a branch, on which the param's range and the travel of x each count as 1.
constexpr double kLongestStep = 0.12;
constexpr double kFirstStep = 0.013;
constexpr double kShortestStep = 1e-7;
/// A step this short passes a corner of the branch, and takes what happens within it as one point.
constexpr double kCornerStep = 1e-5;
/// Not a round share, so that no step lands on a round value, where special points tend to lie.
constexpr double kLongestParamStep = 0.0243;
constexpr double kLeastCosine = 0.98;
constexpr int kMostSteps = 3000;
constexpr int kMostBranches = 40;

/// A branch that is still to be followed, from a point along its tangent.
struct BranchStart {
  BranchPoint point;
  int junction = -1;  ///< the branch point that it leaves
};

struct Walk {
  BranchPoint point;
  double extent = 1;  ///< how far x is expected to travel, against its scales
  double step = kFirstStep;
  int steps = 0;
  bool leavesJunction = false;  ///< the point is singular, so its signs say nothing
  std::string trouble;
};

class Continuation {
 public:
  Continuation(StudyContext& context, BranchProblem& problem, const ParamRange& range)
      : context_(context),
        journal_(context.journal),
        problem_(problem),
        range_(range),
        shared_(journal_.once([] { return Shared(); })) {}

  void run(const Iterate& solution) {
    Numbers holdsParam(solution.x.size() + 1);
    holdsParam.back() = 1;
    const NewtonSolution first = solveByNewton(journal_, problem_, solution, holdsParam);
    scales_ = first.last.scales;
    origin_ = first.at.x;
    journal_.perform([&] {
      Numbers tangent = first.last.sensitivity;
      tangent.push_back(1);
      shared_.starts.push_back({{first, problem_.stabilityOf(first.at), scaledBy(range_.to - range_.from, tangent)}});
    });
    journal_.iterate(0, [&](int& branch) {
      const BranchStart& start = journal_.once([&] {
        BranchStart next = std::move(shared_.starts.front());
        shared_.starts.erase(shared_.starts.begin());
        return next;
      });
      branch_ = branch;
      if (follow(start)) ++branch;
      if (branch == kMostBranches && !shared_.starts.empty())
        context_.warn("Only the first " + std::to_string(kMostBranches) + " branches were followed. Narrow the range.");
      return branch < kMostBranches && !shared_.starts.empty();
    });
    if (!shared_.failure.empty()) throw RunError(shared_.failure);
  }

 private:
  struct Shared {
    std::vector<BranchStart> starts;
    std::vector<BranchPoint> junctions;
    std::string failure;  ///< the first
  };

  [[nodiscard]] BranchSolver solverFor(double extent) const {
    // Between the largest and the mean of the parts of x, so that neither a local nor a general motion is too coarse.
    Numbers units = scaledBy(extent * std::pow(std::max(1, count(scales_)), 0.25), scales_);
    units.push_back(std::abs(range_.to - range_.from));
    return {journal_, problem_, units};
  }

  /// From 0 at `from` to 1 at `to`.
  [[nodiscard]] double shareOf(double param) const { return (param - range_.from) / (range_.to - range_.from); }

  void addRow(const BranchPoint& point, SpecialPoint kind = SpecialPoint::None) {
    problem_.addRow(point.at, point.stability,
                    {point.at.param, static_cast<double>(branch_), static_cast<double>(kind)});
    context_.report(1 - (1 - 0.8 * shareOf(point.at.param)) / (1 + 4 * branch_));
  }

  /// False if it added no row.
  bool follow(const BranchStart& start) {
    Walk first{start.point};
    first.leavesJunction = start.junction >= 0;
    if (!first.leavesJunction) {
      first.extent = std::clamp(sizeAgainst(first.point.tangent, scales_), 1e-5, 1.0);
      addRow(first.point);
    }
    const Walk& last = journal_.iterate(first, [&](Walk& walk) {
      if (walk.step >= kShortestStep && walk.steps < kMostSteps && walk.extent < 1e8) return advance(walk);
      const std::string where = describeParams({{range_.name, walk.point.at.param}});
      if (walk.leavesJunction) {
        context_.warn("The branch that crosses at " + where + " could not be followed. " + walk.trouble);
      } else if (shared_.failure.empty()) {
        shared_.failure =
            "Branch " + std::to_string(branch_) + " cannot be followed past " + where + ". " +
            (walk.step < kShortestStep ? walk.trouble : "It goes on without end and without leaving the range.") +
            " End the range before that.";
      }
      return false;
    });
    return !last.leavesJunction;
  }

  struct Stride {
    BranchPoint point;
    bool isLast = false;
    std::optional<BranchSolver::Crossing> crossing;
    int junction = -1;  ///< a known branch point that it meets
  };

  /// Throws RunError if the step must be shorter.
  Stride tryStep(const Walk& walk, BranchSolver& solver) {
    const BranchPoint& from = walk.point;
    const Numbers predicted = sumOf(from.place(), walk.step, from.tangent);
    const bool isCorner = walk.step < kCornerStep;
    // The scenario need not be valid outside the range, so no prediction leaves it.
    const auto isOutside = [&](double param) { return shareOf(param) <= 0 || shareOf(param) >= 1; };
    Stride stride;
    Numbers reached = predicted;
    if (!isOutside(reached.back())) {
      stride.point = solver.correct(from, predicted, from.tangent);
      reached = stride.point.place();
    }
    stride.isLast = isOutside(reached.back());
    if (stride.isLast) {
      const double end = shareOf(reached.back()) > 0.5 ? range_.to : range_.from;
      const double share = (end - from.at.param) / (reached.back() - from.at.param);
      Numbers place = sumOf(from.place(), share, sumOf(reached, -1, from.place()));
      place.back() = end;
      stride.point = solver.correct(from, place, from.tangent, true);
      reached = sumOf(predicted, 1, sumOf(stride.point.place(), -1, place));
    }
    BranchPoint& to = stride.point;
    const double strayed = solver.distance(reached, predicted) / walk.step;
    const bool bends = strayed > 0.3 || solver.dot(to.tangent, from.tangent) < kLeastCosine;
    if (walk.leavesJunction ? strayed > 10 : bends && !isCorner) throw RunError("The branch has a corner there.");
    to.stability = problem_.stabilityOf(to.at);
    const int crossings = walk.leavesJunction ? 0 : BranchSolver::crossingsBetween(from, to);
    if (crossings == 0) return stride;
    if (crossings > 1 && !isCorner) throw RunError("Several special points coincide there.");
    stride.junction = journal_.once([&] { return junctionBetween(from, to, solver); });
    if (stride.junction >= 0) return stride;
    stride.crossing = solver.locate(from, to);
    if (!isCorner && (!stride.crossing || isOutside(stride.crossing->point.at.param)))
      throw RunError("The stability jumps there.");
    return stride;
  }

  [[nodiscard]] int junctionBetween(const BranchPoint& from, const BranchPoint& to, const BranchSolver& solver) const {
    for (int i = 0; i < count(shared_.junctions); ++i) {
      const Numbers place = shared_.junctions[i].place();
      if (solver.distance(from.place(), place) + solver.distance(place, to.place()) <
          1.02 * solver.distance(from.place(), to.place()))
        return i;
    }
    return -1;
  }

  /// False at the end of the branch.
  bool advance(Walk& walk) {
    BranchSolver solver = solverFor(walk.extent);
    walk.point.tangent = solver.unit(walk.point.tangent);
    const double paramSpeed = std::abs(walk.point.tangent.back() / (range_.to - range_.from));
    walk.step = std::min({walk.step, kLongestStep, kLongestParamStep / paramSpeed});
    const Stride* stride = nullptr;
    try {
      stride = &journal_.once([&] { return tryStep(walk, solver); });
    } catch (const RunError& error) {
      walk.trouble = error.what();
      walk.step *= 0.4;
      return true;
    }
    if (walk.leavesJunction && std::abs(shareOf(stride->point.at.param) - shareOf(walk.point.at.param)) < 1e-12) {
      walk.trouble = "The param does not change along it, as in a linear system.";
      walk.step = 0;
      return true;
    }
    if (stride->junction >= 0) return endAtJunction(stride->junction, walk.point.tangent, solver);
    if (stride->crossing) {
      addRow(stride->crossing->point, stride->crossing->kind);
      if (stride->crossing->kind == SpecialPoint::Branch && problem_.followsCrossingBranches)
        addJunction(stride->crossing->point, BranchSolver::turnsAtPitchfork(walk.point, stride->point));
    }
    addRow(stride->point);
    walk.point = stride->point;
    walk.leavesJunction = false;
    ++walk.steps;
    if (walk.point.rounds <= 6) walk.step *= 1.6;
    walk.extent = std::max(walk.extent, sizeAgainst(sumOf(walk.point.at.x, -1, origin_), scales_));
    if (!stride->isLast) restate(walk.point, solver);
    return !stride->isLast;
  }

  void restate(BranchPoint& point, BranchSolver& solver) {
    std::optional<Iterate> restated = problem_.restate(point.at);
    if (!restated) return;
    Numbers heading(point.tangent.size());
    heading.back() = point.tangent.back();
    const Stability stability = point.stability;
    point.at = *restated;
    point = solver.correct(point, point.place(), heading, true);
    point.stability = stability;
  }

  /// What lies beyond has been followed, or is waiting to be. What was waiting to come this way is done.
  bool endAtJunction(int junction, const Numbers& heading, const BranchSolver& solver) {
    addRow(journal_.once([&] { return shared_.junctions[junction]; }), SpecialPoint::Branch);
    std::vector<BranchStart>& starts = shared_.starts;
    const auto comesBack = [&](const BranchStart& start) {
      return start.junction == junction && solver.dot(solver.unit(start.point.tangent), heading) < -0.5;
    };
    starts.erase(std::remove_if(starts.begin(), starts.end(), comesBack), starts.end());
    return false;
  }

  /// The other branch is sought across this one, in the plane of its tangent and the null vector (as in AUTO).
  void addJunction(const BranchPoint& point, bool isOnProng) {
    journal_.perform([&] {
      const BranchSolver solver = solverFor(1);
      Numbers across = isOnProng ? Numbers(point.at.x.size()) : point.last.weakest;
      across.push_back(isOnProng ? 1 : 0);
      const Numbers along = solver.unit(point.tangent);
      addScaled(across, -solver.dot(across, along), along);
      for (const double side : {1.0, -1.0}) {
        BranchStart& start = shared_.starts.emplace_back(BranchStart{point, count(shared_.junctions)});
        start.point.tangent = scaledBy(side, across);
      }
      shared_.junctions.push_back(point);
    });
  }

  StudyContext& context_;
  Journal& journal_;
  BranchProblem& problem_;
  const ParamRange& range_;
  Shared& shared_;
  Numbers scales_;
  Numbers origin_;
  int branch_ = 0;
};

}  // namespace

std::optional<ParamRange> rangeOf(const StudyContext& context) {
  const std::optional<StudySpec::Along>& along = context.spec.along;
  if (!along) return std::nullopt;
  return ParamRange{along->param, valueIn(context.base, along->from), valueIn(context.base, along->to)};
}

void addSolutionRows(StudyContext& context, BranchProblem& problem, const Iterate& solution,
                     const std::optional<ParamRange>& range) {
  if (range) return Continuation(context, problem, *range).run(solution);
  problem.addRow(solution, problem.stabilityOf(solution), {});
}

}  // namespace pendula
