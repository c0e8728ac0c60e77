#pragma once

#include <cmath>

namespace pendula {

struct Vec2 {
  double x = 0;
  double y = 0;
  bool operator==(const Vec2&) const = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
inline Vec2 operator*(double k, Vec2 a) { return {k * a.x, k * a.y}; }
inline Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
inline Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
inline Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
/// A quarter turn counter-clockwise.
inline Vec2 perp(Vec2 a) { return {-a.y, a.x}; }

/// Where a body's frame is.
struct Pose {
  Vec2 origin;
  Vec2 axis{1, 0};  ///< (cos, sin) of its angle

  static Pose of(Vec2 origin, double angle) { return {origin, {std::cos(angle), std::sin(angle)}}; }
  [[nodiscard]] Vec2 rotate(Vec2 local) const { return local.x * axis + local.y * perp(axis); }
  [[nodiscard]] Vec2 unrotate(Vec2 world) const { return {dot(axis, world), cross(axis, world)}; }
  [[nodiscard]] Vec2 toWorld(Vec2 local) const { return origin + rotate(local); }
  [[nodiscard]] Vec2 toLocal(Vec2 world) const { return unrotate(world - origin); }
};

inline Pose poseIn(const Pose& frame, const Pose& pose) {
  return {frame.toLocal(pose.origin), frame.unrotate(pose.axis)};
}

}  // namespace pendula
