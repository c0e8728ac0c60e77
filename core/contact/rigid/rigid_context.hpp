#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "base/failure.hpp"
#include "contact/contact_law.hpp"
#include "contact/rigid/closing.hpp"
#include "contact/swept_bounds.hpp"
#include "dynamics/gap_rows.hpp"
#include "geometry/manifold.hpp"

namespace pendula {

/// Two bodies in the world, each with the side of its hollow outline on which the other belongs.
struct PlacedPair {
  Placed first;
  Placed second;
  BodyMotion firstMotion;
  BodyMotion secondMotion;

  /// Of the second body's material point against the first's.
  [[nodiscard]] Vec2 velocityAt(const ClosestPoints& closest) const {
    return secondMotion.velocityAt(closest.second) - firstMotion.velocityAt(closest.first);
  }
};

/// What all parts of the rigid law share. Nothing in it changes the course of a run.
class RigidContext : public ContactContext {
 public:
  explicit RigidContext(ContactContext context);

  /// Sets the margins for the step from `state`.
  void adopt(const State& state);

  [[nodiscard]] PlacedPair place(int first, int second, const BodyMotion& firstMotion, const BodyMotion& secondMotion);
  [[nodiscard]] PlacedPair place(int first, int second, ConstValues y);
  [[nodiscard]] PlacedPair place(int first, int second, const DenseOutput& path, double elapsed);
  /// At the start of the interval that `swept` covers.
  [[nodiscard]] PlacedPair placeAtStart(const CandidatePair& candidate);

  /// For a gap that changes by `unit` per unit of the coordinates, and is made of terms of size `terms`.
  [[nodiscard]] Margins marginsFor(double unit, double terms) const;
  [[nodiscard]] Margins marginsFor(const PlacedPair& pair) const;
  /// Whether impacts have been coming at more than 10,000 a second.
  [[nodiscard]] bool isChattering() const { return chattering_; }

  void accelerateFreelyAt(const State& state) const { accelerateFreely(state, state.time, state.y); }
  /// Such as "`ball` and `floor`", for a message.
  [[nodiscard]] std::string nameOf(const Contact& contact) const;
  [[nodiscard]] RunError jamOf(const Contact& contact) const {
    return RunError(nameOf(contact) + " cannot be kept apart: there is no room to give way.");
  }

  std::vector<int> gaps;  ///< those of Model::gaps that are rigid
  GapRows gapRows;
  ManifoldBuilder manifolds;
  SweptBounds swept;

 private:
  int sideOf(int wall, int other);

  std::unordered_map<std::int64_t, int> sides_;
  double exact_ = 0;
  double slack_ = 0;
  double height_ = 0;

  bool chattering_ = false;
};

/// The entries for one pair of bodies, in a list that is ordered by pair.
template <class Entry>
std::span<const Entry> entriesOf(const std::vector<Entry>& list, int first, int second) {
  const auto from = std::partition_point(list.begin(), list.end(), [&](const Entry& entry) {
    return std::pair(entry.first, entry.second) < std::pair(first, second);
  });
  auto to = from;
  while (to != list.end() && to->first == first && to->second == second) ++to;
  return std::span<const Entry>(list).subspan(from - list.begin(), to - from);
}

}  // namespace pendula
