#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/contact_point.hpp"

namespace pendula {

/// What a contact does. One that slides forward has a positive slip and so a negative friction force.
/// Without friction, one that carries force slides forward.
enum class Mode : std::uint8_t { Open, Sticks, Forward, Backward };

/// A contact point of two bodies, or one of Model::gaps, that touches.
struct Contact {
  int rule = 0;
  int gap = -1;
  int first = -1;  ///< the bodies, first < second
  int second = -1;
  ContactPoint point;  ///< of a typed gap, only the distance

  /// Of the contact points of two coincident vertices, only one binds.
  bool binds = true;
  /// Above 0 if this axis would lead a thin body into a crack of no width; 2 if the crack's other side is certain.
  int wedging = 0;

  Mode mode = Mode::Open;
  /// Its friction is at the limit, but other contacts keep it from sliding.
  bool held = false;
  /// Whether its normal and its sliding row are independent of those of the other contacts.
  std::array<bool, 2> independent{};
  /// The normal and friction force from which redundant ones are shared out; almost always 0.
  std::array<double, 2> prestress{};

  [[nodiscard]] bool isPersistent() const { return mode != Mode::Open; }
};

/// What the rigid law carries from step to step.
struct RigidState {
  std::vector<Contact> contacts;  ///< typed gaps first, then by pair of bodies

  double settledAt = 0;
  double searchInterval = 0;  ///< the length of time to search first for the next impact
  double smoothLength = 0;    ///< a length of time over which the persistent forces were seen to be smooth
  double eventsSeen = 0;      ///< how many events had fired by the last step; their actions may move bodies
  int stallCount = 0;         ///< how many steps in a row this law has ended almost at once, and not for an impact
  double chatter = 0;         ///< a fading count of impacts
  double excessWork = 0;      ///< how far the counted work is ahead of its allowance
};

}  // namespace pendula
