#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "formula/expr.hpp"

namespace pendula {

/// One member of an entry of `contacts`, or the stops of one rope or joint.
struct ContactRule {
  bool soft = false;
  bool ofJoint = false;  ///< a rope or a limit, which a start may break by any amount
  double restitution = 0;
  double friction = 0;
  double stiffness = 0;
  double exponent = 1;
  double dissipation = 0;
  double margin = 0;
  double viscous = 0;
  double smoothing = 1e-3;  ///< the sliding speed over which soft Coulomb friction builds up
};

/// A formula of the positions and the time that is kept at or above 0: a typed gap, a rope, or one limit of a joint.
struct Gap {
  Expr gap;
  Expr slip;  ///< linear in the rates; 0 without friction
  int rule = 0;
};

/// Which rule, if any, covers a pair of bodies.
class ContactPairs {
 public:
  /// The bodies first..last-1.
  struct Span {
    int first = 0;
    int last = 0;
  };
  struct Sides {
    int rule = 0;
    std::vector<Span> first;
    std::vector<Span> second;
  };
  struct Cover {
    int rule = -1;
    bool swapped = false;  ///< whether the rule's first body is b; never where both orders fit
  };

  /// For two different bodies, of which at least one is free.
  [[nodiscard]] Cover coverOf(int a, int b) const;
  /// The bodies that some rule covers, in rising order.
  [[nodiscard]] const std::vector<int>& bodies() const { return bodies_; }
  [[nodiscard]] const std::vector<Sides>& named() const { return named_; }
  /// The places in named() of the entries that name this body.
  [[nodiscard]] const std::vector<int>& namedOf(int body) const { return namedOfBody_[body]; }
  /// The rule without `between`, or -1.
  [[nodiscard]] int otherwise() const { return otherwise_; }

  void add(Sides sides) { named_.push_back(std::move(sides)); }
  void coverTheRest(int rule) { otherwise_ = rule; }
  void markJoined(int a, int b) { joined_.insert(key(a, b)); }
  /// Builds the look-up; call it once, after the last change.
  void index(int bodyCount);

 private:
  static std::uint64_t key(int a, int b);

  std::vector<Sides> named_;
  int otherwise_ = -1;
  std::unordered_set<std::uint64_t> joined_;
  std::vector<int> bodies_;
  std::vector<std::vector<int>> namedOfBody_;
};

}  // namespace pendula
