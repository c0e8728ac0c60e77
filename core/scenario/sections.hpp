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
/// A beam takes four passes, since its nodes go where joints and forces act, and its energies need gravity.
void readBeam(Member& member);
/// Takes a joint or a force.
void noteLoadsOnBeams(Member& member);
void addBeamCoordinates(Member& member);
void addBeamEnergies(Member& member);
/// Takes a `track` or a `roll`, before the state is laid out.
void addPathCoordinate(Member& member);
void readJoint(Member& member);
void readSpring(Member& member);
void readForce(Member& member);
void readContact(Member& member);
void readMeasure(Member& member);

bool readsMeasure(const Scope& scope, Expr f);

/// Reads one number of the contact rule that is about to be added to the model; without the key it stays as it is.
template <double ContactRule::*kNumber>
void readLawNumber(Member& member, ContactRule& rule, std::string_view key, Bound bound) {
  const auto field = [](Model& model, int index) -> double& { return model.contactRules[index].*kNumber; };
  rule.*kNumber = member.scope.uses.store(member.constant(member[key], rule.*kNumber, bound), field,
                                          count(member.model.contactRules));
}

/// A body's `shape`, as its place in Model::outlines.
int readShape(Member& member, const Json& json);
/// What a body's shape was made from: its sizes or points, or its formulas and then their range.
std::vector<Expr> shapeDataOf(ReadContext& context, int body);
/// Shapes are slow to make, so where there may be too many, a first pass over the bodies only counts them.
bool mayHaveTooManyShapes(Scope& scope);
void countShape(Member& member);
/// `drag`, `central`, `gravitation` and `pair`: the forces on many bodies.
void readField(Member& member);
/// Where a batch finds a point, or -1 if it is neither a centre of mass nor still.
int batchIndexOf(Member& member, const Point& point);

/// Throws InputError unless this names a param that is no group.
Entry& loneParamNamed(Scope& scope, const std::string& name);

// These read the document as a whole.

void applyOverrides(ReadContext& context);
void readSeed(ReadContext& context);
void readRun(ReadContext& context);
void readSweep(ReadContext& context);
/// Ends the reading of the Setup. From here on, params are inputs.
void finishSetup(ReadContext& context);
void readTables(ReadContext& context);
void readGravity(ReadContext& context);
void finishContacts(ReadContext& context);
void readStudies(ReadContext& context);
/// Adds the variables of LoadOptions::inputs.
void addInputs(ReadContext& context);

}  // namespace pendula
