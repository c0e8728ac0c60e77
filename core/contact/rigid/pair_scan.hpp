#pragma once

#include "contact/rigid/series.hpp"
#include "contact/rigid/stage.hpp"

namespace pendula {

/// Finds when two straight or round outlines come to touch within the stage's slab. Every gap between two features is
/// a polynomial in time there, so its roots can be isolated: no touch is missed, however brief.
class PairScan {
 public:
  explicit PairScan(Stage& stage) : stage_(stage) {}

  /// Starts the scan of a step.
  void begin(const State& state) { woken_.assign(state.rigid.shadows.size(), kInfinity); }

  /// False if the bodies are sure to stay apart through the slab. It is quick, and takes outlines of any kind.
  bool mayTouch(const Candidate& candidate, double length);

  struct Result {
    std::optional<double> closing;  ///< as a fraction of the slab
    bool coarse = false;            ///< the slab is too long to tell
  };
  /// Searches the fraction `limit` of a slab of this `length`, which starts `from` into the step.
  Result search(const State& state, const Candidate& candidate, double from, double length, double limit);

 private:
  using Track = std::array<Series, 2>;
  /// One body's corners against the other's features, in the frame of the latter.
  struct View {
    bool ownerIsFirst = true;
    const Facets* owner = nullptr;
    const Facets* visitor = nullptr;
    Track turn;    ///< cosine and sine of the visitor's angle
    Track centre;  ///< of the visitor
    Vec2 offset;   ///< that centre in the visitor's frame
  };

  View viewOf(const PlacedPair& pair, bool ownerIsFirst);
  void searchView(const View& view);
  void searchEdge(const View& view, const Track& track, int corner, int edge);
  void searchRound(SiteId id, const Track& track, Vec2 centre, double radius, double sign);
  void searchParticles(const Track& track);
  void searchEnds(const View& view, const Track& track, const Facets::Corner& own, const Facets::Corner& other);
  /// Empty for a site that needs no watching.
  std::optional<Closing> closingOf(SiteId id, const Series& gap, bool oneSided);
  void searchGap(const Series& gap, const Closing& closing, const std::function<bool(double)>& counts);

  Stage& stage_;
  Candidate candidate_;
  std::span<const Contact> known_;
  std::span<const Shadow> shadows_;
  std::span<double> wakeTimes_;  ///< those of woken_ for shadows_
  std::vector<double> woken_;    ///< by shadow: the time by which its gap has opened
  Margins margins_;
  double from_ = 0;
  double length_ = 0;
  double limit_ = 1;
  Result result_;
};

}  // namespace pendula
