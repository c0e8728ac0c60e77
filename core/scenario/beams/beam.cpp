#include "scenario/beams/beam.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/short_sort.hpp"
#include "formula/calculus.hpp"
#include "scenario/scenario.hpp"

namespace pendula {
namespace {

/// 420·∫ H_i·H_j dξ over Hermite's cubics.
constexpr std::array<std::array<double, 4>, 4> kHermiteMass{
    {{156, 22, 54, -13}, {22, 4, 13, -3}, {54, 13, 156, -22}, {-13, -3, -22, 4}}};

/// ∫ H_row·f dξ for the cubic f with these four vectors.
Vector weighted(int row, const std::array<Vector, 4>& vectors) {
  Vector sum;
  for (int j = 0; j < 4; ++j) sum = sum + kHermiteMass[row][j] / 420 * vectors[j];
  return sum;
}

Vector meanOf(const std::array<Vector, 4>& vectors) {
  return 0.5 * (vectors[0] + vectors[2]) + 1.0 / 12 * (vectors[1] - vectors[3]);
}

Vector cubicAt(double xi, const std::array<Vector, 4>& vectors) {
  const double rest = 1 - xi;
  return rest * rest * (1 + 2 * xi) * vectors[0] + xi * rest * rest * vectors[1] + xi * xi * (3 - 2 * xi) * vectors[2] -
         xi * xi * rest * vectors[3];
}

}  // namespace

std::vector<double> placeNodes(int elements, std::vector<double> loaded) {
  const double shortest = 0.25 / elements;
  sortCompactly(loaded, [](double share) { return share; });
  std::vector<double> breaks{0};
  for (const double share : loaded) {
    if (share - breaks.back() >= shortest && 1 - share >= shortest && count(breaks) < elements) breaks.push_back(share);
  }
  breaks.push_back(1);

  // Each further element goes to the span whose elements are the longest.
  std::vector<int> parts(breaks.size() - 1, 1);
  const auto sizeIn = [&](int span) { return (breaks[span + 1] - breaks[span]) / parts[span]; };
  for (int placed = count(parts); placed < elements; ++placed) {
    int longest = 0;
    for (int span = 1; span < count(parts); ++span) longest = sizeIn(span) > sizeIn(longest) ? span : longest;
    ++parts[longest];
  }
  std::vector<double> nodes;
  for (int span = 0; span < count(parts); ++span) {
    for (int part = 0; part < parts[span]; ++part) nodes.push_back(breaks[span] + part * sizeIn(span));
  }
  nodes.push_back(1);
  return nodes;
}

BeamElement::BeamElement(Scope& scope, int beam, int element)
    : scope_(scope),
      beam_(scope.scenario().beams[beam]),
      element_(element),
      axis_(scope.adopt(beam_.axis)),
      length_((beam_.nodes[element + 1] - beam_.nodes[element]) * scope.adopt(beam_.length)),
      mass_(scope.adopt(beam_.density) * length_) {
  for (int end = 0; end < 2; ++end) {
    const auto coordinate = [&](int kind) {
      return scope.graph().input(InputKind::Position, beam_.first + kind * (beam_.elements + 1) + element + end);
    };
    shift_[end] = {coordinate(0), coordinate(1)};
    turn_[end] = coordinate(2);
  }
  bend_ = turn_[1] - turn_[0];
  const Vector chord = Vector{length_, 0} + (shift_[1] - shift_[0]);
  const Vector tangent = unitVector((turn_[0] + turn_[1]) / 2);
  slope_ = atan(cross(chord, tangent) / dot(chord, tangent));
}

/// With the bend Δ and the slope m, arc/chord = 1 + Δ²/24 + 7Δ⁴/5760 + m²/10, and ∫κ² ds = (Δ² + 12m²)/l.
std::array<BeamElement::Strain, 3> BeamElement::strains() const {
  const Vector change = (1 / length_) * (shift_[1] - shift_[0]);
  const Expr ofSquare = 2 * change.x + dot(change, change);
  const Expr ofChord = ofSquare / (1 + sqrt(1 + ofSquare));
  const Expr bendSquared = bend_ * bend_;
  const Expr bowing = bendSquared * (1.0 / 24 + 7.0 / 5760 * bendSquared) + 0.1 * slope_ * slope_;
  const Expr flexure = scope_.adopt(beam_.bending) / length_;
  return {{{ofChord + (1 + ofChord) * bowing, scope_.adopt(beam_.axial) * length_},
           {bend_, flexure},
           {slope_, 12 * flexure}}};
}

Expr BeamElement::viscousStress(const Strain& strain) const {
  const Expr damping = scope_.adopt(beam_.damping);
  return damping.is(0) ? 0 : damping * strain.stiffness * scope_.rateOf(strain.value);
}

Vector BeamElement::rateOf(Vector v) const { return {scope_.rateOf(v.x), scope_.rateOf(v.y)}; }

/// ∫ ρ·|r'|²/2 ds over the cubic, with the products of unit normals worked out.
Expr BeamElement::kineticEnergy() const {
  const std::array<Vector, 2> v{rateOf(shift_[0]), rateOf(shift_[1])};
  const std::array<Expr, 2> swing{length_ * scope_.rateOf(turn_[0]), length_ * scope_.rateOf(turn_[1])};
  const Expr ofEnds = 78 * (dot(v[0], v[0]) + dot(v[1], v[1])) + 54 * dot(v[0], v[1]);
  const Expr ofTangents = 2 * (swing[0] * swing[0] + swing[1] * swing[1]) - 3 * swing[0] * swing[1] * cos(bend_);
  const Expr mixed = swing[0] * cross(unitVector(turn_[0]), 22 * v[0] + 13 * v[1]) -
                     swing[1] * cross(unitVector(turn_[1]), 13 * v[0] + 22 * v[1]);
  return mass_ / 420 * (ofEnds + ofTangents + mixed);
}

std::array<Vector, 4> BeamElement::hermite() const {
  const auto place = [&](int end) {
    const Vector unloaded{beam_.nodes[element_ + end] * scope_.adopt(beam_.length), 0};
    return scope_.adopt(beam_.from) + inWorld(unloaded + shift_[end]);
  };
  const auto tangent = [&](int end) { return length_ * inWorld(unitVector(turn_[end])); };
  return {place(0), tangent(0), place(1), tangent(1)};
}

Expr BeamElement::potentialEnergy(Vector gravity) const { return -mass_ * dot(gravity, meanOf(hermite())); }

std::array<Expr, 3> BeamElement::momentum() const {
  const std::array<Vector, 4> places = hermite();
  std::array<Vector, 4> velocities;
  for (int i = 0; i < 4; ++i) velocities[i] = rateOf(places[i]);
  Expr angular;
  for (int i = 0; i < 4; ++i) angular += cross(places[i], weighted(i, velocities));
  const Vector linear = mass_ * meanOf(velocities);
  return {linear.x, linear.y, mass_ * angular};
}

Vector BeamElement::position(double xi) const { return cubicAt(xi, hermite()); }

Expr BeamElement::angle(double xi) const {
  return atan2(axis_.y, axis_.x) + ((1 - xi) * turn_[0] + xi * turn_[1] - 6 * xi * (1 - xi) * slope_);
}

Expr BeamElement::elasticMoment(double xi) const {
  return scope_.adopt(beam_.bending) / length_ * (bend_ - 6 * (1 - 2 * xi) * slope_);
}

/// At an end it is the element's generalised force on the turn there. Between the ends, M'' = q + N·w'' with the load q
/// across the beam, the tension N and the deflection w from the chord.
Expr BeamElement::moment(double xi) const {
  const std::array<Vector, 4> places = hermite();
  const Vector gravity = scope_.adopt(scope_.scenario().gravity);
  std::array<Vector, 4> accelerations;  // less gravity
  for (int i = 0; i < 4; ++i) accelerations[i] = rateOf(rateOf(places[i])) - (i % 2 == 0 ? gravity : Vector());
  const std::array<Strain, 3> all = strains();
  const auto stress = [&](const Strain& strain) { return strain.stiffness * strain.value + viscousStress(strain); };
  const auto onEnd = [&](int end) {
    Expr torque = mass_ * cross(places[2 * end + 1], weighted(2 * end + 1, accelerations));
    const int coordinate = scope_.graph()[turn_[end].node()].b;
    for (const Strain& strain : all)
      torque += stress(strain) * derivative(strain.value, InputKind::Position, coordinate);
    return torque;
  };
  const Expr ofLoad = mass_ / 2 * cross(places[2] - places[0], cubicAt((1 + xi) / 3, accelerations));
  const Expr ofTension = stress(all[0]) * ((1 - 2 * xi) * slope_ - bend_ / 2);
  return xi * onEnd(1) - (1 - xi) * onEnd(0) + xi * (1 - xi) * (ofLoad + ofTension);
}

BeamPlace placeOnBeam(Scope& scope, const Point& point) {
  if (!scope.stateIsLaidOut)
    throw InputError("A point of a beam cannot be read here: this needs a constant, made of params.");
  const std::vector<double>& nodes = scope.scenario().beams[point.beam].nodes;
  const auto after = std::upper_bound(nodes.begin(), nodes.end() - 1, point.along);
  return {BeamElement(scope, point.beam, static_cast<int>(after - nodes.begin()) - 1),
          (point.along - after[-1]) / (after[0] - after[-1])};
}

Expr momentumOfBeams(Scope& scope, int part) {
  std::vector<Expr> terms;
  const std::vector<Beam>& beams = scope.scenario().beams;
  for (int beam = 0; beam < count(beams); ++beam) {
    for (int element = 0; element + 1 < count(beams[beam].nodes); ++element)
      terms.push_back(BeamElement(scope, beam, element).momentum()[part]);
  }
  return sumOf(std::move(terms));
}

}  // namespace pendula
