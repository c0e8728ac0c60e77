#pragma once

#include "scenario/member.hpp"

namespace pendula {

// The readers of the sections. Each takes one member and adds it to the model, checking the entry's keys with the
// first.

void readParam(Member& member);
void readLet(Member& member);
void readPoint(Member& member);
void readCoordinateStart(Member& member);
void readCoordinateForce(Member& member);
void readVariableStart(Member& member);
void readVariableRate(Member& member);
void readConstraint(Member& member);
void readEvent(Member& member);
void readBody(Member& member);
void readJoint(Member& member);
void readSpring(Member& member);
void readForce(Member& member);
void readContact(Member& member);

/// A body's `shape`, as its place in Model::outlines.
int readShape(Member& member, const Json& json);
/// Shapes are slow to make, so where there may be too many, a first pass over the bodies only counts them.
bool mayHaveTooManyShapes(Scope& scope);
void countShape(Member& member);
/// `drag`, `central`, `gravitation` and `pair`: the forces on many bodies.
void readField(Member& member);
/// Where a batch finds a point, or -1 if it is neither a centre of mass nor still.
int batchIndexOf(Model& model, const Point& point);

// These read the document as a whole.

void applyOverrides(ReadContext& context);
void readSeed(ReadContext& context);
void readRun(ReadContext& context);
void readSweep(ReadContext& context);
void readGravity(ReadContext& context);
void finishContacts(ReadContext& context);

}  // namespace pendula
