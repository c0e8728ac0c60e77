#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formula/tape.hpp"

namespace pendula {

/// The Taylor series of every slot of a Tape, one order at a time, with the switches as that tape last had them.
/// The recurrences are those of automatic differentiation (Jorba and Zou 2005).
class SeriesTape {
 public:
  /// Tapes whose recurrences agree up to this order agree in all.
  static constexpr int kTellingOrder = 3;

  SeriesTape() = default;
  SeriesTape(const Tape& tape, int maxOrder);

  /// Takes order 0 from the tape's latest run.
  void start(const Tape& tape);
  /// Works out one order from those below it. The caller has written that order of the inputs. See series_rules.hpp.
  template <class Machine>
  void advance(Machine& machine, int order);
  /// Works out all orders up to this one, whose inputs have all been written.
  void expandTo(int order);
  /// All that advance() reads and writes.
  [[nodiscard]] std::array<Storage, 2> storage() const { return {terms_, rules_}; }

  [[nodiscard]] double* operator[](int slot) { return &terms_[offsetOf(slot)]; }
  [[nodiscard]] const double* operator[](int slot) const { return &terms_[offsetOf(slot)]; }
  /// Whether all of a slot's terms above order 0 are 0.
  [[nodiscard]] bool isSteady(int slot) const { return steady_[slot] != 0; }
  /// The work of all orders up to this one.
  [[nodiscard]] std::int64_t cost(int order) const {
    return std::int64_t{order} * (count(rules_) + products_ * order / 4);
  }

 private:
  /// Several operations share a rule: a difference is a Sum, and a negation or a shift is Signed.
  enum class Kind : std::uint8_t {
    Sum,
    Signed,
    Scale,
    Times,
    Over,
    Mul,
    Div,
    Square,
    Power,
    Sqrt,
    Exp,
    Log,
    Wave,
    Tangent,
    ArcSine,
    ArcTangent,
    Angle,
    Spline,
    Select
  };
  /// out, a, b and helper are offsets into terms_.
  struct Rule {
    Kind kind = Kind::Sum;
    int out = 0;
    int a = 0;
    int b = 0;
    int helper = 0;
    double p = 0;
    double q = 0;
  };
  /// A companion series that the tape itself lacks, such as the cosine beside a sine.
  struct Helper {
    Op of = Op::Sin;
    int offset = 0;
    int slot = 0;
  };

  [[nodiscard]] int offsetOf(int slot) const { return slot * stride_; }
  Rule ruleFor(const Tape& tape, int slot);
  int addHelper(const Tape& tape, int slot);

  std::vector<Rule> rules_;
  std::vector<Helper> helpers_;
  std::vector<char> steady_;
  std::vector<double> terms_;
  int stride_ = 1;
  std::vector<Routine> routines_;  ///< of expandTo(), by order
  int products_ = 0;
};

}  // namespace pendula
