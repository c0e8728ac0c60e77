#include "studies/simplex.hpp"

#include <algorithm>
#include <utility>

namespace pendula {
namespace {

struct SimplexVertex {
  Numbers params;
  double value = 0;
};

struct Simplex {
  std::vector<SimplexVertex> vertices;  ///< the best first
  int rounds = 0;

  void add(SimplexVertex vertex) {
    const auto isWorse = [&](const SimplexVertex& other) { return other.value > vertex.value; };
    vertices.insert(std::find_if(vertices.begin(), vertices.end(), isWorse), std::move(vertex));
  }
};

class SimplexSearch {
 public:
  SimplexSearch(StudyContext& context, const Objective& objective, const VariedParams& varied)
      : context_(context), objective_(objective), varied_(varied) {}

  /// A place past a bound stands for its mirror image within, so that a simplex never flattens against the bound.
  [[nodiscard]] Numbers folded(Numbers params) const {
    const Numbers inside = varied_.clamped(params);
    return varied_.clamped(sumOf(scaledBy(2, inside), -1, params));
  }

  SimplexVertex at(const Numbers& params) { return {params, objective_(folded(params))}; }

  SimplexVertex descend(const SimplexVertex& start, double size) {
    Simplex first{{start}};
    const Numbers scales = varied_.scalesAt(start.params);
    for (int i = 0; i < count(scales); ++i) {
      Numbers params = start.params;
      params[i] += std::min(size * scales[i], (varied_.high[i] - varied_.low[i]) / 3);
      first.add(at(params));
    }
    const SimplexVertex best =
        context_.journal.iterate(first, [&](Simplex& simplex) { return improve(simplex); }).vertices[0];
    return {folded(best.params), best.value};
  }

 private:
  bool improve(Simplex& simplex) {
    const SimplexVertex best = simplex.vertices[0];
    const Numbers scales = varied_.scalesAt(best.params);
    double width = 0;
    for (const SimplexVertex& vertex : simplex.vertices)
      width = std::max(width, sizeAgainst(sumOf(vertex.params, -1, best.params), scales));
    if (width < 1e-10) return false;
    if (++simplex.rounds > 600 * count(scales) || sizeAgainst(best.params, varied_.usual) > 1e12) {
      throw RunError("The search finds no best value; it got to " + describeParams(varied_.named(folded(best.params))) +
                     ". Give the params a `min` and a `max`.");
    }
    context_.report(-std::log10(width) / 14);
    const SimplexVertex worst = simplex.vertices.back();
    simplex.vertices.pop_back();
    Numbers away = scaledBy(-1, worst.params);
    for (const SimplexVertex& vertex : simplex.vertices) addScaled(away, 1.0 / count(scales), vertex.params);
    const auto along = [&](double share) { return at(sumOf(worst.params, share, away)); };

    SimplexVertex next = along(2);
    if (next.value < best.value) {
      if (SimplexVertex further = along(3); further.value < next.value) next = std::move(further);
    } else if (next.value >= simplex.vertices.back().value) {
      const double toBeat = std::min(next.value, worst.value);
      next = along(next.value < worst.value ? 1.5 : 0.5);
      if (!(next.value < toBeat)) {
        const auto halfway = [&](const SimplexVertex& vertex) {
          return at(scaledBy(0.5, sumOf(vertex.params, 1, best.params)));
        };
        const std::vector<SimplexVertex> others = std::exchange(simplex.vertices, {best});
        for (int i = 1; i < count(others); ++i) simplex.add(halfway(others[i]));
        next = halfway(worst);
      }
    }
    simplex.add(std::move(next));
    return true;
  }

  StudyContext& context_;
  const Objective& objective_;
  const VariedParams& varied_;
};

}  // namespace

Numbers minimiseBySimplex(StudyContext& context, const Objective& objective, const VariedParams& varied) {
  constexpr int kMostRestarts = 20;
  SimplexSearch search(context, objective, varied);
  SimplexVertex best = search.descend(search.at(varied.start), 0.2);
  for (int restart = 0; restart < kMostRestarts; ++restart) {
    const SimplexVertex again = search.descend(best, 1e-3);
    if (sizeAgainst(sumOf(again.params, -1, best.params), varied.scalesAt(best.params)) < 1e-5 ||
        best.value - again.value <= 100 * context.tolerance * std::abs(best.value))
      return again.params;
    best = again;
  }
  throw RunError("The search does not settle; it got to " + describeParams(varied.named(best.params)) +
                 ". Vary fewer params.");
}

}  // namespace pendula
