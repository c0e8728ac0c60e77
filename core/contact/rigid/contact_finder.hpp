#pragma once

#include "contact/rigid/contact_set.hpp"

namespace pendula {

/// Finds what touches in a state, and carries over what the state knows of each contact.
class ContactFinder {
 public:
  ContactFinder(Stage& stage, ContactSet& set) : stage_(stage), set_(set) {}

  /// Replaces the set's contacts, which must be those of the state, moved to its positions, and the state's shadows.
  /// `atStart` takes a point that moves off a thin wall to be leaving it, not hitting it.
  void find(State& state, bool atStart);

 private:
  void findGaps(const State& state);
  void findSites(State& state, const Candidate& candidate);
  void findMeetingParticles(const State& state, const Candidate& candidate, const PlacedPair& pair);
  void keepOneSideOfWalls(State& state, const Candidate& candidate, const PlacedPair& pair, std::vector<Site>& sites);
  int sideFor(const State& state, const Candidate& candidate, const PlacedPair& pair, std::span<const Site> sites,
              const ThinSide& point);
  [[nodiscard]] double supportFor(const Candidate& candidate, const PlacedPair& pair, const Site& site,
                                  bool wallIsFirst) const;
  void dropJointsBehind(State& state, const Candidate& candidate, const PlacedPair& pair, std::vector<Site>& sites);
  bool isBehind(const Candidate& candidate, const PlacedPair& pair, const Site& site, const ThinSide& point);
  /// The side on which the state had the point, or 0.
  int rememberedSide(const Candidate& candidate, const PlacedPair& pair, const ThinSide& point);
  Vec2 relativeAcceleration(const State& state, const Candidate& candidate);
  void markSqueezes();

  Stage& stage_;
  ContactSet& set_;
  std::vector<Contact> known_;
  std::vector<Shadow> knownShadows_;
  std::vector<Contact> decided_;  ///< sites of the present pair whose side is settled
  bool atStart_ = false;
  bool accelerated_ = false;
};

/// Whether a site found by a search is the one that was followed there.
bool isSameSite(const Site& followed, const Site& found, const PlacedPair& pair, const Margins& margins);

}  // namespace pendula
