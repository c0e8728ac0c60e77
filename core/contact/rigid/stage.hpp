#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "contact/contact_law.hpp"
#include "contact/slab.hpp"
#include "dynamics/gap_rows.hpp"
#include "geometry/site_finder.hpp"

namespace pendula {

/// The lengths below which the rigid law does not look, at one place. A speed has the same ones, per second.
struct Margins {
  double exact = 0;   ///< a gap this small touches
  double slack = 0;   ///< a contact that touches may drift this far; it grows with the method's error
  double zone = 0;    ///< corners this close meet
  double height = 0;  ///< a rebound that stays below this is none
};

/// Two bodies in the world, each with the side of its hollow outline on which the other belongs.
struct PlacedPair {
  Placed first;
  Placed second;
  BodyMotion firstMotion;
  BodyMotion secondMotion;
};

/// What all parts of the rigid law share. Nothing in it changes the course of a run.
class Stage {
 public:
  explicit Stage(ContactContext context);

  /// Sets the margins for the step from `state`.
  void adopt(const State& state);

  [[nodiscard]] PlacedPair place(int first, int second, const BodyMotion& firstMotion, const BodyMotion& secondMotion);
  [[nodiscard]] PlacedPair place(int first, int second, ConstValues y);
  [[nodiscard]] PlacedPair place(int first, int second, const Path& path, double elapsed);

  /// For a gap that changes by `unit` per unit of the coordinates, and is made of terms of size `terms`.
  [[nodiscard]] Margins marginsFor(double unit, double terms) const;
  [[nodiscard]] Margins marginsFor(const PlacedPair& pair) const;
  /// How much wider than usual the margins on forces and slips are, because the law has been ending steps without
  /// getting on.
  [[nodiscard]] double leniency() const { return leniency_; }

  /// Whether impacts have been coming at more than 10,000 a second.
  [[nodiscard]] bool isChattering() const { return chattering_; }

  void accelerateFreely(const State& state) const { context.accelerateFreely(state, state.time, state.y); }
  /// Such as "`ball` and `floor`", for a message.
  [[nodiscard]] std::string nameOf(const Contact& contact) const;

  ContactContext context;
  const Model& model;
  Dynamics& dynamics;
  Meter& meter;
  std::vector<int> gaps;  ///< those of Model::gaps that are rigid
  GapRows gapRows;
  SiteFinder finder;
  Slab slab;
  /// Where the latest scan saw two ends of walls pass into each other along one line, which no site prevents.
  struct {
    double elapsed = kInfinity;
    int first = -1;
    int second = -1;
  } passing;

 private:
  int sideOf(int wall, int other);

  std::unordered_map<std::int64_t, int> sides_;
  double exact_ = 0;
  double slack_ = 0;
  double height_ = 0;
  double leniency_ = 1;
  bool chattering_ = false;
};

/// The size of the smaller outline that has one; 1 for a particle against a line or a graph.
double sizeOfPair(const Outline& a, const Outline& b);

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
