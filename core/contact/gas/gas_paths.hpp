#pragma once

#include <span>
#include <vector>

#include "contact/gas/disc_gas.hpp"
#include "contact/rigid/series.hpp"
#include "integrate/dense_output.hpp"

namespace pendula {

/// A stretch of the motion of one disc in flight, or of a cluster of discs that touch softly. Times are elapsed ones.
struct GasPiece {
  static constexpr int kPerDisc = 6;

  double start = 0;
  double end = 0;
  double nextSize = 0;  ///< for the Runge–Kutta step that goes on from it
  std::vector<int> discs;
  std::vector<int> pairs;  ///< those that touch
  /// Each disc's x, y, angle and their rates. A cluster then has the energy that it dissipates, and each pair's
  /// impulse.
  DenseOutput path;

  [[nodiscard]] int dissipatedIndex() const { return kPerDisc * count(discs); }
  [[nodiscard]] double valueAt(int component, double time) const {
    return polynomialAt(path[component], std::min(time, end) - start);
  }
  [[nodiscard]] DiscMotion motionAt(int slot, double time) const;
};

/// The motion of a gas through one step, as pieces. A disc is brought up to date only when something happens to it.
class GasPaths {
 public:
  GasPaths(const Model& model, const DiscGas& gas) : model_(model), gas_(gas), latest_(gas.discs) {}

  /// Begins a step from y, with every disc in flight.
  void start(ConstValues y);
  /// Ends the latest pieces of these discs at `time`, and gives them a new one, whose path the caller has to write.
  GasPiece& add(std::span<const int> discs, double time);
  /// From `time` on, the disc flies.
  void addFlight(int disc, double time, const DiscMotion& motion);

  /// The number of an item's latest piece; −1 if it is fixed.
  [[nodiscard]] int latestOf(int item) const { return item < gas_.discs ? latest_[item].piece : -1; }
  [[nodiscard]] std::span<const GasPiece> pieces() const { return {pieces_.data(), used_}; }
  /// At a time within the item's latest piece.
  [[nodiscard]] DiscMotion motionOf(int item, double time) const;
  /// Its centre's x (0) or y (1) from such a time on, for this length of time.
  [[nodiscard]] Series trackOf(int item, int component, double time, double length) const;
  /// Writes the positions and rates at any time of the step, and adds what the clusters have dissipated by then.
  void write(double time, Values y) const;

 private:
  struct Place {
    int piece = -1;
    int slot = 0;
  };

  const Model& model_;
  const DiscGas& gas_;
  std::vector<GasPiece> pieces_;  ///< in the order of their starts; those past `used_` keep their storage
  std::size_t used_ = 0;
  std::vector<Place> latest_;  ///< by disc
};

}  // namespace pendula
