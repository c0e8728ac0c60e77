#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenario/instance.hpp"
#include "typeset/algebra.hpp"
#include "typeset/names.hpp"

namespace pendula::tex {

/// Writes the expressions of one scenario in TeX, under the names that its text gave.
class Writer {
 public:
  /// The expressions are in `graph`.
  Writer(const Instance& instance, Graph& graph);

  /// A new symbol to calculate with, such as a multiplier.
  Expr symbol(const Name& name, Rank rank);
  /// A new symbol for a number, such as a body's inertia.
  Expr constant(const Name& name, double value);
  /// Throws TooLarge.
  std::string write(Expr f);
  /// Starts the allowance of work afresh.
  void renew();

  [[nodiscard]] const Name& coordinate(int index) const { return coordinates_[index]; }
  [[nodiscard]] const Name& variable(int index) const { return variables_.at(index); }
  /// Such as "g = 9.81", for each constant that has been written.
  [[nodiscard]] std::vector<std::string> values() const;

 private:
  struct Symbol {
    std::string text;
    Rank rank = Rank::Param;
    double value = 0;  ///< of a constant
    bool used = false;
  };

  /// Which sums in a product are multiplied out.
  enum class Expands { None, RatesAndAngles, All };

  std::optional<std::string> attempt(Expr f, Expands expands);
  Name unique(Name name, const std::string& written);
  Sum convert(Expr f, Expands expands);
  Sum convertNode(const Node& node, const std::map<int, Sum>& known, Expands expands);
  Sum convertParam(int index);
  Sum convertInput(InputKind kind, int index);
  Sum convertSwitch(const Node& node, const std::map<int, Sum>& known);
  Sum enclosed(const std::string& text, bool constant);
  std::string shown(const Sum& sum) { return algebra_.print(algebra_.simplified(sum)); }

  const Instance& instance_;
  Graph& graph_;
  Algebra algebra_;
  std::array<std::int64_t, 3> allowances_{};  ///< by Expands
  std::map<std::string, int> taken_;
  std::vector<Name> coordinates_;
  std::map<int, Name> variables_;
  std::map<int, Symbol> constants_;  ///< by the index of their Param inputs
  int nextConstant_ = 0;
  std::vector<Symbol> symbols_;
};

}  // namespace pendula::tex
