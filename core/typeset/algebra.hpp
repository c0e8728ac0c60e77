#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace pendula::tex {

/// In the order in which factors are written.
enum class Rank { Mass, Gravity, Param, Force, Position, Rate, Acceleration, Bracket, Function };

/// Atoms with their exponents. An atom's number starts with its rank, so the map is in writing order.
using Product = std::map<int, double>;
/// Products with their coefficients, so like terms are always collected.
using Sum = std::map<Product, double>;

/// A factor that is not taken apart: a symbol, a sum in brackets, or a function's value.
struct Atom {
  std::string text;      ///< without the brackets or the function's name
  std::string function;  ///< such as "\sin", whose power goes before the argument
  Sum inside;            ///< of a bracket or such a function
  bool constant = false;
  int order = 0;  ///< 2 for an acceleration, 1 for a rate
};

/// What is asked would take too long, or fill the page.
struct TooLarge : std::runtime_error {
  TooLarge() : std::runtime_error("") {}
};

/// Just enough algebra to write equations as a textbook would. Its work is bounded: it throws TooLarge.
class Algebra {
 public:
  Sum atom(Rank rank, Atom atom);
  Sum function(const std::string& name, const Sum& argument);
  /// A sum as one factor.
  Sum bracketed(const Sum& sum);
  Sum power(const Sum& base, double exponent);
  Sum times(const Sum& a, const Sum& b);
  void add(Sum& sum, const Sum& more, double scale = 1);
  /// Uses sin² + cos² = 1 and the addition theorems wherever that saves a term.
  Sum simplified(Sum sum);

  [[nodiscard]] bool isConstant(const Sum& sum) const;
  [[nodiscard]] bool hasRateOrAngle(const Sum& sum) const;
  std::string print(const Sum& sum);

  /// The work that is left.
  std::int64_t allowance = 0;

 private:
  struct Term {
    bool negative = false;
    std::string text;
    int order = 0;
  };

  void spend(std::size_t work);
  void addTerm(Sum& sum, const Product& product, double coefficient);
  bool joinPair(Sum& sum, const Product& product, int first, int second);
  int cofunctionOf(int wave);
  Sum wave(bool sine, const Sum& angle);
  bool leadsWithMinus(const Sum& sum);

  std::vector<Term> termsOf(const Sum& sum);
  Term termOf(const Sum& coefficient, const Product& varying);
  [[nodiscard]] std::string printProduct(double size, const Product& product) const;
  [[nodiscard]] std::string printPower(int id, double exponent) const;

  std::map<int, Atom> atoms_;
  std::map<std::string, int> ids_;
};

/// The greatest product that divides all the terms.
Product commonFactor(const Sum& sum);

inline Sum constantSum(double value) { return value == 0 ? Sum() : Sum{{Product(), value}}; }
inline constexpr int kAtomsOfRank = 1 << 20;
inline Rank rankOf(int atom) { return static_cast<Rank>(atom / kAtomsOfRank); }
inline std::string inBrackets(const std::string& text) { return "\\left(" + text + "\\right)"; }

}  // namespace pendula::tex
