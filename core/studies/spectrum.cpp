#include "studies/spectrum.hpp"

#include <algorithm>

#include "base/short_sort.hpp"
#include "studies/pencil.hpp"
#include "studies/sparse_modes.hpp"
#include "studies/state_space.hpp"

namespace pendula {
namespace {

/// Up to this size of the state, the dense QR algorithm takes a fraction of a second, and finds every eigenvalue.
constexpr int kLargestDense = 280;

bool isSmall(const Linearisation& system) {
  return 2 * system.coordinateCount() + count(system.variables) <= kLargestDense;
}

std::vector<Eigenmode> denseModes(const Linearisation& system, bool withShapes, Work& work) {
  const StateSpace space(system, {}, work);
  // Without damping A is [0 I; W 0], and the eigenvalues λ² of W cost an eighth, and are exactly real where they should
  // be.
  const bool isUndamped = system.isUndamped();
  const int size = isUndamped ? space.positionCount : count(space.states);
  Matrix matrix;
  matrix.reshape(size, size);
  for (int i = 0; i < size; ++i) std::copy_n(space.a[isUndamped ? size + i : i], size, matrix[i]);
  const EigenPairs pairs = eigenPairsOf(matrix, withShapes);
  work += 10 * std::int64_t{size} * size * size;
  std::vector<Eigenmode> modes;
  for (int k = 0; k < size; ++k) {
    std::vector<Complex> shape(withShapes ? system.y.size() : 0);
    for (int j = 0; j < size && withShapes; ++j) {
      for (int i = 0; i < count(shape); ++i) shape[i] += space.basis[j][i] * pairs.vectors[k][j];
    }
    if (isUndamped) {
      addModesOfSquare(modes, pairs.values[k], shape, system);
    } else if (pairs.values[k].imag() >= 0) {
      modes.push_back({pairs.values[k], std::move(shape)});
    }
  }
  return modes;
}

/// Round-off of the noise in ω² moves λ by noise/2|λ|.
void dropRoundOff(std::vector<Eigenmode>& modes, const Linearisation& system, bool hasFreeMotions) {
  const double root = std::sqrt(system.noise);
  double fastest = 0;
  for (const Eigenmode& mode : modes) fastest = std::max(fastest, std::abs(mode.value));
  std::vector<Eigenmode> kept;
  for (Eigenmode& mode : modes) {
    const double size = std::abs(mode.value);
    if (hasFreeMotions && size <= 2 * root) continue;
    const double error = 1e-11 * size + 100 * kEpsilon * fastest + system.noise / (size + root);
    if (mode.value.imag() != 0 && std::abs(mode.value.real()) <= error) mode.value.real(0);
    // Round-off splits a double real eigenvalue, as of critical damping, into a pair by the root of its own size.
    if (mode.value.imag() > 0 && mode.value.imag() < 1e-7 * size) {
      mode.value.imag(0);
      kept.push_back(mode);
    }
    kept.push_back(std::move(mode));
  }
  modes = std::move(kept);
}

}  // namespace

void addModesOfSquare(std::vector<Eigenmode>& modes, Complex squared, const std::vector<Complex>& positions,
                      const Linearisation& system) {
  const auto add = [&](Complex value, std::vector<Complex> shape) {
    for (int i = 0; i < system.coordinateCount() && !shape.empty(); ++i)
      shape[system.coordinateCount() + i] = value * shape[i];
    modes.push_back({value, std::move(shape)});
  };
  std::vector<Complex> shape = positions;
  // Round-off can make a complex pair of a repeated eigenvalue. The two parts of its vector are then the two shapes.
  if (std::abs(squared.imag()) <= 1e-10 * std::abs(squared) + system.noise) {
    for (Complex& part : shape) part = squared.imag() < 0 ? part.imag() : part.real();
    if (squared.real() <= 0) return add({0, std::sqrt(-squared.real())}, shape);
    add(std::sqrt(squared.real()), shape);
    return add(-std::sqrt(squared.real()), shape);
  }
  const Complex root = std::sqrt(squared);
  add(root.imag() < 0 ? -root : root, shape);
}

std::vector<Eigenmode> freeMotionsOf(const Linearisation& system, int most, Work& work) {
  Pencil pencil(system, work);
  if (!pencil.factor(0, system.noise)) throw RunError("The linearised equations are singular.");
  std::vector<Numbers> found;
  std::vector<Eigenmode> modes;
  Numbers scales(pencil.motionSize());
  for (int place = 0; place < count(system.y); ++place) {
    if (pencil.unknownOf(place) >= 0) scales[pencil.unknownOf(place)] = system.scales[place];
  }
  while (count(found) < std::min(most, pencil.motionSize())) {
    Numbers x = irregular(pencil.motionSize(), 10 + count(found));
    double kept = 0;
    for (int round = 0; round < 8 && (round < 2 || kept > 1e-9); ++round) {
      for (int i = 0; i < count(x); ++i) x[i] *= scales[i];
      x = pencil.solve(pencil.shiftForce(x));
      x.resize(scales.size());
      for (int i = 0; i < count(x); ++i) x[i] /= scales[i];
      for (int pass = 0; pass < 2; ++pass) {
        for (const Numbers& other : found) addScaled(x, -innerProduct(other, x), other);
      }
      kept = lengthOf(x);
      x = scaledBy(kept > 0 ? 1 / kept : 0, x);
    }
    if (!(kept > 0.5)) break;
    found.push_back(x);
    for (int i = 0; i < count(x); ++i) x[i] *= scales[i];
    modes.push_back({0, pencil.stateOf({x.begin(), x.end()}, 0)});
  }
  return modes;
}

const std::vector<Eigenmode>& modesOf(Journal& journal, const Linearisation& system, int wanted, bool withShapes) {
  return journal.once([&] {
    std::vector<Eigenmode> modes = journal.once([&] { return freeMotionsOf(system, wanted, journal.work); });
    if (count(modes) == wanted && !isSmall(system)) return modes;
    std::vector<Eigenmode> others =
        isSmall(system) ? denseModes(system, withShapes, journal.work)
                        : lowestSparseModes(journal, system, wanted - count(modes), !modes.empty(), withShapes);
    dropRoundOff(others, system, !modes.empty());
    sortCompactly(others, [](const Eigenmode& mode) { return std::abs(mode.value); });
    for (Eigenmode& mode : others) modes.push_back(std::move(mode));
    return modes;
  });
}

Stability stabilityOfRest(Journal& journal, const Linearisation& system) {
  constexpr int kModesWatched = 10;
  Stability stability;
  stability.pairMargin = kInfinity;
  for (const Eigenmode& mode : modesOf(journal, system, isSmall(system) ? 1 : kModesWatched, false)) {
    const bool isPair = mode.value.imag() > 0;
    if (mode.value != 0.0) stability.pairMargin = std::min(stability.pairMargin, std::abs(mode.value.real()));
    if (!(mode.value.real() > 0)) continue;
    stability.growing += isPair ? 2 : 1;
    stability.oscillating += isPair ? 2 : 0;
  }
  stability.stable = stability.growing == 0 && (isSmall(system) || !hasFastGrowth(journal, system));
  return stability;
}

}  // namespace pendula
