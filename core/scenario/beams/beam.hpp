#pragma once

#include <array>
#include <vector>

#include "scenario/frames.hpp"

namespace pendula {

/// A slender beam, straight when unloaded. Each node has three coordinates: its displacement u along the unloaded
/// beam, w across it, and the turn of its tangent. Small strains then keep their digits. The formulas read only params.
struct Beam {
  Vector from;
  Vector axis;  ///< of length 1
  Expr length;
  Expr density;     ///< mass per length
  Expr bending;     ///< EI
  Expr axial;       ///< EA
  Expr damping;     ///< in seconds
  Vector velocity;  ///< of `from`, at the start
  Expr spin;

  int elements = 0;
  int first = 0;               ///< coordinate; all u come first, then all w, then all turns
  std::vector<double> loaded;  ///< the shares of the length at which joints and forces act
  std::vector<double> nodes;   ///< as shares of the length
};

/// Shares of the length for the nodes, from 0 to 1, evenly spaced between the `loaded` places. One of those that is
/// within a quarter of an element of another node gets none, since a short element is a stiff one.
std::vector<double> placeNodes(int elements, std::vector<double> loaded);

/// A co-rotational Euler–Bernoulli element (Crisfield 1991), as formulas in a scope's graph. Relative to its chord it
/// is a cubic with small slopes. Its stretch is the mean over that arc, so bending stores no axial energy: it does not
/// lock. A place in it is ξ, from 0 to 1.
class BeamElement {
 public:
  BeamElement(Scope& scope, int beam, int element);

  /// A measure of deformation, with the energy stiffness·value²/2.
  struct Strain {
    Expr value;
    Expr stiffness;
  };
  /// The mean stretch, the turn from end to end, and the mean of the ends' slopes against the chord.
  [[nodiscard]] std::array<Strain, 3> strains() const;
  /// The viscous force along a strain.
  [[nodiscard]] Expr viscousStress(const Strain& strain) const;
  [[nodiscard]] Expr kineticEnergy() const;
  [[nodiscard]] Expr potentialEnergy(Vector gravity) const;
  /// x, y, and the angular momentum about the origin.
  [[nodiscard]] std::array<Expr, 3> momentum() const;

  [[nodiscard]] Vector position(double xi) const;
  [[nodiscard]] Expr angle(double xi) const;
  /// EI times the cubic's curvature: cheap, and right to second order in the element's length.
  [[nodiscard]] Expr elasticMoment(double xi) const;
  /// The bending moment that keeps the element in balance under its weight and inertia, which is far more exact.
  [[nodiscard]] Expr moment(double xi) const;

 private:
  /// Hermite's four vectors in the world: each end's position, and its tangent times the length.
  [[nodiscard]] std::array<Vector, 4> hermite() const;
  [[nodiscard]] Vector rateOf(Vector v) const;
  [[nodiscard]] Vector inWorld(Vector local) const { return local.x * axis_ + local.y * perp(axis_); }

  Scope& scope_;
  const Beam& beam_;
  int element_;
  Vector axis_;
  Expr length_;
  Expr mass_;
  std::array<Vector, 2> shift_;  ///< u and w of each end
  std::array<Expr, 2> turn_;
  Expr bend_;   ///< the second turn less the first
  Expr slope_;  ///< the mean turn less the chord's
};

/// The element that a point of a beam lies in, and where; at a node, the element that starts there.
struct BeamPlace {
  BeamElement element;
  double xi;
};
BeamPlace placeOnBeam(Scope& scope, const Point& point);

/// Of all beams together: x, y or the angular momentum.
Expr momentumOfBeams(Scope& scope, int part);

}  // namespace pendula
