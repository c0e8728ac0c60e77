#pragma once

#include <optional>
#include <vector>

#include "dynamics/equations.hpp"
#include "model/model.hpp"

namespace pendula {

/// A model of many discs that feel nothing but their weight and their contacts, among fixed lines, discs and convex
/// rooms. Its contacts are all rigid or all soft.
struct DiscGas {
  /// A free disc, or a fixed part of an outline.
  struct Item {
    enum class Kind {
      Disc,
      HalfPlane,
      Ring,   ///< a hollow circle, from inside
      Notch,  ///< a corner of a soft room, where the law has more to it than the two faces
    };
    Kind kind = Kind::Disc;
    int body = 0;
    double radius = 0;
    Vec2 point;   ///< if it is fixed: its centre, or a point on it
    Vec2 normal;  ///< out of a half-plane
  };

  std::vector<Item> items;  ///< the free discs come first, by rising body
  int discs = 0;
  bool soft = false;
  double margin = 0;  ///< the largest of any rule
  double skin = 0;    ///< how far a disc may move before its neighbours are listed anew

  /// Empty if the model is no such gas.
  static std::optional<DiscGas> of(const Model& model, const Equations& equations);
};

/// A free disc, `second`, and an item with a lower number or a fixed one, which may touch within a step.
struct GasPair {
  int first = 0;
  int second = 0;
  int rule = 0;
};

/// Of a disc; all 0 for a fixed item, but for its place.
struct DiscMotion {
  Vec2 centre;
  double angle = 0;
  Vec2 velocity;
  double spin = 0;
};

/// Where the items of a pair are nearest.
struct DiscContact {
  double gap = 0;
  Vec2 normal;  ///< from first to second
  double gapRate = 0;
  double slip = 0;  ///< of the second's point over the first's, along perp(normal)

  static DiscContact of(const DiscGas& gas, GasPair pair, const DiscMotion& first, const DiscMotion& second);
};

/// Adds what a push on the second disc of a contact does to a disc: to its rates for an impulse, or to their rates for
/// a force. `side` is 1 for the second disc and −1 for the first.
inline void addPush(const Body& body, double radius, double side, Vec2 normal, Vec2 push, DiscMotion& motion) {
  motion.velocity += side / body.mass * (push.x * normal + push.y * perp(normal));
  motion.spin -= radius * push.y / body.inertia;
}

}  // namespace pendula
