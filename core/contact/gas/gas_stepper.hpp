#pragma once

#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include "contact/contact_law.hpp"
#include "contact/gas/cluster_stepper.hpp"
#include "geometry/broad_phase.hpp"

namespace pendula {

/// Takes a gas of discs through many impacts or touches in one step, at a cost for each that does not grow with the
/// number of discs. It is event-driven molecular dynamics (Alder and Wainwright 1959; Lubachevsky 1991): a queue holds
/// the predicted contacts of neighbours, and each changes the paths and the predictions of its own discs alone.
///
/// The step ends when a disc has moved so far that it could have new neighbours. It also ends at anything but a plain
/// contact, such as a tie or a bounce that is dying out, and leaves that to the general law.
class GasStepper {
 public:
  /// An impact or a touch-down within the step.
  struct TimedHit : Hit {
    double elapsed = 0;
  };

  GasStepper(const Model& model, DiscGas gas, Meter& meter);

  /// The length of the step from `state`; empty if the general law had better take this one.
  std::optional<double> step(const State& state);
  [[nodiscard]] std::span<const TimedHit> hits() const { return hits_; }
  /// Moves a copy of the step's start on to an elapsed time. What happens at that very time has happened.
  void advance(State& state, double elapsed) const;

 private:
  enum class Kind { Contact, PieceEnd, Handover };
  /// It holds for as long as the two items stay on these pieces.
  struct Prediction {
    double time = 0;
    Kind kind = Kind::Contact;
    int pair = -1;
    IndexPair items;
    IndexPair pieces;
    bool operator>(const Prediction& other) const {
      return std::tie(time, kind, pair, items, pieces) >
             std::tie(other.time, other.kind, other.pair, other.items, other.pieces);
    }
  };
  /// An impact, an onset or a release.
  struct Change {
    double time = 0;
    int pair = 0;
    double loss = 0;
    int hit = -1;  ///< in hits_
  };

  [[nodiscard]] bool isWorthTrying(const State& state) const;
  [[nodiscard]] double horizon() const;
  void listPairs(const State& state);
  [[nodiscard]] std::span<const int> pairsOf(int disc) const;
  [[nodiscard]] DiscContact contactOf(GasPair pair) const;
  [[nodiscard]] SoftPair bodiesOf(int pair) const;
  [[nodiscard]] double releaseGap(GasPair pair) const;

  void expect(double time, Kind kind, int pair, IndexPair items);
  void predictPair(int index);
  void predictPieces(int from);
  bool handle(const Prediction& prediction);
  [[nodiscard]] bool hasTie(int pair) const;
  bool collide(int index);
  bool toggleTouch(int index);
  bool continueClusters(std::span<const int> items, double size);
  void advanceTouches(State& state, double elapsed) const;

  const Model& model_;
  DiscGas gas_;
  Meter& meter_;
  GasPaths paths_;
  ClusterStepper clusters_;
  BroadPhase broadPhase_;
  std::vector<Box> boxes_;
  std::vector<GasPair> pairs_;
  std::vector<int> firstOfDisc_;  ///< in pairsByDisc_
  std::vector<int> pairsByDisc_;

  const State* start_ = nullptr;  ///< during step()
  double now_ = 0;
  double horizon_ = 0;
  std::vector<Vec2> listedAt_;  ///< by disc
  std::priority_queue<Prediction, std::vector<Prediction>, std::greater<>> queue_;
  std::vector<char> touchedAtStart_;  ///< by pair
  std::vector<char> touches_;
  std::vector<Change> changes_;
  std::vector<TimedHit> hits_;
  int discPieces_ = 0;  ///< each piece counts once for each of its discs
  std::vector<int> seeds_;
  std::vector<int> cluster_;
  std::vector<int> clusterPairs_;
  std::vector<char> inCluster_;  ///< by disc; 0 between calls
};

}  // namespace pendula
