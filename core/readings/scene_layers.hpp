#pragma once

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "scenario/instance.hpp"
#include "simulation/sample.hpp"

namespace pendula {

/// Flat arrays for drawing the present instant. Each has a fixed number of values an item.
enum class Layer {
  Poses,        ///< a body: x, y, angle of its frame
  Centres,      ///< a body: x, y of its centre of mass, then vx, vy there, and the spin
  NetForces,    ///< a body: fx, fy, torque about the centre of mass; 0 if it is fixed
  Springs,      ///< a linear spring: x1, y1, x2, y2
  Joints,       ///< a joint: x1, y1, x2, y2, then fx, fy, torque on the second body, then its axis in the world, x, y
  Applied,      ///< a force of type `force`: x, y, fx, fy
  Contacts,     ///< an acting contact: rule, x1, y1, x2, y2, nx, ny, depth, normal force, friction along perp(normal)
  Nearest,      ///< a contact rule: gap, x1, y1, x2, y2, nx, ny
  Coordinates,  ///< a coordinate, typed or of a body: its value
  Beams,        ///< an element: its beam, then for each end x, y, the tangent's angle and the bending moment
  /// A span of a rope or cable: its stretch, that one's slack, x1, y1, x2, y2, then the pulley at the span's end: x, y,
  /// the radius (negative for clockwise) and the wrapped angle.
  Cables,
  Gears,    ///< a pair: for each gear its body, x, y, angle and pitch radius, then 1 if the second is a ring
  Torsions  ///< a torsion spring: x, y and the angle of each end
};

struct LayerLayout {
  std::string_view name;
  int width;  ///< values an item
};
/// In the order of `Layer`.
inline constexpr std::array kLayerLayouts{
    LayerLayout{"poses", 3},       LayerLayout{"centres", 5}, LayerLayout{"netForces", 3}, LayerLayout{"springs", 4},
    LayerLayout{"joints", 9},      LayerLayout{"applied", 4}, LayerLayout{"contacts", 10}, LayerLayout{"nearest", 7},
    LayerLayout{"coordinates", 1}, LayerLayout{"beams", 9},   LayerLayout{"cables", 10},   LayerLayout{"gears", 11},
    LayerLayout{"torsions", 6}};

/// The layers of one run.
class SceneLayers {
 public:
  explicit SceneLayers(const Instance& instance) : instance_(instance) {}

  void draw(Layer layer, Sample& sample, std::vector<double>& values);

 private:
  /// Runs the formulas of a layer that is made of the scenario's views; they are compiled on first use.
  const Tape& runViews(Layer layer, Sample& sample);
  void drawSprings(Sample& sample, std::vector<double>& values);

  const Instance& instance_;
  std::map<Layer, Tape> views_;
};

}  // namespace pendula
