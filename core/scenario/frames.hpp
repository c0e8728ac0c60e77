#pragma once

#include "model/model.hpp"
#include "scenario/entry.hpp"

namespace pendula {

// Plane geometry in expressions of the state.

struct Vector {
  Expr x;
  Expr y;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator*(Expr k, Vector a) { return {k * a.x, k * a.y}; }
inline Expr dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
inline Expr norm(Vector a) { return hypot(a.x, a.y); }
inline Vector perp(Vector a) { return {-a.y, a.x}; }
Vector rotated(Vector a, Expr angle);

/// The angle of a body's frame; 0 for the world, which is body -1.
Expr angleOf(const Model& model, int body);
/// The centre of mass of a free body; the origin of any other.
Vector centreOf(const Model& model, int body);
Vector positionOf(const Model& model, const Point& point);
/// What a batch means by an index: a free body's centre of mass, or an anchor.
Vector positionInBatch(const Model& model, int index);

/// The value at the start as written.
double startValue(const Model& model, Expr f);

}  // namespace pendula
