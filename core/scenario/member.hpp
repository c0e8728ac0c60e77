#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scenario/checks.hpp"
#include "scenario/diagnostics.hpp"
#include "scenario/options.hpp"
#include "scenario/scenario.hpp"

namespace pendula {

/// The distinct shapes so far, and the recipe of the latest.
struct ShapeCount {
  std::vector<double> latest;
  int edges = 0;
  int curves = 0;
};

/// What all the readers share.
struct ReadContext {
  Scenario& scenario;
  Diagnostics& diagnostics;
  const LoadOptions& options;

  /// The terms of the model's energies, summed when all are known.
  std::vector<Expr> potential;
  std::vector<Expr> elastic;
  /// The start, in three lists until their lengths are known.
  std::vector<double> positions;
  std::vector<double> rates;
  std::vector<double> variables;
  /// The recipe and the mass properties of the latest outline.
  std::vector<double> latestShape;
  MassProperties latestMass;
  ShapeCount shapeCount;
  /// Where each contact rule of `contacts` was written.
  std::vector<const Json*> ruleSources;

  /// Adds a coordinate and returns its index.
  int addCoordinate(double position, double rate, double mass);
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
  Expr formula(const Json* value, Sources allowed, Expr otherwise = 0, Bound bound = Bound::Any);
  double number(const Json* value, double otherwise, Bound bound = Bound::Any) {
    return value == nullptr ? otherwise : formula(value, 0, otherwise, bound).value();
  }
  Vector vector(const Json* value, Sources allowed, std::string_view form = "[x, y]");
  Vec2 constantVector(const Json* value, std::string_view form = "[x, y]");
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
