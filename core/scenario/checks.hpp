#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "formula/expr.hpp"
#include "scenario/diagnostics.hpp"
#include "scenario/json.hpp"

namespace pendula {

// What a formula may depend on beside the params, from the least to the most.
inline constexpr InputKinds kOfTime = bit(InputKind::Time);
inline constexpr InputKinds kOfSettings = kOfTime | bit(InputKind::Variable);
inline constexpr InputKinds kOfPositions = kOfSettings | bit(InputKind::Position);
inline constexpr InputKinds kOfState = kOfPositions | bit(InputKind::Rate);
inline constexpr InputKinds kOfAnything = ~bit(InputKind::Argument);

/// Throws PlacedError if `f` reads other kinds of input than those allowed, or is a constant that is not finite.
void requireOnly(Expr f, InputKinds allowed, const Json& where);

/// Throws PlacedError unless this is a list of two; `form` shows it, as in "[x, y]".
void requirePair(const Json& value, std::string_view form);

using Keys = std::initializer_list<std::string_view>;

/// Reports each key of an object that is in neither list, with the nearest that is.
void checkKeys(const Json& object, Keys known, Keys alsoKnown, Diagnostics& diagnostics);

/// Reports each key that an object has twice, anywhere in the document, and warns of values that pasting has spoilt.
void checkWholeText(const Json& json, Diagnostics& diagnostics);

/// The place of a string among the choices. Throws PlacedError; `what` is such as "type of joint".
int chooseFrom(const Json& value, std::span<const std::string_view> choices, std::string_view what);

}  // namespace pendula
