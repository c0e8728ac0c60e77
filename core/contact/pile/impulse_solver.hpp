#pragma once

#include <vector>

#include "dynamics/dynamics.hpp"
#include "dynamics/row.hpp"

namespace pendula {

/// Finds the impulses of one step at all contacts together, by projected Gauss–Seidel sweeps (Jean 1999): each normal
/// impulse is ≥ 0 and brings its speed up to a target, and friction stops the slip within Coulomb's cone.
class ImpulseSolver {
 public:
  /// One side of a contact: a body and its arm to the point.
  struct End {
    int body = 0;
    Vec2 arm;
    Vec2 drift;  ///< the point's velocity, if the body is not free
  };

  /// What the caller sets and reads of a contact.
  struct Impulse {
    double normal = 0;
    double tangent = 0;
    double target = 0;  ///< the least normal speed afterwards
    double friction = 0;
  };

  struct Speeds {
    double normal = 0;
    double tangent = 0;
  };

  ImpulseSolver(const Model& model, Dynamics& dynamics, Meter& meter);

  void clear();
  /// Adds a contact, which gets the next number. Dynamics::evaluate() has run.
  void add(const End& first, const End& second, Vec2 normal);
  void add(const Row& normal, const Row& tangent);

  /// Of a contact at these rates, which have kSpare zeros after the last.
  [[nodiscard]] Speeds speedsAt(int contact, const double* rates) const;
  /// The part of the speeds that fixed bodies and drives make.
  [[nodiscard]] Speeds driftOf(int contact) const {
    return {lines_[contact].normalDrift, lines_[contact].tangentDrift};
  }
  /// Applies `impulses` as they stand to `rates`, and improves them until no sweep changes a speed by `tolerance`.
  /// Without `drifting` it is for positions: fixed bodies stand still.
  void solve(std::vector<double>& rates, double tolerance, int sweeps, bool drifting = true);
  /// Adds the generalised impulses of the contacts on coordinates that joints hold.
  void addCoupledForces(Values force) const;

  /// Fixed bodies and particles are given these extra rates, which stay 0, so that the sweep has no branch.
  static constexpr int kSpare = 2;
  std::vector<Impulse> impulses;

 private:
  /// A contact's rows, in the form for two bodies that nothing else holds; else `general` is its place in general_.
  struct Line {
    int first = 0;  ///< the indexes of the rates of x and of the angles
    int second = 0;
    int firstTurn = 0;
    int secondTurn = 0;
    Vec2 normal;
    Vec2 normalArms;  ///< arm × normal, for the first and the second
    Vec2 tangentArms;
    double normalDrift = 0;
    double tangentDrift = 0;
    double normalMass = 0;
    double tangentMass = 0;
    double mobility = 0;  ///< 1/normalMass
    double coupling = 0;  ///< the slip that a unit normal impulse makes
    int general = -1;
  };
  /// Rows, and the change of rates that a unit impulse along each makes through all joints.
  struct General {
    Row normal;
    Row tangent;
    Row normalResponse;
    Row tangentResponse;
  };

  double respond(const Row& row, Row& response);
  static void fillRow(const Line& line, Vec2 direction, Vec2 arms, int size, Row& row);
  void push(const Line& line, double normal, double tangent, double* rates) const;
  double relax(int contact, double* rates, double drifting);

  const Model& model_;
  Dynamics& dynamics_;
  Meter& meter_;
  std::vector<double> inverseMass_;
  std::vector<char> coupled_;  ///< by coordinate
  std::vector<Line> lines_;
  std::vector<General> general_;
  int generalCount_ = 0;
  std::int64_t generalWork_ = 0;
  double largestMass_ = 0;
  std::vector<int> working_;
  std::vector<int> waiting_;
  std::vector<double> scratch_;
  Row normalRow_;
  Row tangentRow_;
};

}  // namespace pendula
