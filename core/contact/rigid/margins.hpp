#pragma once

// The margins that decide what the rigid law takes to be 0, each with its reason. The solvers keep their own round-off
// thresholds, beside their code.

namespace pendula {

/// The lengths that count as 0 at one contact. A speed has the same ones, per second. They follow from the tolerance
/// and the method, and from the round-off in the coordinates.
struct Margins {
  double exact = 0;     ///< a gap this small touches; the tolerance, within the limits below
  double slack = 0;     ///< a contact that touches may drift this far, which is about the error of one step
  double zone = 0;      ///< points this close coincide; well above the slack, so that drift decides no tie
  double height = 0;    ///< a rebound that stays below this is none
  double roundOff = 0;  ///< the part of each that comes from the size of the coordinates

  /// At a dead centre a contact must sink in this far before its row is independent, and can push. Deeper is a jam.
  [[nodiscard]] double deepest() const { return 256 * zone; }
};

/// Margins::zone over Margins::slack.
inline constexpr double kZoneInSlacks = 16;
/// Limits on Margins::exact. Impacts are located to round-off whatever the tolerance, so a loose one need not blur
/// them.
inline constexpr double kFinestGap = 1e-15;
inline constexpr double kCoarsestGap = 1e-10;
inline constexpr double kFixedStepGap = 1e-12;

/// Rows of contacts and joints that differ by less than this angle count as dependent. Near a dead centre the angle is
/// about √(gap/length), so the rows of contacts that touch are dependent there, as they are at the dead centre itself.
/// Its square bounds the ratio of the masses that can rest on each other.
inline constexpr double kDependentAngle = 1e-5;
/// A gap is left as it is if closing it would move the bodies by more than this many times its size.
inline constexpr double kMostLeverage = 100;
/// Sliding friction that multiplies the forces by more than this jams.
inline constexpr double kJamAmplification = 1e5;

/// Where one feature takes over from another, their normals differ by about zone·curvature. A body that closes at less
/// than this angle to the surface has not struck it.
inline constexpr double kGrazingAngle = 1e-9;
/// The same at the start, where a velocity that is typed to six digits is meant to be along the surface.
inline constexpr double kTypedAngle = 1e-6;

/// A step that a contact ends sooner than this, in seconds and for no impact, has made no headway.
inline constexpr double kStalledStep = 1e-6;

}  // namespace pendula
