#pragma once

#include <cstdint>

#include "geometry/vec2.hpp"

namespace pendula {

enum class Mobility : std::uint8_t {
  Static,    ///< stays at `position` and `angle`
  Driven,    ///< moved by formulas of t; the variables from `first` on carry x, y, angle and their three rates
  Particle,  ///< the coordinates from `first` on are x, y; it keeps its `angle`
  Rigid,     ///< the coordinates from `first` on are x, y of the centre of mass, and the angle
};

struct Body {
  Mobility mobility = Mobility::Static;
  int first = -1;
  int outline = 0;  ///< in Model::outlines, where 0 is the point
  double mass = 0;
  double inertia = 0;  ///< about the centre of mass
  Vec2 centre;         ///< of mass, in the body's frame; 0 unless it is Rigid
  Vec2 position;       ///< of the frame, as written
  double angle = 0;

  [[nodiscard]] bool isFree() const { return mobility == Mobility::Particle || mobility == Mobility::Rigid; }
};

/// A body at one instant.
struct BodyMotion {
  Pose frame;
  double angle = 0;
  Vec2 centre;    ///< Body::centre in the world
  Vec2 velocity;  ///< of that centre
  double spin = 0;

  [[nodiscard]] Vec2 velocityAt(Vec2 point) const { return velocity + spin * perp(point - centre); }
};

}  // namespace pendula
