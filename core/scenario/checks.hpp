#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "formula/expr.hpp"
#include "scenario/diagnostics.hpp"
#include "scenario/json.hpp"

namespace pendula {

// What a formula may depend on, from the least to the most.
inline constexpr Sources kOfTime = bit(Source::Time);
inline constexpr Sources kOfSettings = kOfTime | bit(Source::Variable);
inline constexpr Sources kOfPositions = kOfSettings | bit(Source::Position);
inline constexpr Sources kOfState = kOfPositions | bit(Source::Rate);
inline constexpr Sources kOfAnything = ~bit(Source::Argument);

/// Throws PlacedError if `f` reads other sources than those allowed, or is a constant that is not finite.
void requireOnly(Expr f, Sources allowed, const Json& where);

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
