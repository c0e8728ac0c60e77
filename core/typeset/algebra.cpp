#include "typeset/algebra.hpp"

#include "base/numbers.hpp"

namespace pendula::tex {
namespace {

constexpr double kSame = 1e-12;

void raise(Product& product, int atom, double exponent) {
  if ((product[atom] += exponent) == 0) product.erase(atom);
}

bool isWave(const Atom& atom) { return atom.function == "\\sin" || atom.function == "\\cos"; }

}  // namespace

Product commonFactor(const Sum& sum) {
  Product common;
  for (const auto& [id, exponent] : sum.begin()->first) {
    double shared = exponent;
    for (const auto& term : sum) {
      const auto found = term.first.find(id);
      const double own = found == term.first.end() ? 0 : found->second;
      shared = own * shared <= 0 ? 0 : std::copysign(std::min(std::abs(own), std::abs(shared)), own);
    }
    if (shared != 0) common[id] = shared;
  }
  return common;
}

void Algebra::spend(std::size_t work) {
  if ((allowance -= static_cast<std::int64_t>(work)) < 0) throw TooLarge();
}

Sum Algebra::atom(Rank rank, Atom atom) {
  const int fresh = static_cast<int>(rank) * kAtomsOfRank + count(ids_);
  const std::string key = (rank == Rank::Bracket ? "(" : atom.function + " ") + atom.text;
  const int id = ids_.emplace(key, fresh).first->second;
  if (id == fresh) atoms_[id] = std::move(atom);
  return {{Product{{id, 1}}, 1}};
}

Sum Algebra::function(const std::string& name, const Sum& argument) {
  const Sum inside = simplified(argument);
  if (name == "\\sin" || name == "\\cos") return wave(name == "\\sin", inside);
  return atom(Rank::Function, {print(inside), name, inside, isConstant(inside)});
}

bool Algebra::leadsWithMinus(const Sum& sum) {
  const auto varying = std::find_if(sum.begin(), sum.end(), [&](const auto& term) { return !isConstant(Sum{term}); });
  return !sum.empty() && (varying != sum.end() ? varying : sum.begin())->second < 0;
}

/// Of an angle and its negative only one is used, so that equal waves meet.
Sum Algebra::wave(bool sine, const Sum& angle) {
  if (angle.empty()) return constantSum(sine ? 0 : 1);
  const double sign = leadsWithMinus(angle) ? -1 : 1;
  const Sum inside = times(constantSum(sign), angle);
  return times(constantSum(sine ? sign : 1),
               atom(Rank::Function, {print(inside), sine ? "\\sin" : "\\cos", inside, isConstant(inside)}));
}

Sum Algebra::bracketed(const Sum& sum) {
  Sum inside = simplified(sum);
  if (inside.size() <= 1) return inside;
  const Sum common{{commonFactor(inside), leadsWithMinus(inside) ? -1 : 1}};
  inside = times(inside, power(common, -1));
  const Product& first = inside.rbegin()->first;
  if (isConstant(inside) && !first.empty() && rankOf(first.begin()->first) == Rank::Mass)
    return times(common, atom(Rank::Mass, {inBrackets(print(inside)), "", {}, true}));
  return times(common, atom(Rank::Bracket, {print(inside), "", inside, isConstant(inside)}));
}

Sum Algebra::power(const Sum& base, double exponent) {
  // A root is not shared out among factors, which may each be negative.
  const bool whole = exponent == std::floor(exponent);
  Sum factor = whole ? bracketed(base) : simplified(base);
  if (!whole || factor.empty()) factor = atom(Rank::Bracket, {print(factor), "", factor, isConstant(factor)});
  Product product = factor.begin()->first;
  for (auto& power : product) power.second *= exponent;
  return {{product, std::pow(factor.begin()->second, exponent)}};
}

void Algebra::addTerm(Sum& sum, const Product& product, double coefficient) {
  constexpr std::size_t kMostTerms = 500;
  spend(1 + product.size() / 4);
  if (std::abs(sum[product] += coefficient) <= kSame * std::abs(coefficient)) sum.erase(product);
  if (sum.size() > kMostTerms) throw TooLarge();
}

void Algebra::add(Sum& sum, const Sum& more, double scale) {
  for (const auto& [product, coefficient] : more) addTerm(sum, product, scale * coefficient);
}

Sum Algebra::times(const Sum& a, const Sum& b) {
  Sum result;
  for (const auto& [left, first] : a) {
    for (const auto& [right, second] : b) {
      Product product = left;
      for (const auto& [id, exponent] : right) raise(product, id, exponent);
      addTerm(result, product, first * second);
    }
  }
  return result;
}

int Algebra::cofunctionOf(int wave) {
  const Atom& known = atoms_[wave];
  const auto found = ids_.find((known.function == "\\sin" ? "\\cos " : "\\sin ") + known.text);
  return found == ids_.end() ? -1 : found->second;
}

/// Joins a term that has the waves `first` and `second` with the one that has their cofunctions instead.
bool Algebra::joinPair(Sum& sum, const Product& product, int first, int second) {
  spend(2);
  Product rest = product;
  for (const int id : {first, second}) raise(rest, id, -1);
  Product other = rest;
  for (const int id : {first, second}) raise(other, cofunctionOf(id), 1);
  const auto partner = sum.find(other);
  if (partner == sum.end() || other == product) return false;
  const double own = sum[product];
  const double ratio = partner->second / own;
  // Of a·sin² + b·cos², the smaller is taken out.
  if (first == second ? ratio < 1 - kSame : std::abs(std::abs(ratio) - 1) > kSame) return false;
  const double sign = signOf(ratio);
  // sin a cos b ± cos a sin b = sin(a ± b), and sin a sin b ± cos a cos b = ±cos(a ∓ b).
  const bool mixed = first != second && atoms_[second].function == "\\cos";
  Sum angle = atoms_[first].inside;
  add(angle, atoms_[second].inside, mixed ? sign : -sign);
  const Sum joined = times({{rest, mixed ? own : sign * own}}, wave(mixed, angle));
  addTerm(sum, other, -sign * own);
  sum.erase(product);
  add(sum, joined);
  return true;
}

Sum Algebra::simplified(Sum sum) {
  const auto joinOne = [&](const Product& product, bool squares) {
    for (const auto& [first, power] : product) {
      if (!isWave(atoms_[first]) || power < (squares ? 2 : 1)) continue;
      if (squares && joinPair(sum, product, first, first)) return true;
      if (squares || atoms_[first].function != "\\sin") continue;
      for (const auto& [second, otherPower] : product) {
        if (second != first && otherPower >= 1 && isWave(atoms_[second]) && joinPair(sum, product, first, second))
          return true;
      }
    }
    return false;
  };
  for (const bool squares : {true, false, true}) {
    for (bool changed = true; changed;) {
      changed = false;
      spend(sum.size());
      for (const auto& term : Sum(sum))
        changed = (sum.count(term.first) > 0 && joinOne(term.first, squares)) || changed;
    }
  }
  return sum;
}

bool Algebra::isConstant(const Sum& sum) const {
  for (const auto& term : sum) {
    for (const auto& power : term.first) {
      if (!atoms_.at(power.first).constant) return false;
    }
  }
  return true;
}

bool Algebra::hasRateOrAngle(const Sum& sum) const {
  for (const auto& term : sum) {
    for (const auto& power : term.first) {
      if (atoms_.at(power.first).order > 0 || isWave(atoms_.at(power.first))) return true;
    }
  }
  return false;
}

}  // namespace pendula::tex
