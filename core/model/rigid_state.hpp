#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/site.hpp"

namespace pendula {

/// What a contact does. One that slides forward has a positive slip and so a negative friction force.
/// Without friction, one that carries force slides forward.
enum class Mode : std::uint8_t { Open, Sticks, Forward, Backward };

/// A place that touches: a site of two bodies, or one of Model::gaps.
struct Contact {
  int rule = 0;
  int gap = -1;
  int first = -1;  ///< the bodies, first < second
  int second = -1;
  Site site;  ///< of a typed gap, only the distance

  /// Of the sites at which two corners meet, only one binds.
  bool binds = true;
  /// How strongly other contacts object to this way past a corner, which would wedge a thin body into a crack.
  int squeeze = 0;

  Mode mode = Mode::Open;
  /// Its friction is at the limit, but other contacts keep it from sliding.
  bool held = false;
  /// Whether its normal and its sliding row are independent of those of the other contacts.
  std::array<bool, 2> independent{};
  /// The normal and friction force from which redundant ones are shared out; almost always 0.
  std::array<double, 2> prestress{};

  [[nodiscard]] bool lasts() const { return mode != Mode::Open; }
};

/// A site whose gap is 0 and which is yet no obstacle: the far side of a thin wall, or the flank of a corner that is
/// being passed.
struct Shadow {
  int first = 0;
  int second = 0;
  SiteId id;
  bool isFarSide = false;
  bool lasts = false;  ///< for the whole step, and not only until its gap has opened
};

/// What the rigid law carries from step to step.
struct RigidState {
  std::vector<Contact> contacts;  ///< typed gaps first, then by pair of bodies
  std::vector<Shadow> shadows;    ///< by pair of bodies

  double settledAt = 0;
  double slab = 0;        ///< the length of time to search first for the next impact
  double piece = 0;       ///< a length of time over which the lasting forces were seen to be smooth
  double eventsSeen = 0;  ///< how many events had fired at the last look; their actions may move bodies
  int haste = 0;          ///< how many steps in a row this law has ended almost at once, and not for an impact
  double chatter = 0;     ///< a fading count of impacts
  double strain = 0;      ///< a fading sum of the cost of impacts among lasting contacts
};

}  // namespace pendula
