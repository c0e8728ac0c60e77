#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/numbers.hpp"
#include "formula/graph.hpp"
#include "formula/table.hpp"
#include "formula/tape.hpp"
#include "geometry/outline.hpp"
#include "model/batches.hpp"
#include "model/body.hpp"
#include "model/contacts.hpp"
#include "model/joint_friction.hpp"
#include "model/members.hpp"
#include "model/reading.hpp"
#include "model/settings.hpp"

namespace pendula {

/// Where the energy that a force gives or takes is booked.
enum class Account { Work, Dissipated };

/// A force of `size` along the gradient of `along`: the generalised force size · ∂along/∂q.
struct Load {
  Expr size;
  Expr along;
  Account account = Account::Work;
};

/// A formula held at 0 by the force λ·∂F/∂q, or by λ·∂F/∂q' if it has rates in it.
struct Constraint {
  enum class Kind {
    Plain,
    Phase,    ///< it has one of Model::startConstants in it, so it says nothing about where the start is
    Outline,  ///< it follows an outline, which must not jump
  };
  Expr value;
  int owner = 0;  ///< in Model::constraintGroups: the joint or typed constraint that it is a row of
  Kind kind = Kind::Plain;
  [[nodiscard]] bool onRates() const { return value.reads(InputKind::Rate); }
};

/// Part of an event's action: y[index] becomes `value`.
struct Assignment {
  int index = 0;
  Expr value;
};

struct Event {
  Expr when;
  Expr guard = 1;
  int direction = 0;  ///< 1 up, -1 down, 0 both
  std::vector<Assignment> assignments;
  bool stops = false;
  bool ofJoint = false;  ///< a joint keeps count of turns with it, or guards its own range
  /// Of such a guard: why the run cannot go on once `when` is 0, and why a start is refused where it is not above 0.
  std::string failure;
  std::string refusal;
};

/// A derived param that is to have the value of a formula at the assembled start: the phase of two gears, the length of
/// a cable.
struct StartConstant {
  int param = 0;
  Expr value;
};

/// The formulas of t that move a Driven body's frame.
struct Drive {
  int body = 0;
  std::array<Expr, 3> pose;  ///< x, y, angle
};

/// Coordinates that sample one field at the nodes of a beam: its displacements, or its angles.
struct NodalField {
  int first = 0;
  int size = 0;
};

/// A mechanical system, however it was written: L = Σ mass·q'²/2 + weight·q + lagrangian − potential − elastic, with
/// loads, constraints, gaps and events. Its state is y = (q, q', z).
struct Model {
  std::shared_ptr<Graph> graph = std::make_shared<Graph>();
  Settings settings;
  std::vector<double> params;  ///< the values that its numbers were worked out from

  std::vector<double> mass;         ///< the constant diagonal part of M, a number for each coordinate
  std::vector<double> weight;       ///< the constant part of the force, a number for each coordinate
  std::vector<Expr> variableRates;  ///< z'; the first two variables are the ledger's, and have 0 here
  std::vector<double> start;        ///< y as written, before assembly

  Expr lagrangian;
  Expr potential;
  Expr elastic;
  std::vector<Load> loads;
  Batches batches;
  std::vector<Constraint> constraints;
  std::vector<Event> events;
  std::vector<Reading> readings;  ///< what the Reading inputs of its formulas stand for

  std::vector<std::shared_ptr<const Table>> tables;  ///< those that its formulas and outlines refer to

  Vec2 gravity;
  std::vector<Body> bodies;
  std::vector<Outline> outlines{Outline()};
  std::vector<Drive> drives;
  std::vector<NodalField> nodalFields;

  std::vector<ContactRule> contactRules;
  ContactPairs contactPairs;
  std::vector<Gap> gaps;
  std::vector<JointFriction> frictions;
  std::vector<StartConstant> startConstants;

  std::vector<Group> bodyGroups;
  std::vector<Group> coordinateGroups;  ///< the typed coordinates, by their index in q
  std::vector<Group> variableGroups;
  std::vector<Group> constraintGroups;
  std::vector<Group> eventGroups;
  std::vector<Group> contactGroups;  ///< by rule

  /// What stands for 1 m where a length has to be judged small: the size of a scene that is smaller than that.
  double lengthUnit = 1;

  /// What a distance from the constraints is measured against.
  [[nodiscard]] double positionSize(ConstValues y) const { return std::max(lengthUnit, maxAbs(y.first(mass.size()))); }
  /// Sets lengthUnit from the start and the shapes.
  void measureLengthUnit();
  /// Visits every formula, to read or to replace it.
  void forEachFormula(const std::function<void(Expr&)>& visit);

  [[nodiscard]] int coordinateCount() const { return count(mass); }
  [[nodiscard]] int stateSize() const { return 2 * coordinateCount() + count(variableRates); }
  [[nodiscard]] int rateIndex(int coordinate) const { return coordinateCount() + coordinate; }
  [[nodiscard]] int variableIndex(int variable) const { return 2 * coordinateCount() + variable; }
  /// Where y holds an input; -1 for the time.
  [[nodiscard]] int stateIndex(InputKind kind, int index) const {
    return kind == InputKind::Time
               ? -1
               : index + (static_cast<int>(kind) - static_cast<int>(InputKind::Position)) * coordinateCount();
  }
  /// Where y holds energy.work or energy.dissipated.
  [[nodiscard]] int ledgerIndex(Account account) const { return variableIndex(static_cast<int>(account)); }

  [[nodiscard]] const Outline& outlineOf(int body) const { return outlines[bodies[body].outline]; }
  [[nodiscard]] BodyMotion motionOf(int body, ConstValues y) const;
  [[nodiscard]] std::string bodyName(int body) const { return nameIn(bodyGroups, body); }
  [[nodiscard]] std::string contactName(int rule) const { return nameIn(contactGroups, rule); }
  /// Of the joint or constraint that a row belongs to.
  [[nodiscard]] std::string constraintName(int row) const { return nameIn(constraintGroups, constraints[row].owner); }
  /// A typed coordinate's name, or one such as "bob.x".
  [[nodiscard]] std::string coordinateName(int coordinate) const;
  /// A component of y for a message, such as "`bob.x`" or "the rate of `θ`".
  [[nodiscard]] std::string describeComponent(int component) const;
};

/// The inputs of a tape at an instant; `time` must outlive them.
Inputs inputsOf(const Model& model, const double& time, ConstValues y);

}  // namespace pendula
