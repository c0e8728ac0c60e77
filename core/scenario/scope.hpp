#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/watchdog.hpp"
#include "formula/syntax.hpp"
#include "scenario/entry.hpp"

namespace pendula {

struct Scenario;

/// Some members of one entry.
struct Selection {
  Entry* entry = nullptr;
  int first = 0;
  int count = 1;
  bool whole = false;  ///< a group by its bare name
};

/// The names of a scenario, and the meaning of formulas among them. Its methods throw InputError.
class Scope {
 public:
  explicit Scope(Scenario& scenario) : scenario_(scenario) {}

  Entry& declare(Section section, const Json& json);
  [[nodiscard]] std::deque<Entry>& entries() { return entries_; }
  [[nodiscard]] Entry* find(std::string_view name);
  /// Works out the entry's `for`, if that is not yet done.
  const Members& membersOf(Entry& entry);

  /// While it lives, formulas see one member's indexes, and no index of whoever asked for it.
  class Within {
   public:
    Within(Scope& scope, const Entry* entry, int member);
    ~Within();
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;

   private:
    Scope& scope_;
    const Entry* outerEntry_;
    int outerBase_;
    bool outerMayDraw_;
  };

  /// While it lives, a name stands for a value: an index, or the variable of a curve.
  class Binding {
   public:
    Binding(Scope& scope, std::string_view name, Expr value);
    ~Binding() { scope_.locals_.pop_back(); }
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    void set(Expr value) { scope_.locals_[place_].value = value; }
    /// Its bit in Glimpse::locals.
    [[nodiscard]] std::uint64_t bit() const { return bitOfLocal(place_); }

   private:
    Scope& scope_;
    std::size_t place_;
  };

  /// A number, true or false, or a formula. Errors are placed at the value.
  Expr lower(const Json& value);
  /// A formula that a host asks for, once for each member of `range`, which may be empty.
  std::vector<Expr> lowerForHost(const std::vector<std::string>& formulas, const std::string& range);
  /// The members that a name such as `node`, or `node[i+1]`, stands for.
  Selection selectIn(const Json& value, const Syntax& reference);
  Selection select(const Json& name);
  Point point(const Json& value);
  Point pointOf(Entry& entry, int member);
  /// A param's or a let's value, or a variable's rate.
  Expr definitionOf(Entry& entry, int member);
  /// The total derivative by time.
  Expr rateOf(Expr f);

  /// What `peek` has looked at.
  struct Glimpse {
    std::uint64_t locals = 0;
    std::int64_t nodes = 0;
  };
  /// The value of a short formula of indexes and params, without sums or draws. It changes nothing and throws nothing.
  std::optional<double> peek(const Syntax& node, Glimpse& glimpse);

  /// How far the sums of one formula have got.
  struct PartialSum {
    std::vector<Expr> terms;  ///< of the sum at hand
    std::int64_t termCount = 0;
    std::int64_t work = 0;
  };
  /// Adds some more terms of a sum that no index encloses. True when it is complete; `lower` then takes it as done.
  bool prepareSum(const Json& formula, const Syntax& sum, PartialSum& partial);
  [[nodiscard]] bool hasTooManyMembers() const;
  /// Of reading and of the graph together.
  [[nodiscard]] std::int64_t totalWork() const;

  /// The params that an index or the end of a range depends on.
  std::set<std::string> counts;

  /// Whether random() and normal() may stand in the formulas of the present member.
  void allowDraws() { mayDraw_ = true; }
  std::uint64_t seed = 0;
  bool seedIsKnown = true;
  /// Until then no formula can read the state.
  bool stateIsLaidOut = false;
  Work work;

 private:
  struct Local {
    std::string_view name;
    Expr value;
  };
  class Defining;
  class Lowering;

  static std::uint64_t bitOfLocal(std::size_t place) { return std::uint64_t{1} << std::min<std::size_t>(place, 63); }
  /// NaN where there is no value. `allowance` is in nodes.
  double peekAt(const Syntax& node, std::uint64_t& locals, int& allowance);

  Members enumerate(const std::vector<IndexRange>& ranges, const std::string& what);
  int wholeNumber(const Syntax& node, std::string_view what);
  Selection select(const Syntax& reference);
  Entry& resolve(const Syntax& reference);
  void requireRead(const Selection& selection) const;

  Expr lower(const Syntax& node);
  Expr lowerNode(const Syntax& node);
  Expr lowerChain(const Syntax& node);
  Expr lowerReference(const Syntax& node);
  Expr lowerCall(const Syntax& node);
  Expr lowerSum(const Syntax& node);
  /// Adds terms until the total work passes `until`. True when all are there.
  bool addTerms(const Syntax& node, std::vector<Expr>& terms, std::int64_t until);
  void defineFromFarEnd(Entry& entry, int member);
  Expr lowerDiff(const Syntax& node);
  Expr lowerDraw(const Syntax& node);
  [[noreturn]] void failUnknownName(const Syntax& node);
  [[noreturn]] void failUnknownFunction(const Syntax& node);

  Scenario& scenario_;
  std::deque<Entry> entries_;
  std::map<std::string, int, std::less<>> byName_;
  std::int64_t memberTotal_ = 0;
  std::int64_t rangeTotal_ = 0;

  std::vector<Local> locals_;
  int base_ = 0;  ///< locals below it belong to an outer definition
  const Entry* entry_ = nullptr;
  bool mayDraw_ = false;
  const Json* source_ = nullptr;  ///< the value being lowered
  std::vector<std::pair<const Entry*, int>> defining_;
  int depth_ = 0;
  std::int64_t terms_ = 0;
  std::int64_t workStart_ = 0;
  std::int64_t formulaStart_ = 0;  ///< the total work when the outermost formula was begun
  bool counting_ = false;
  std::map<const Syntax*, Expr> preparedSums_;
};

/// The terms of a `sum`, added up.
Expr addedUp(std::vector<Expr> terms);

/// Parses a string value, once.
const Syntax& syntaxOf(const Json& value);

}  // namespace pendula
