#pragma once

#include <string>
#include <string_view>

namespace pendula::tex {

/// A symbol in TeX, in two parts so that an accent can go on the letter alone.
struct Name {
  std::string letter;
  std::string subscript;

  /// With this many dots for derivatives by time.
  [[nodiscard]] std::string text(int dots = 0) const;
};

/// `theta1` and `θ[1]` become θ₁, and `v_max` gets an upright subscript.
Name nameOf(std::string_view written);
/// A letter with an entry's name as its subscript, as in λ of `rod[2]`.
Name labelled(std::string letter, std::string_view owner);
/// A name just as it was typed.
std::string verbatim(std::string_view written);

/// A positive number as a quotient, such as 1 over 24 or 2π over 3. A part that is 1 is empty.
struct Quotient {
  std::string above;
  std::string below;
};
Quotient quotientOf(double size);
std::string number(double value);

}  // namespace pendula::tex
