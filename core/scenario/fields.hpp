#pragma once

#include <span>
#include <string_view>

#include "formula/syntax.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

// What can be read of each kind of entry. These throw InputError at the reference.

/// The names that may follow an entry's own after a dot; none for an entry that is a number itself.
std::span<const std::string_view> fieldNamesOf(const Entry& entry);
Expr fieldOf(Scope& scope, const Selection& selection, const Syntax& reference);

/// `energy`, `momentum` and `world`.
bool isBuiltIn(std::string_view name);
Expr builtInField(Scope& scope, const Syntax& reference);

/// A linear spring's length and tension.
SpringView springBetween(Scope& scope, Vector first, Vector second, Expr stiffness, Expr length, Expr damping);

}  // namespace pendula
