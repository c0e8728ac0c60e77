#pragma once

#include <array>

#include "model/model.hpp"
#include "scenario/entry.hpp"

namespace pendula {

class Scope;

// Plane geometry in expressions of the state.

struct Vector {
  Expr x;
  Expr y;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator*(Expr k, Vector a) { return {k * a.x, k * a.y}; }
inline Expr dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
inline Expr cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
inline Expr norm(Vector a) { return hypot(a.x, a.y); }
inline Vector perp(Vector a) { return {-a.y, a.x}; }
inline Vector unitVector(Expr angle) { return {cos(angle), sin(angle)}; }
Vector rotated(Vector a, Expr angle);

/// A body's constants as formulas of the params; a driven body's pose also reads the time.
struct BodyFormulas {
  Expr mass;
  Expr inertia;
  Expr radius;               ///< of a circle
  Vector centre;             ///< of mass, in the body's frame
  std::array<Expr, 3> pose;  ///< x, y and angle of the frame, as written
};

// These give expressions in the scope's graph.
BodyFormulas formulasOf(Scope& scope, int body);
/// The angle of a body's frame; 0 for the world, which is body -1.
Expr angleOf(Scope& scope, int body);
/// That of a point's body, or of a beam's tangent there.
Expr angleOf(Scope& scope, const Point& point);
/// The centre of mass of a free body; the origin of any other.
Vector centreOf(Scope& scope, int body);
Vector positionOf(Scope& scope, const Point& point);
/// What a batch means by an index: a free body's centre of mass, or an anchor.
Vector positionInBatch(Scope& scope, int index);

/// The value at the start as written, as a formula of the params.
Expr startValue(Scope& scope, Expr f);

}  // namespace pendula
