#pragma once

#include <vector>

#include "simulation/simulation.hpp"

namespace pendula {

/// Flat arrays for drawing the present instant. Each has a fixed number of values an item.
enum class Layer {
  Poses,       ///< a body: x, y, angle of its frame
  Centres,     ///< a body: x, y of its centre of mass, then vx, vy there, and the spin
  NetForces,   ///< a body: fx, fy, torque about the centre of mass; 0 if it is fixed
  Springs,     ///< a linear spring: x1, y1, x2, y2
  Joints,      ///< a joint: x1, y1, x2, y2, then fx, fy, torque on the second body, then its axis in the world, x, y
  Applied,     ///< a force of type `force`: x, y, fx, fy
  Contacts,    ///< an acting contact: rule, x1, y1, x2, y2, nx, ny, depth, normal force, friction along perp(normal)
  Nearest,     ///< a contact rule: gap, x1, y1, x2, y2, nx, ny
  Coordinates  ///< a coordinate, typed or of a body: its value
};

void drawLayer(Simulation& simulation, Layer layer, std::vector<double>& values);

}  // namespace pendula
