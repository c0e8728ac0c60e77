#include "studies/sparse_modes.hpp"

#include <algorithm>
#include <memory>

#include "studies/arnoldi.hpp"
#include "studies/pencil.hpp"

namespace pendula {
namespace {

/// The operator whose eigenvalues are 1/(σ − λ), on (δq, δz, δq'); without damping, 1/(σ − λ²) on δq alone. Its vectors
/// are weighted so that their length is about the root of an energy.
class ShiftInvert {
 public:
  ShiftInvert(const Linearisation& system, double shift, double frequency, Work& work)
      : system_(system),
        isUndamped_(system.isUndamped()),
        shift_(shift),
        pencil_(system, work),
        arnoldi(
            pencil_.motionSize() + (isUndamped_ ? 0 : system.coordinateCount()),
            [this](const Numbers& x) { return apply(x); }, work) {
    if (!(isUndamped_ ? pencil_.factor(0, shift) : pencil_.factor(shift)))
      throw RunError("The linearised equations are singular.");
    double usual = system.inertias.empty() ? 1 : 0;
    for (int i = 0; i < system.coordinateCount(); ++i) {
      weights_.push_back(frequency * std::sqrt(system.inertias[i]));
      usual += weights_[i] * system.scales[i] / system.coordinateCount();
    }
    for (const int place : system.variables) weights_.push_back(usual / system.scales[place]);
    for (int i = 0; i < system.coordinateCount() && !isUndamped_; ++i) weights_.push_back(weights_[i] / frequency);
  }

  /// λ, or λ² without damping.
  [[nodiscard]] Complex eigenvalueOf(const Arnoldi::RitzPair& pair) const {
    return shift_ - std::conj(pair.value) / std::norm(pair.value);
  }

  void addModes(std::vector<Eigenmode>& modes, const Arnoldi::RitzPair& pair, bool withShapes) const {
    const Complex value = eigenvalueOf(pair);
    if (!isUndamped_ && value.imag() < 0) return;
    std::vector<Complex> shape;
    if (withShapes) {
      shape = arnoldi.vectorOf(pair);
      for (int i = 0; i < count(shape); ++i) shape[i] /= weights_[i];
      shape = pencil_.stateOf(shape, value);
    }
    if (isUndamped_) return addModesOfSquare(modes, value, shape, system_);
    modes.push_back({value, std::move(shape)});
  }

 private:
  /// With the equations as (L₀ + λ·L₁)·x = 0, this is (L₀ + σ·L₁)⁻¹·L₁·x, with the rates eliminated.
  [[nodiscard]] Numbers apply(Numbers x) const {
    const int size = system_.coordinateCount();
    const int motions = pencil_.motionSize();
    for (int i = 0; i < count(x); ++i) x[i] /= weights_[i];
    Numbers right(pencil_.size());
    addProduct(right, system_.mass, isUndamped_ ? x : sumOf(Numbers(x.begin() + motions, x.end()), shift_, x));
    if (!isUndamped_) {
      const auto byRate = [&](int place, double value) {
        return place >= size && place < 2 * size ? value * x[place - size] : 0;
      };
      std::copy(x.begin() + size, x.begin() + motions, right.begin() + size);
      for (const Triplet& entry : system_.forces) right[entry.row] -= byRate(entry.column, entry.value);
      for (const Triplet& entry : system_.rates) {
        if (pencil_.unknownOf(entry.row) >= 0) right[pencil_.unknownOf(entry.row)] -= byRate(entry.column, entry.value);
      }
      for (int row = 0; row < count(system_.restraints); ++row) {
        for (const Row::Entry& term : system_.restraints[row].change)
          right[motions + row] += byRate(term.coordinate, term.value);
      }
    }
    Numbers result = pencil_.solve(right);
    result.resize(x.size());
    for (int i = motions; i < count(x); ++i) result[i] = shift_ * result[i - motions] - x[i - motions];
    for (int i = 0; i < count(x); ++i) result[i] *= weights_[i];
    return result;
  }

  const Linearisation& system_;
  bool isUndamped_;
  double shift_;
  Pencil pencil_;
  Numbers weights_;

 public:
  Arnoldi arnoldi;
};

/// About the lowest ω that is not free, by inverse iteration.
double lowestFrequency(const Linearisation& system, Work& work) {
  Pencil pencil(system, work);
  if (!pencil.factor(0, system.noise)) throw RunError("The linearised equations are singular.");
  Numbers x = irregular(pencil.size(), 5);
  double growth = 0;
  const auto sizeOf = [&](const Numbers& v) { return lengthOf(ConstValues(v).first(pencil.motionSize())); };
  for (int round = 0; round < 4; ++round) {
    for (int pass = 0; pass < 2; ++pass) addScaled(x, -1, pencil.freePart(x));
    if (sizeOf(x) == 0) break;
    Numbers force(pencil.size());
    addProduct(force, system.mass, x);
    for (int i = system.coordinateCount(); i < pencil.motionSize(); ++i) force[i] = x[i];
    const double before = sizeOf(x);
    x = pencil.solve(force);
    addScaled(x, -1, pencil.freePart(x));
    growth = sizeOf(x) / before;
    x = scaledBy(growth > 0 ? 1 / sizeOf(x) : 0, x);
  }
  const double highest = system.noise / kEpsilon;
  return std::sqrt(system.inertias.empty() && growth > 0 ? 1 / square(growth)
                                                         : std::clamp(1 / growth, 100 * system.noise, highest));
}

struct SparseSearch {
  std::unique_ptr<ShiftInvert> shifted;
  double shift = 0;
  int nextLook = 0;
  int restarts = 0;
  std::vector<Eigenmode> modes;
};

}  // namespace

std::vector<Eigenmode> lowestSparseModes(Journal& journal, const Linearisation& system, int wanted, bool hasFreeMotions,
                                         bool withShapes) {
  const bool isUndamped = system.isUndamped();
  const double frequency = journal.once([&] { return lowestFrequency(system, journal.work); });
  const int pairSize = isUndamped ? 1 : 2;
  const auto begin = [&](SparseSearch& search, double shift) {
    search.shifted = std::make_unique<ShiftInvert>(system, search.shift = shift, frequency, journal.work);
    search.nextLook = 2 * pairSize * wanted + 20;
    search.shifted->arnoldi.widen();
    search.shifted->arnoldi.widen();
  };
  // A shift of an odd size meets no eigenvalue. Free motions need a larger one, or they would drown the others.
  SparseSearch& search = journal.once([] { return SparseSearch(); });
  journal.perform(
      [&] { begin(search, (hasFreeMotions ? 0.371 : 0.00371) * (isUndamped ? square(frequency) : frequency)); });
  journal.repeat([&] {
    Arnoldi& arnoldi = search.shifted->arnoldi;
    const bool goesOn = arnoldi.extend();
    if (goesOn && arnoldi.steps() < search.nextLook) return true;
    search.nextLook = arnoldi.steps() + arnoldi.steps() / 3;

    // Those up to the first that has not converged are all that there are within its distance of the shift.
    const std::vector<Arnoldi::RitzPair> pairs = arnoldi.ritzPairs();
    const double floor = !hasFreeMotions ? -1 : isUndamped ? 4 * system.noise : 2 * std::sqrt(system.noise);
    const auto isFree = [&](const Arnoldi::RitzPair& pair) {
      return std::abs(search.shifted->eigenvalueOf(pair)) <= floor;
    };
    const auto isGenuine = [&](const Arnoldi::RitzPair& pair) {
      return std::abs(pair.value) > (isUndamped ? 1e-13 : 1e-7) * std::abs(pairs[0].value);
    };
    int converged = 0;
    while (converged < count(pairs) && isGenuine(pairs[converged]) && pairs[converged].residual < 1e-11) ++converged;
    const bool isWhole = converged == count(pairs) || !isGenuine(pairs[converged]);
    const double radius = isWhole ? kInfinity : 1 / std::abs(pairs[converged].value) - std::max(search.shift, 0.0);
    search.modes.clear();
    int copies = 0;
    bool mayHaveMore = false;
    int last = 0;
    for (; last < converged; ++last) {
      const Arnoldi::RitzPair& pair = pairs[last];
      const double size = std::abs(search.shifted->eigenvalueOf(pair) - std::min(search.shift, 0.0));
      if (isFree(pair) || size > radius) continue;
      const bool isCopy = last > 0 && std::abs(pair.value) > (1 - 1e-9) * std::abs(pairs[last - 1].value);
      copies = isCopy ? copies + 1 : 1;
      search.shifted->addModes(search.modes, pair, false);
      mayHaveMore = mayHaveMore || (copies >= (pair.value.imag() != 0 ? pairSize : 1) * arnoldi.width() &&
                                    count(search.modes) < wanted);
    }
    if (mayHaveMore || (isWhole && count(search.modes) < wanted)) {
      bool isWider = false;
      for (int more = arnoldi.width(); more > 0; --more) isWider = arnoldi.widen() || isWider;
      if (isWider) return true;
    }
    if (isWhole || count(search.modes) >= wanted) {
      search.modes.clear();
      for (int i = 0; i < converged; ++i) {
        if (!isFree(pairs[i])) search.shifted->addModes(search.modes, pairs[i], withShapes);
      }
      return false;
    }
    if (arnoldi.steps() < 100 + 5 * pairSize * wanted) return true;
    // Frequencies in a tight band, as on an elastic bed, come apart when the shift moves to just below the band.
    const double lowest = -search.shifted->eigenvalueOf(pairs[0]).real();
    const double spread = -search.shifted->eigenvalueOf(pairs[wanted + 5]).real() - lowest;
    if (isUndamped && !hasFreeMotions && spread > 0 && spread < lowest && ++search.restarts < 6) {
      begin(search, spread - lowest);
    } else if (arnoldi.steps() > 400 + 10 * pairSize * wanted) {
      throw RunError(
          "The lowest modes lie too close together to converge. Ask for fewer with `count`, or take out the damping.");
    }
    return true;
  });
  return search.modes;
}

/// Every mode that does not grow is further from a real shift σ > 0 than σ, so one that does stands out at a shift near
/// it.
bool hasFastGrowth(Journal& journal, const Linearisation& system) {
  constexpr int kSteps = 30;
  const double lowest = journal.once([&] { return lowestFrequency(system, journal.work); });
  for (double speed = 1.371 * lowest; square(speed) < 10 * system.noise / kEpsilon; speed *= 6) {
    const bool grows = journal.once([&] {
      ShiftInvert& shifted = *journal.once([&] {
        return std::make_unique<ShiftInvert>(system, system.isUndamped() ? square(speed) : speed, speed, journal.work);
      });
      journal.perform([&] { shifted.arnoldi.widen(); });
      journal.repeat([&] { return shifted.arnoldi.extend() && shifted.arnoldi.steps() < kSteps; });
      std::vector<Eigenmode> modes;
      for (const Arnoldi::RitzPair& pair : shifted.arnoldi.ritzPairs()) {
        const double size = std::abs(shifted.eigenvalueOf(pair)) / (system.isUndamped() ? square(speed) : speed);
        if (pair.residual < 1e-4 && size > 0.01 && size < 100) shifted.addModes(modes, pair, false);
      }
      return std::any_of(modes.begin(), modes.end(), [&](const Eigenmode& mode) {
        return mode.value.real() > 0.05 * std::max(speed, std::abs(mode.value));
      });
    });
    if (grows) return true;
  }
  return false;
}

}  // namespace pendula
