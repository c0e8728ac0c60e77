#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/watchdog.hpp"
#include "formula/syntax.hpp"
#include "formula/table.hpp"
#include "scenario/entry.hpp"
#include "scenario/frames.hpp"
#include "scenario/param_uses.hpp"
#include "scenario/setup.hpp"

namespace pendula {

struct Scenario;

/// Some members of one entry.
struct Selection {
  Entry* entry = nullptr;
  int first = 0;
  int count = 1;
  bool whole = false;  ///< a group by its bare name
};

/// A param p that a linear system takes as its input. The formulas read it as p + u, and its rate as u', where u, u'
/// and u'' are three variables that stay 0 in a run.
struct ParamInput {
  int param = 0;
  int variable = 0;            ///< the first of the three
  std::vector<double> shares;  ///< by param: its derivative by p
};

/// The names of a scenario, and the meaning of formulas among them. Its methods throw InputError.
class Scope {
 public:
  /// The scope in which a scenario is read.
  explicit Scope(Scenario& scenario);
  /// A scope for a host's formulas, which go into `graph`. It has the names of one that has been read, and leaves
  /// that as it is.
  Scope(const Scope& compiled, const Model& model, const Setup& setup, Graph& graph);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Graph& graph() const { return graph_; }
  /// An expression that the scenario holds, in this scope's graph.
  Expr adopt(Expr f) { return copier_(f); }
  Vector adopt(Vector v) { return {adopt(v.x), adopt(v.y)}; }

  Entry& declare(Section section, const Json& json);
  [[nodiscard]] std::deque<Entry>& entries() const { return entries_; }
  /// A name that matches none exactly is looked up again in Unicode's normal form C.
  [[nodiscard]] Entry* find(std::string_view name) const;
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
    /// Its bit in PeekRecord::locals.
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
  /// Null if there is none. It is read on first use.
  std::shared_ptr<const Table> tableNamed(std::string_view name);
  /// The input that stands for a number which only the simulation knows.
  Expr readingOf(Reading::Kind kind, int first = 0, int count = 0);
  /// The total derivative by time.
  Expr rateOf(Expr f);

  /// What `peek` has looked at.
  struct PeekRecord {
    std::uint64_t locals = 0;
    std::int64_t nodes = 0;
  };
  /// The value of a short formula of indexes and params, without sums or draws. It changes nothing and throws nothing.
  std::optional<double> peek(const Syntax& node, PeekRecord& peeked);

  /// How far the sums of one formula have got.
  struct PartialSum {
    std::vector<Expr> terms;  ///< of the sum at hand
    std::int64_t termCount = 0;
    std::int64_t work = 0;
  };
  /// Adds some more terms of a sum that no index encloses. True when it is complete; `lower` then takes it as done.
  bool expandSum(const Json& formula, const Syntax& sum, PartialSum& partial);
  [[nodiscard]] bool hasTooManyMembers() const;
  /// Of reading and of the graph together.
  [[nodiscard]] std::int64_t totalWork() const;

  /// Until this is called, while the params are themselves being read, each is just its value.
  void makeParamsInputs() { paramsAreInputs_ = true; }
  /// What a param's name stands for: its input, or its value where that would cost too much.
  Expr paramOf(Entry& entry, int member);
  /// What a let's name stands for.
  Expr letOf(Entry& entry, int member);
  /// The value of a formula of params alone, on which the model's structure then depends; any other as it is.
  Expr decided(Expr f);
  /// Says that f's params have gone into numbers, where `diff` cannot see them.
  void hideFromDiff(Expr f);
  /// Whether a model that was read in this scope is right for the groups, seed and params of the other.
  [[nodiscard]] bool hasStructureOf(const Scope& other) const;
  [[nodiscard]] bool hasUsedParamInputs() const { return hasUsedParamInputs_; }

  /// Makes a lone param an input, whose variables begin at this one.
  void addInput(const std::string& name, int variable);
  [[nodiscard]] bool movesWithInput(Expr f) const;
  /// Under LoadOptions::holdsTime, f with t = 0 and with the inputs added to their params; else f.
  Expr held(Expr f);

  std::vector<ParamInput> inputs;
  ParamUses uses;
  std::vector<Reading> readings;  ///< what the Reading inputs stand for
  /// Of formulas that are valid but hardly what was meant, each with the value that holds it.
  std::vector<std::pair<const Json*, std::string>> warnings;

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
  struct KnownTable {
    std::shared_ptr<const Table> table;
    bool paramsWereInputs = false;
    bool isBeingRead = false;
    bool failed = false;
  };
  /// Shared with the scopes of hosts, for which every definition is already known.
  struct Names {
    std::deque<Entry> entries;
    std::map<std::string, int, std::less<>> byName;
    std::map<const Json*, KnownTable> tables;
  };
  class Defining;
  class Lowering;

  static std::uint64_t bitOfLocal(std::size_t place) { return std::uint64_t{1} << std::min<std::size_t>(place, 63); }
  /// NaN where there is no value. `allowance` is in nodes.
  double peekAt(const Syntax& node, std::uint64_t& locals, int& allowance);

  /// In entries_, or -1.
  [[nodiscard]] int placeOf(std::string_view name) const;
  [[nodiscard]] bool isSameName(std::string_view a, std::string_view b) const;
  Members enumerate(const std::vector<IndexRange>& ranges, const std::string& what);
  int wholeNumber(const Syntax& node, std::string_view what);
  Selection select(const Syntax& reference);
  Entry& resolve(const Syntax& reference);
  void requireRead(const Selection& selection) const;
  Point pointOnBeam(const Json& value);

  Expr lower(const Syntax& node);
  Expr lowerNode(const Syntax& node);
  Expr lowerChain(const Syntax& node);
  Expr lowerReference(const Syntax& node);
  Expr lowerCall(const Syntax& node);
  [[nodiscard]] const Json* tableEntry(std::string_view name) const;
  Expr lowerSum(const Syntax& node);
  /// Adds terms until the total work passes `until`. True when all are there.
  bool addTerms(const Syntax& node, std::vector<Expr>& terms, std::int64_t until);
  void defineFromFarEnd(Entry& entry, int member);
  Expr lowerPower(Expr base, Expr exponent);
  Expr lowerDiff(const Syntax& node);
  void warnOfDiff(const Syntax& node, Expr f, Expr by);
  Expr diffByParam(Expr f, int param, const Syntax& name);
  Expr rateOfParam(int param, int by, std::map<int, Expr>& known);
  [[nodiscard]] bool foldsParams() const;
  [[nodiscard]] bool isMoving(int param) const;
  /// What the inputs add to a param (order 0) or to its rate (order 1).
  Expr changeOfParam(int param, int order);
  /// f with the values of its params in their place.
  Expr withValues(Expr f);
  Expr lowerDraw(const Syntax& node);
  /// Fails if the node is a rate in another notation, such as `xdot` or `dx/dt`.
  void refuseSpeltRate(const Syntax& node);
  [[noreturn]] void failUnknownName(const Syntax& node);
  [[noreturn]] void failUnknownFunction(const Syntax& node);

  const Scenario& scenario_;
  const Model& model_;
  const Setup& setup_;
  Graph& graph_;
  GraphCopier copier_{graph_};
  std::shared_ptr<Names> names_;
  std::deque<Entry>& entries_ = names_->entries;
  std::map<std::string, int, std::less<>>& byName_ = names_->byName;
  std::map<std::array<int, 3>, int> readingPlaces_;

  bool paramsAreInputs_ = false;
  bool hasUsedParamInputs_ = false;
  bool differentiatesByParams_ = false;
  bool inDiff_ = false;
  std::vector<char> hiddenFromDiff_;  ///< by param

  std::int64_t memberTotal_ = 0;
  std::int64_t rangeTotal_ = 0;

  std::vector<Local> locals_;
  int base_ = 0;  ///< locals below it belong to an outer definition
  const Entry* entry_ = nullptr;
  bool mayDraw_ = false;
  const Json* formula_ = nullptr;  ///< the value being lowered
  std::vector<std::pair<const Entry*, int>> defining_;
  int depth_ = 0;
  std::int64_t terms_ = 0;

  std::int64_t formulaStart_ = 0;  ///< the total work when the outermost formula was begun
  bool inIndex_ = false;           ///< or in the end of a range
  std::map<const Syntax*, Expr> expandedSums_;
};

/// The terms of a `sum`, added up.
Expr addedUp(std::vector<Expr> terms);

/// Parses a string value, once.
const Syntax& syntaxOf(const Json& value);

}  // namespace pendula
