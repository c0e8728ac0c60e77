#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "scenario/entry.hpp"
#include "scenario/frames.hpp"
#include "scenario/json.hpp"
#include "scenario/named_constants.hpp"
#include "scenario/options.hpp"
#include "scenario/scope.hpp"

namespace pendula {

/// A number that only the simulation knows. Formulas read it as an input of Source::Reading.
struct Reading {
  enum class Kind {
    Kinetic,
    Potential,
    Elastic,
    Error,
    Total,
    Work,
    Dissipated,
    MomentumX,
    MomentumY,
    MomentumAngular,
    EventCount,
    EventTime,
    Gap,
    X1,
    Y1,
    X2,
    Y2,
    Nx,
    Ny,
    Depth,
    Normal,
    Friction,
    HitCount,
    HitTime,
    HitImpulse,
    GapForce,  ///< of one of Model::gaps
  };
  Kind kind = Kind::Kinetic;
  int first = 0;  ///< the events or contact rules that it is taken over
  int count = 0;
};

/// What can be read and drawn of a joint.
struct JointView {
  Vector first;
  Vector second;
  Vector axis;
  Vector force;  ///< on the second body
  Expr torque;
  Expr tension;
  Expr residual;
};

struct SpringView {
  Vector first;
  Vector second;
  Expr length;
  Expr tension;
};

struct AppliedView {
  Vector at;
  Vector force;
};

struct ParamView {
  std::string name;
  double value = 0;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> step;
  std::string unit;
  std::string label;
  int offset = 0;  ///< in the text
};

/// A body's constants as the text gave them.
struct WrittenBody {
  Expr mass;
  Expr inertia;
  Expr radius;
};

struct SweepAxis {
  std::string name;
  std::vector<double> values;
  std::vector<std::string> methods;  ///< instead of values, for `method`
};

/// A model with the names that its text gave to things, so that formulas can be asked of it later.
struct Scenario {
  Scenario() = default;
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;

  std::string text;
  LoadOptions options;
  std::int64_t loadingWork = 0;  ///< what reading it took
  std::unique_ptr<Json> root;
  std::deque<Json> supplied;  ///< the host's overrides

  Model model;
  Scope scope{*this};

  std::string title;
  std::vector<ParamView> params;
  std::vector<SweepAxis> sweep;
  std::vector<JointView> joints;
  std::vector<int> springs;  ///< each one's place in the model's batch, or ~ its place in looseSprings
  std::vector<SpringView> looseSprings;
  std::vector<AppliedView> applied;
  /// The formulas that the motion is made of, to find the one that has no value.
  std::vector<std::pair<Expr, const Json*>> formulas;
  std::vector<Reading> readings;
  std::map<std::array<int, 3>, int> readingPlaces;

  /// Read to be typeset, not to be run.
  bool isForReading = false;
  bool keepsNames = false;
  std::vector<NamedConstant> constants;
  std::vector<WrittenBody> writtenBodies;  ///< empty unless it is for reading

  [[nodiscard]] Expr massOf(int body) const {
    return isForReading ? writtenBodies[body].mass : model.bodies[body].mass;
  }
};

}  // namespace pendula
