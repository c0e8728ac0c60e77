// The part of Algebra that writes a sum in TeX.

#include "base/numbers.hpp"
#include "typeset/algebra.hpp"
#include "typeset/names.hpp"

namespace pendula::tex {
namespace {

void append(std::string& text, const std::string& factor) {
  text += (text.empty() || factor.empty() ? "" : " ") + factor;
}

}  // namespace

std::string Algebra::printPower(int id, double exponent) const {
  const Atom& atom = atoms_.at(id);
  const Quotient parts = quotientOf(exponent);
  const std::string shown =
      parts.below.empty() ? parts.above : (parts.above.empty() ? "1" : parts.above) + "/" + parts.below;
  const std::string raised = exponent == 1 ? "" : "^{" + shown + "}";
  if (rankOf(id) == Rank::Bracket)
    return exponent == 0.5 ? "\\sqrt{" + atom.text + "}" : inBrackets(atom.text) + raised;
  if (atom.function.empty()) return atom.text + raised;
  const auto only = atom.inside.begin();
  const bool isSymbol = atom.inside.size() == 1 && only->second == 1 && only->first.size() == 1 &&
                        only->first.begin()->second == 1 && rankOf(only->first.begin()->first) < Rank::Bracket;
  return atom.function + raised + (isSymbol ? " " + atom.text : inBrackets(atom.text));
}

std::string Algebra::printProduct(double size, const Product& product) const {
  const Quotient coefficient = quotientOf(size);
  std::string above;
  std::string below;
  int divisors = 0;
  const Atom* divisor = nullptr;
  for (const auto& [id, exponent] : product) {
    append(exponent > 0 ? above : below, printPower(id, std::abs(exponent)));
    if (exponent < 0) ++divisors;
    if (exponent == -1 && rankOf(id) == Rank::Bracket) divisor = &atoms_.at(id);
  }
  if (below.empty()) {
    std::string text = size == 1 && !above.empty() ? "" : number(size);
    append(text, above);
    return text;
  }
  if (divisors == 1 && divisor != nullptr && coefficient.below.empty()) below = divisor->text;
  Quotient whole = coefficient;
  append(whole.above, above);
  append(whole.below, below);
  return "\\frac{" + (whole.above.empty() ? "1" : whole.above) + "}{" + whole.below + "}";
}

/// A constant sum times a product, as in ½ (m₁ + m₂) L² θ̇².
Algebra::Term Algebra::termOf(const Sum& coefficient, const Product& varying) {
  Sum whole = coefficient;
  if (coefficient.size() > 1) {
    const double first = coefficient.begin()->second;
    const auto all = [&](auto holds) { return std::all_of(coefficient.begin(), coefficient.end(), holds); };
    double scale =
        all([&](const auto& term) { return std::abs(term.second) == std::abs(first); }) ? std::abs(first) : 1;
    if (all([](const auto& term) { return term.second < 0; })) scale = -scale;
    const Sum common{{commonFactor(coefficient), scale}};
    const Sum rest = times(coefficient, power(common, -1));
    whole = times(common, atom(Rank::Mass, {inBrackets(print(rest)), "", {}, true}));
  }
  whole = times(whole, {{varying, 1}});
  if (whole.empty()) return {false, "0"};
  Term term{whole.begin()->second < 0};
  const double size = std::abs(whole.begin()->second);
  term.text = printProduct(std::abs(size - 1) < 1e-12 ? 1 : size, whole.begin()->first);
  term.order = varying.empty() ? -1 : 0;
  for (const auto& power : varying) term.order = std::max(term.order, atoms_[power.first].order);
  return term;
}

/// Terms that differ only in their constants become one, and so do squared rates with the same constants.
std::vector<Algebra::Term> Algebra::termsOf(const Sum& sum) {
  std::map<Product, Sum> byVarying;
  for (const auto& [product, coefficient] : sum) {
    Product constant;
    Product varying;
    for (const auto& power : product) (atoms_[power.first].constant ? constant : varying).insert(power);
    byVarying[varying][constant] = coefficient;
  }
  const auto isSquaredRate = [&](const Product& product) {
    return product.size() == 1 && product.begin()->second == 2 && rankOf(product.begin()->first) == Rank::Rate;
  };
  std::vector<Term> terms;
  for (auto at = byVarying.begin(); at != byVarying.end(); ++at) {
    const Sum& coefficient = at->second;
    if (at->first.empty()) {
      for (const auto& term : coefficient) terms.push_back(termOf(Sum{term}, {}));
      continue;
    }
    Sum squares{{at->first, 1}};
    for (auto other = std::next(at);
         isSquaredRate(at->first) && coefficient != constantSum(1) && other != byVarying.end();) {
      const bool joins = isSquaredRate(other->first) && other->second == coefficient;
      if (joins) squares[other->first] = 1;
      other = joins ? byVarying.erase(other) : std::next(other);
    }
    if (squares.size() > 1) squares = atom(Rank::Rate, {inBrackets(print(squares)), "", {}, false, 1});
    terms.push_back(termOf(coefficient, squares.begin()->first));
  }
  return terms;
}

std::string Algebra::print(const Sum& sum) {
  std::vector<Term> terms;
  const std::vector<Term> unordered = termsOf(sum);
  for (int order = 2; order >= -1; --order) {
    for (const Term& term : unordered) {
      if (term.order == order) terms.push_back(term);
    }
  }
  // 1 − x, not −x + 1.
  if (terms.size() >= 2 && terms[0].negative && !terms[1].negative) std::swap(terms[0], terms[1]);
  std::string text;
  for (const Term& term : terms) {
    if (!text.empty()) text += term.negative ? " - " : " + ";
    text += (text.empty() && term.negative ? "-" : "") + term.text;
  }
  constexpr std::size_t kLongest = 4000;
  if (text.size() > kLongest) throw TooLarge();
  spend(text.size() / 20);
  return text.empty() ? "0" : text;
}

}  // namespace pendula::tex
