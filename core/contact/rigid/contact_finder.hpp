#pragma once

#include <vector>

#include "contact/rigid/contact_set.hpp"

namespace pendula {

/// Finds what touches in a state, and carries over what the state knows of each contact.
class ContactFinder {
 public:
  ContactFinder(RigidContext& context, ContactSet& set) : context_(context), set_(set) {}

  /// Replaces the set's contacts, which must be those of the state, moved to its positions.
  /// `atStart` takes a point that moves off a thin wall to be leaving it, not hitting it.
  void find(const State& state, bool atStart);

 private:
  void findGaps(const State& state);
  void findPoints(const State& state, const CandidatePair& candidate);
  void findCoincidentParticles(const State& state, const CandidatePair& candidate, const PlacedPair& pair);
  void findMeetingEnds(const CandidatePair& candidate);
  [[nodiscard]] bool isSeamOfGround(const Contact& ends, double zone) const;
  void replaceSides(const Contact& ends, double zone);
  void chooseWallSides(const State& state, const CandidatePair& candidate, const PlacedPair& pair,
                       std::vector<ContactPoint>& points);
  [[nodiscard]] double sideOfSupport(const CandidatePair& candidate, const ContactPoint& point, double zone) const;
  double closingAccelerationOf(const State& state, const CandidatePair& candidate, const PlacedPair& pair,
                               const ContactPoint& point);
  void markWedging();

  RigidContext& context_;
  ContactSet& set_;
  std::vector<Contact> known_;
  std::vector<ContactPoint> sided_;
  bool atStart_ = false;
  bool accelerated_ = false;
};

}  // namespace pendula
