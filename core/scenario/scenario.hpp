#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "model/measure_state.hpp"
#include "model/model.hpp"
#include "scenario/beams/beam.hpp"
#include "scenario/entry.hpp"
#include "scenario/frames.hpp"
#include "scenario/json.hpp"
#include "scenario/scope.hpp"
#include "scenario/setup.hpp"
#include "scenario/study_spec.hpp"

namespace pendula {

/// What can be read and drawn of a joint.
struct JointView {
  Vector first;
  Vector second;
  Vector axis;
  Vector force;  ///< on the second body
  Expr torque;
  std::vector<Expr> tensions;  ///< of a link or a rope, or of each stretch of a cable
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

/// A member of `measures`. Its times are formulas of the params.
struct Measure {
  MeasureKind kind = MeasureKind::Max;
  Expr formula;
  Expr from;
  Expr to = kInfinity;
};

/// The formulas of the layers of these names; readings/scene_layers.hpp says what each item holds.
struct DrawnFormulas {
  std::vector<Expr> beams;
  std::vector<Expr> cables;
  std::vector<Expr> gears;
  std::vector<Expr> torsions;
};

/// A compiled scenario: a model whose formulas take the params as inputs, with the names that the text gave to things.
/// Nothing changes it once it has been read, so any number of runs share it; see Instance.
struct Scenario {
  Scenario() = default;
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;

  std::string text;
  std::shared_ptr<const Json> root;
  std::int64_t loadingWork = 0;  ///< what reading it took
  /// What it was read with. The numbers in `model` are for these values.
  std::shared_ptr<Setup> setup = std::make_shared<Setup>();
  Model model;
  Scope scope{*this};
  bool formulasReadParams = false;  ///< those of the model

  std::string title;
  std::vector<JointView> joints;
  std::vector<int> springs;  ///< each one's place in the model's batch, or ~ its place in looseSprings
  std::vector<SpringView> looseSprings;
  std::vector<AppliedView> applied;
  std::vector<Measure> measures;
  std::vector<StudySpec> studies;
  std::vector<Beam> beams;
  DrawnFormulas drawn;
  Vector gravity;

  // The formulas behind those of the model's numbers that depend on params or on the time.
  std::map<int, BodyFormulas> bodyFormulas;
  std::map<std::pair<InputKind, int>, Expr> startFormulas;

  /// The formulas that the motion is made of, to find the one that has no value.
  std::vector<std::pair<Expr, const Json*>> formulas;
};

}  // namespace pendula
