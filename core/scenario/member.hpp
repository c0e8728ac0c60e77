#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "scenario/checks.hpp"
#include "scenario/diagnostics.hpp"
#include "scenario/options.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

/// The distinct shapes so far, and the data of the latest.
struct ShapeCount {
  std::vector<double> latest;
  int edges = 0;
  int curves = 0;
};

/// What a shape of unit mass gives its body, as formulas of the params.
struct UnitShape {
  Vector centroid;
  Expr inertia;  ///< about the centroid
  Expr radius;   ///< of a circle
};

/// What all the readers share.
struct ReadContext {
  Scenario& scenario;
  Diagnostics& diagnostics;
  Setup& setup = *scenario.setup;

  /// The terms of the model's energies, summed when all are known.
  std::vector<Expr> kinetic;
  std::vector<Expr> potential;
  std::vector<Expr> elastic;
  /// The start, in three lists until their lengths are known.
  std::vector<double> positions;
  std::vector<double> rates;
  std::vector<double> variables;
  /// The data and the mass properties of the latest outline.
  std::vector<double> latestShape;
  UnitShape latestUnitShape;
  ShapeCount shapeCount;
  /// Where each contact rule of `contacts` was written.
  std::vector<const Json*> ruleSources;
  /// For each `track` and `roll`, the coordinate that its first member has for the place on the outline.
  std::map<const Entry*, int> pathCoordinates;
  /// Where a pin joins two bodies, the lower index first. A torsion spring between them is drawn there.
  std::map<std::pair<int, int>, Vector> hinges;
  /// Of ropes and cables so far.
  int stretchCount = 0;

  // The values are formulas of the params. Each returns the index of what it adds.
  int addCoordinate(Expr position, Expr rate, Expr mass);
  int addVariable(Expr start, Expr rate);
  // These two are for a state that has been laid out.
  /// Adds a variable that only events change.
  int addLatch(Expr start);
  void setStart(int coordinate, Expr position, Expr rate);
  /// Adds an input after the params, for a number that follows from them. The caller adds its update.
  Expr addDerivedParam(double value);
  /// A formula of the params as one such input, so that equations show its value.
  Expr asDerivedParam(Expr f);
  /// Spares a large group the copying of lists that grow.
  void expectCoordinates(int more);
  /// Whether a group of this many forces goes into a batch rather than into the graph.
  [[nodiscard]] bool isWorthBatching(std::int64_t members) const;
};

enum class Bound { Any, NotNegative, Positive, Fraction };

/// Reads the values of one JSON object. A bad value is reported and replaced by a harmless one, so that reading goes
/// on and one run finds all the mistakes.
class ObjectReader {
 public:
  ObjectReader(ReadContext& context, const Json& object) : context(context), json(object) {}

  /// Reports a missing key.
  const Json* require(std::string_view key);
  /// Null stands for a value that is missing, and gives `otherwise`.
  Expr formula(const Json* value, InputKinds allowed, Expr otherwise = 0, Bound bound = Bound::Any);
  /// A formula of the params alone.
  Expr constant(const Json* value, Expr otherwise, Bound bound = Bound::Any) {
    return formula(value, 0, otherwise, bound);
  }
  /// The value of such a formula. For any other value the model has to be compiled again.
  double number(const Json* value, double otherwise, Bound bound = Bound::Any) {
    return value == nullptr ? otherwise : scope.uses.decide(constant(value, otherwise, bound));
  }
  Vector vector(const Json* value, InputKinds allowed, std::string_view form = "[x, y]");
  /// Whether a formula of the params alone is 0. For the other answer the model has to be compiled again.
  [[nodiscard]] bool isZero(Expr f) const { return scope.uses.decideSign(f) == 0; }
  [[nodiscard]] bool isZero(Vector v) const { return isZero(v.x) && isZero(v.y); }
  std::string text(const Json* value);
  Point point(const Json* value);
  /// The bodies of a name or a list of names.
  std::vector<ContactPairs::Span> bodies(const Json& value);

  [[nodiscard]] const Json* operator[](std::string_view key) const { return json.find(key); }
  void checkKeys(Keys known, Keys alsoKnown = {}) const {
    pendula::checkKeys(json, known, alsoKnown, context.diagnostics);
  }
  void error(const Json* value, const std::string& text) const {
    context.diagnostics.error(value != nullptr ? *value : json, text);
  }
  /// Whether there was an error since this was made.
  [[nodiscard]] bool failed() const { return context.diagnostics.errorCount() > errorsBefore_; }

  /// Runs `read`; if it throws, reports that at `value`.
  template <class Read>
  void attempt(const Json& value, Read read) const {
    try {
      read();
    } catch (const InputError& problem) {
      context.diagnostics.report(problem, &value);
    }
  }

  ReadContext& context;
  const Json& json;
  Scenario& scenario = context.scenario;
  Model& model = scenario.model;
  Scope& scope = scenario.scope;

 private:
  int errorsBefore_ = context.diagnostics.errorCount();
};

/// The values of one member of an entry, with its indexes in scope.
class Member : public ObjectReader {
 public:
  Member(ReadContext& shared, Entry& owner, int number)
      : ObjectReader(shared, *owner.json), entry(owner), index(number), within_(scope, &owner, number) {}

  /// The two points of `between`.
  std::array<Point, 2> between();
  /// At one early member of a large group, how many are still to come; else 0.
  [[nodiscard]] int worthReserving() const {
    return index == 256 && context.diagnostics.errorCount() == 0 ? entry.members.size() - index : 0;
  }
  [[nodiscard]] std::string name() const { return entry.memberName(index); }

  Entry& entry;
  const int index;

 private:
  Scope::Within within_;
};

}  // namespace pendula
