#include "typeset/names.hpp"

#include <cstdlib>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace pendula::tex {
namespace {

/// Each letter, then its command.
constexpr std::string_view kGreek =
    " αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu µmu νnu ξxi"
    " πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi"
    " ΨPsi ΩOmega ";

/// The command for a Greek letter, typed as itself or spelt out; else "".
std::string greek(std::string_view word) {
  for (std::size_t at = 1; at < kGreek.size(); at = kGreek.find(' ', at) + 1) {
    const std::string_view command = kGreek.substr(at + 2, kGreek.find(' ', at) - at - 2);
    if (word == command || word == kGreek.substr(at, 2)) return "\\" + std::string(command);
  }
  return "";
}

std::string inFont(std::string_view font, std::string_view word) {
  std::string text = std::string(font) + "{";
  for (const char c : word) text += c == '_' ? "\\_" : std::string(1, c);
  return text + "}";
}

std::string wordIn(std::string_view font, std::string_view word) {
  if (std::string letter = greek(word); !letter.empty()) return letter;
  const bool isAscii = std::all_of(word.begin(), word.end(), [](char c) { return (c & 0x80) == 0; });
  const bool isPlain = (word.size() == 1 && word != "_") || word.find_first_not_of("0123456789") == std::string::npos;
  return isPlain ? std::string(word) : inFont(isAscii ? font : "\\text", word);
}

/// Cuts "[2,5]" off the end, and returns "2,5".
std::string takeIndexes(std::string_view& written) {
  const std::size_t bracket = std::min(written.find('['), written.size());
  const std::string_view indexes = written.substr(bracket);
  written = written.substr(0, bracket);
  return indexes.empty() ? "" : std::string(indexes.substr(1, indexes.size() - 2));
}

std::string joined(const std::string& a, const std::string& b) { return a + (a.empty() || b.empty() ? "" : ",") + b; }

bool isWhole(double value) { return value >= 0.5 && std::abs(value - std::round(value)) < 1e-12 * value; }

}  // namespace

std::string Name::text(int dots) const {
  const std::string top = dots == 0 ? letter : (dots == 1 ? "\\dot{" : "\\ddot{") + letter + "}";
  return subscript.empty() ? top : top + "_{" + subscript + "}";
}

Name nameOf(std::string_view written) {
  const std::string indexes = takeIndexes(written);
  std::string plain;
  for (std::size_t at = 0; at < written.size();) {
    const CodePoint next = decodeUtf8(written, at);
    appendUtf8(plain, at > 0 && next.value >= U'₀' && next.value <= U'₉' ? '0' + (next.value - U'₀') : next.value);
    at += next.bytes;
  }
  std::size_t cut = plain.find('_', 1);
  const bool parted = cut < plain.size() - 1;
  if (!parted) cut = plain.find_last_not_of("0123456789") + 1;
  const std::string below = plain.substr(cut + (parted ? 1 : 0));
  return {wordIn("\\mathit", plain.substr(0, cut)), joined(wordIn("\\mathrm", below), indexes)};
}

Name labelled(std::string letter, std::string_view owner) {
  const std::string indexes = takeIndexes(owner);
  return {std::move(letter), joined(wordIn("\\mathrm", owner), indexes)};
}

std::string verbatim(std::string_view written) { return inFont("\\texttt", written); }

Quotient quotientOf(double size) {
  const auto unlessOne = [](double whole) { return whole < 1.5 ? "" : shortNumber(std::round(whole)); };
  for (int below = 1; below <= 48; ++below) {
    // Fifths and tenths read better as decimals.
    if (below % 5 != 0 && size * below < 100 && isWhole(size * below))
      return {unlessOne(size * below), unlessOne(below)};
    for (const int power : {1, 2}) {
      const double times = size * below / std::pow(kPi, power);
      if (times < 100 && isWhole(times))
        return {unlessOne(times) + (power == 1 ? "\\pi" : "\\pi^{2}"), unlessOne(below)};
    }
  }
  const std::string digits = shortNumber(size, 7);
  const std::size_t e = digits.find('e');
  if (e == std::string::npos) return {digits, ""};
  const std::string power = "10^{" + std::to_string(std::strtol(&digits[e + 1], nullptr, 10)) + "}";
  return {digits.substr(0, e) == "1" ? power : digits.substr(0, e) + " \\cdot " + power, ""};
}

std::string number(double value) {
  if (value == 0) return "0";
  const Quotient parts = quotientOf(std::abs(value));
  const std::string above = parts.above.empty() ? "1" : parts.above;
  return (value < 0 ? "-" : "") + (parts.below.empty() ? above : "\\frac{" + above + "}{" + parts.below + "}");
}

}  // namespace pendula::tex
