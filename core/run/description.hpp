#pragma once

#include <string>
#include <vector>

#include "run/simulation.hpp"

namespace pendula {

/// What a host needs to know of a loaded scenario, as JSON:
///
///     title, duration (or null), method, tolerance, step, gravity: [x, y]
///     params: [{name, value, min?, max?, step?, unit?, label?}]     the lone ones, in the order of the text
///     sweep: [{name, values}]                alphabetical, without what the options pin; "method" has names as values
///     entries: [{name, section, type?, first, count, rank, readings}]
///     bodyMobility: [["static" | "driven" | "particle" | "rigid", count]]
///     contactRules: [{soft, margin}]
///
/// An entry's members are the items `first` to `first + count - 1` of its section's layer (bodies, joints, springs,
/// applied forces, contact rules, events, coordinates); `readings` lists what may follow its name after a dot.
/// The list of bodies is run-length coded.
std::string describe(Simulation& simulation);

/// The number of bodies and the outline of each. Then for each outline: its ShapeKind, hollow, open, a, b, reach, the
/// number of its points, and x and y of each. There may be millions, which is too many for JSON.
std::vector<double> describeOutlines(const Model& model);

/// The name of a member of an entry, such as `node[2,5]`. Throws InputError if there is no such entry.
std::string memberName(Simulation& simulation, const std::string& entry, int member);

/// The model's equations as JSON, [{title, lines}], each line in TeX: the Lagrangian, constraints, equations of motion,
/// gaps and impact equations. A part that is too large to read has a `note` instead of lines.
std::string typesetEquations(Simulation& simulation);

}  // namespace pendula
