#pragma once

namespace pendula {

/// A number that only the simulation knows. Formulas read it as an input of InputKind::Reading.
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
    Measure,
  };
  Kind kind = Kind::Kinetic;
  int first = 0;  ///< the events or contact rules that it is taken over
  int count = 0;
};

}  // namespace pendula
