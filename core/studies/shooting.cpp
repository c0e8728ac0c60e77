#include "studies/shooting.hpp"

#include <algorithm>

#include "studies/state_layout.hpp"

namespace pendula {
namespace {

/// The unknowns here are the chart's independent parts, and then the period of a section, each over its scale.
class Shot {
 public:
  Shot(StudyContext& context, ReturnMap& map, const Iterate& at)
      : context_(context),
        journal_(context.journal),
        map_(map),
        memory_(*static_cast<const OrbitMemory*>(at.memory.get())),
        stateSize_(map.run().model().stateSize()),
        free_(context.specOf(map.run()).free),
        chart_(journal_.once([&] {
          if (count(at.x) != stateSize_ + (map.drivenPeriod() == 0 ? 1 : 0))
            throw RunError("The number of coordinates changes with the param.");
          return StateChart(map.constraints, map.startTime(memory_.cut), {at.x.begin(), at.x.begin() + stateSize_},
                            memory_.lasting, movingPlacesOf(map.run().model()), free_, memory_.scales);
        })),
        places_(chart_.independent()),
        x_(at.x) {
    if (map.drivenPeriod() == 0) places_.push_back(stateSize_);
    x_ = journal_.once([&] { return retracted(map, x_); });
    memory_.turn = turnFrom(map, x_);
    image_ = imageOf(memory_.turn);
    for (int j = 0; j < count(places_); ++j) columns_.push_back(journal_.once([&] { return columnOf(j); }));
  }

  NewtonStep solve(const Iterate& at, const std::array<ReturnMap*, 2>& beside, double paramStep) {
    NewtonStep result;
    Numbers byParam(places_.size());
    if (beside[0] != nullptr) {
      const Numbers near = sumOf(imageOf(turnFrom(*beside[0], x_)), -1, image_);
      const Numbers far = sumOf(imageOf(turnFrom(*beside[1], x_)), -1, image_);
      byParam = scaledBy(2 / paramStep, sumOf(near, -0.25, far));
      result.sensitivity = scaledBy(1 / paramStep, sumOf(retracted(*beside[0], x_), -1, x_));
    }
    findSymmetries();
    const int size = count(kept_);
    Matrix monodromy;
    const int states = size - (map_.drivenPeriod() == 0 ? 1 : 0);
    monodromy.reshape(states, states);
    Matrix system;
    system.reshape(size, size);
    for (int j = 0; j < size; ++j) {
      const Numbers column = quotient(columns_[kept_[j]]);
      for (int i = 0; i < size; ++i) system[i][j] = (i == j ? 1 : 0) - column[i];
      for (int i = 0; i < states && j < states; ++i) monodromy[i][j] = column[i];
    }
    memory_.multipliers = eigenPairsOf(monodromy, false).values;
    // A system without losses has a whole family of orbits, of which the nearest will do.
    const RankRevealingLu lu(system, 0, beside[0] != nullptr ? 0 : 1e-7);
    const Numbers miss = missOf();
    Numbers step = lu.solve(miss);
    for (const int column : lu.freeColumns()) {
      const Numbers family = lu.nullVector(column);
      addScaled(step, -innerProduct(family, step) / innerProduct(family, family), family);
    }
    if (lu.rank() < size && maxAbs(step) < 1e-8 && maxAbs(miss) > 1e-6)
      throw RunError(
          "The motion drifts and does not come back. List what need not, such as a wheel's angle, under `free`.");
    result.step = sumOf(sumOf(x_, -1, at.x), 1, changeOf(step));
    if (beside[0] != nullptr) addScaled(result.sensitivity, 1, changeOf(lu.solve(quotient(byParam))));
    result.sign = lu.determinantSign();
    result.regularity = kInfinity;
    for (const Complex multiplier : memory_.multipliers)
      result.regularity = std::min(result.regularity, std::abs(multiplier - 1.0));
    result.scales = memory_.scales;
    memory_.lasting =
        map_.constraints.lastingAt(map_.startTime(memory_.cut) + memory_.turn.period, memory_.turn.y, memory_.scales);
    result.memory = std::make_shared<OrbitMemory>(memory_);
    return result;
  }

 private:
  [[nodiscard]] Numbers retracted(ReturnMap& map, Numbers x) const {
    const Numbers y = chart_.retract(map.constraints, map.startTime(memory_.cut), {x.begin(), x.begin() + stateSize_});
    std::copy(y.begin(), y.end(), x.begin());
    return x;
  }

  Turn turnFrom(ReturnMap& map, const Numbers& x) {
    if (count(x) > stateSize_ && !(x.back() > 0)) throw RunError("The period shrinks to nothing.");
    return journal_.once([&] {
      const Numbers& start = journal_.once([&] { return retracted(map, x); });
      return map.turn({start.begin(), start.begin() + stateSize_}, x.back(), memory_.cut);
    });
  }

  [[nodiscard]] Numbers imageOf(const Turn& turn) const {
    Numbers image;
    for (const int place : places_)
      image.push_back((place < stateSize_ ? turn.y[place] : turn.period) / memory_.scales[place]);
    return image;
  }

  /// Where the map is smooth, its two one-sided differences agree ever better as the step shrinks.
  Numbers columnOf(int j) {
    double step = std::cbrt(std::max(context_.tolerance, 1e-15)) / 3;
    for (int attempt = 0; attempt < 3; ++attempt, step /= 12) {
      Numbers change(x_.size());
      change[places_[j]] = step * memory_.scales[places_[j]];
      const Numbers above = imageOf(turnFrom(map_, sumOf(x_, 1, change)));
      const Numbers below = imageOf(turnFrom(map_, sumOf(x_, -1, change)));
      const Numbers across = sumOf(above, -1, below);
      const double bend = maxAbs(sumOf(sumOf(above, 1, below), -2, image_));
      if (bend <= (attempt == 0 ? 1e-4 : 3e-3) * (maxAbs(across) + step) + 1e3 * context_.tolerance)
        return scaledBy(0.5 / step, across);
    }
    throw RunError(
        "The motion does not change smoothly with its start, so it has no multipliers: an impact or an event "
        "grazes, two come at one instant, or it is too unstable over one period. Change a param a little.");
  }

  [[nodiscard]] bool isFree(int j) const { return std::find(free_.begin(), free_.end(), places_[j]) != free_.end(); }

  /// The motions of the free coordinates that change nothing, such as a wheel's turn or a walker's shift. They are
  /// divided out.
  void findSymmetries() {
    std::vector<int> free;
    for (int j = 0; j < count(places_); ++j) {
      if (isFree(j)) free.push_back(j);
    }
    Matrix effects;
    effects.reshape(count(places_), count(free));
    for (int k = 0; k < count(free); ++k) {
      for (int i = 0; i < count(places_); ++i) effects[i][k] = columns_[free[k]][i] - (i == free[k] ? 1 : 0);
    }
    const RankRevealingLu lu(effects, 0, std::max(1e-6, 100 * std::pow(context_.tolerance, 2.0 / 3)));
    for (const int column : lu.freeColumns()) {
      const Numbers null = lu.nullVector(column);
      Numbers& direction = symmetries_.emplace_back(free[column], Numbers(places_.size())).second;
      for (int k = 0; k < count(free); ++k) direction[free[k]] = std::abs(null[k]) > 1e-6 ? null[k] : 0;
    }
    for (int j = 0; j < count(places_); ++j) {
      if (std::none_of(symmetries_.begin(), symmetries_.end(),
                       [&](const auto& symmetry) { return symmetry.first == j; }))
        kept_.push_back(j);
    }
  }

  [[nodiscard]] Numbers quotient(Numbers whole) const {
    for (const auto& [pivot, direction] : symmetries_) addScaled(whole, -whole[pivot], direction);
    Numbers parts;
    for (const int j : kept_) parts.push_back(whole[j]);
    return parts;
  }

  /// A free coordinate that the forces do depend on is an angle: it comes back but for whole turns, or for the
  /// section's pitch.
  [[nodiscard]] Numbers missOf() const {
    Numbers whole = image_;
    for (int j = 0; j < count(places_); ++j) whole[j] -= x_[places_[j]] / memory_.scales[places_[j]];
    Numbers miss = quotient(whole);
    for (int i = 0; i < count(kept_); ++i) {
      if (!isFree(kept_[i])) continue;
      const int place = places_[kept_[i]];
      const double change = miss[i] * memory_.scales[place];
      const double byTurns = std::remainder(change, 2 * kPi);
      const double byPitch = change - memory_.advances[place];
      miss[i] = (std::abs(byPitch) < std::abs(byTurns) ? byPitch : byTurns) / memory_.scales[place];
    }
    return miss;
  }

  [[nodiscard]] Numbers changeOf(const Numbers& parts) const {
    Numbers change(x_.size());
    for (int i = 0; i < count(kept_); ++i) {
      const int place = places_[kept_[i]];
      if (place == stateSize_) change[place] = parts[i] * memory_.scales[place];
      if (place < stateSize_)
        addScaled(Values(change).first(stateSize_), parts[i] * memory_.scales[place], chart_.tangent(kept_[i]));
    }
    return change;
  }

  StudyContext& context_;
  Journal& journal_;
  ReturnMap& map_;
  OrbitMemory memory_;
  int stateSize_;
  const std::vector<int>& free_;
  const StateChart& chart_;
  std::vector<int> places_;  ///< in x, of each unknown here
  Numbers x_;
  Numbers image_;
  std::vector<Numbers> columns_;
  std::vector<std::pair<int, Numbers>> symmetries_;  ///< each with the unknown that it leaves as it is
  std::vector<int> kept_;
};

}  // namespace

NewtonStep shoot(StudyContext& context, ReturnMap& map, const Iterate& at, const std::array<ReturnMap*, 2>& beside,
                 double paramStep) {
  return Shot(context, map, at).solve(at, beside, paramStep);
}

}  // namespace pendula
