#pragma once

#include <optional>
#include <span>

#include "contact/rigid/rigid_context.hpp"
#include "contact/rigid/series.hpp"

namespace pendula {

/// Finds the time of impact of a pair's vertices on its straight faces, discs and hollow circles, within the context's
/// swept interval. Each such gap is a polynomial in time there, so its roots can be isolated: no touch is missed.
class PairScan {
 public:
  explicit PairScan(RigidContext& context) : context_(context) {}

  /// False if the bodies are sure to stay apart through the interval. It is quick, and takes outlines of any kind.
  bool mayTouch(const CandidatePair& candidate, double length);

  struct Result {
    std::optional<double> closing;  ///< as a fraction of the interval
    bool coarse = false;            ///< the interval is too long to tell
  };
  /// Searches the fraction `limit` of an interval of this `length`, which starts `from` into the step.
  Result search(const State& state, const CandidatePair& candidate, double from, double length, double limit);

 private:
  using Track = std::array<Series, 2>;
  /// The vertices of one body, the visitor, against the features of the other, in the frame of that owner.
  struct View {
    bool ownerIsFirst = true;
    const Boundary* owner = nullptr;
    const Boundary* visitor = nullptr;
    Track turn;    ///< cosine and sine of the visitor's angle
    Track centre;  ///< of the visitor
    Vec2 offset;   ///< that centre in the visitor's frame
  };

  View viewOf(const Boundary& first, const Boundary& second, bool ownerIsFirst);
  void searchView(const View& view);
  void searchSegment(const View& view, const Track& track, int vertex, int face);
  void searchRound(const FeaturePair& id, const Track& track, Vec2 centre, double radius, double sign);
  void searchParticles(const Track& track);
  void searchEnds(const View& view, const Track& track, int ownersEnd, int visitorsEnd);
  [[nodiscard]] FeaturePair idOf(const View& view, FeaturePairKind kind, int owners, int visitors) const;
  [[nodiscard]] const Contact* knownAs(const FeaturePair& id) const;
  /// `isOneSided` if a negative gap is always an overlap.
  void searchGap(const FeaturePair& id, const Series& gap, bool isOneSided, const std::function<bool(double)>& counts);
  void findClosing(const Series& gap, const Closing& closing, const std::function<bool(double)>& counts);

  RigidContext& context_;
  CandidatePair candidate_;
  std::span<const Contact> known_;
  GraphWindow window_;
  Margins margins_;
  double from_ = 0;
  double length_ = 0;
  double limit_ = 1;
  Result result_;
};

}  // namespace pendula
