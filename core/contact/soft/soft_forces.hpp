#pragma once

#include <vector>

#include "contact/contact_law.hpp"
#include "contact/soft/pair_geometry.hpp"
#include "dynamics/gap_rows.hpp"

namespace pendula {

/// The forces of the soft law at one instant.
class SoftForces {
 public:
  SoftForces(const Model& model, Dynamics& dynamics, Meter& meter, PairGeometry& geometry, GapRows& gaps)
      : model_(model), dynamics_(dynamics), meter_(meter), geometry_(geometry), gaps_(gaps) {}

  /// Finds what acts in `pairs`: as many extrema as each holds if `held`, and otherwise those that have a depth.
  /// A pose that cannot be searched gives NaN.
  void find(std::span<const SoftPair> pairs, bool held, double time, ConstValues y);
  /// Adds what find() found to the forces and powers of the Dynamics.
  void apply(ConstValues y);
  void report(std::vector<ContactForce>& forces) const;

  /// The integral of the normal forces of one pair along a path, from its start to an elapsed time.
  double impulse(const SoftPair& pair, const DenseOutput& path, double elapsed);

 private:
  struct Acting {
    ContactForce force;
    int first = -1;
    int second = -1;
    double dissipated = 0;
  };

  double normalForce(const SoftPair& pair, const DenseOutput& path, double elapsed);
  void findOnBodies(const SoftPair& pair, const PairMotion& motion, bool held, std::vector<Acting>& acting);
  void findOnGap(const SoftPair& pair, bool held, double time, ConstValues y, std::vector<Acting>& acting);
  const BodyMotion& motionOf(int body, ConstValues y);
  void push(int body, Vec2 point, Vec2 force, ConstValues y);

  const Model& model_;
  Dynamics& dynamics_;
  Meter& meter_;
  PairGeometry& geometry_;
  GapRows& gaps_;
  std::vector<Acting> acting_;
  std::vector<Acting> spare_;
  std::vector<const GapRows::Evaluated*> rows_;  ///< by gap
  std::vector<double> y_;
  std::vector<BodyMotion> motions_;
  std::vector<std::int64_t> stamps_;  ///< the find() that each motion is from
  std::int64_t stamp_ = 0;
  bool failed_ = false;
};

}  // namespace pendula
