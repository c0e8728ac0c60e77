#pragma once

// Small scenes on round numbers, as people type them: corners meet corners, faces land flat and gaps fit exactly.

#include <array>

#include "contact/generated_scene.hpp"

namespace pendula::testing {

/// Bodies that fit a unit square, stacked in columns.
class RoundScene : public GeneratedScene {
 public:
  RoundScene(int seed, bool soft, Placement placement = {}) : GeneratedScene(seed, placement) {
    text = "{\"params\": {\"m\": " + shortNumber(placement.mirror) + "}, \"gravity\": [0, " +
           pick<std::string>({"-10", "-10", "-10", "-9.81", "-9.81", "0"}) + "], \"bodies\": {";
    addFloor();
    bodies = pick({1, 2, 2, 3});
    for (int body = 0; body < bodies; ++body) addBody(body);
    text += "}, \"joints\": {";
    for (int body = 0; body < bodies; ++body) addJoint(body);
    text += "}, \"contacts\": {\"hit\": {";
    if (soft) {
      text += pick<std::string>({R"("stiffness": 1e5)", R"("stiffness": 1e6, "exponent": 1.5)"}) +
              pick<std::string>({"", R"(, "dissipation": 1)"}) + pick<std::string>({"", "", R"(, "margin": 0.05)"}) +
              pick<std::string>({"", R"(, "friction": 0.5, "smoothing": 0.1)"}) + R"(}}, "run": {"tolerance": 1e-10}})";
    } else {
      text += "\"restitution\": " + shortNumber(pick({0.0, 0.0, 0.5, 1.0}));
      text += ", \"friction\": " + shortNumber(pick({0.0, 0.0, 0.2, 0.5, 1.0})) + "}}}";
    }
  }

 private:
  /// `m` mirrors. Each shape has its lowest point `below` its origin, and fits a square of side 1.
  struct Shape {
    std::string keys;
    double below = 0;
  };

  void addFloor() {
    floorHalfWidth = 1.5;
    const std::string line = R"("line")";
    const std::string tile = R"("box", "width": 1, "height": 1)";
    switch (random_() % 14) {
      case 0: floorHalfWidth = 0; return addFixed("floor", R"("box", "width": 4, "height": 1)", {0, -0.5});
      case 1: return addFixed("floor", R"("rod", "length": 10)");
      case 2: return addFixed("floor", R"("polyline", "points": [[-5, 3], [-2, 0], [0, 0], [2, 0], [5, 3]])");
      case 3: return addFixed("floor", R"("curve", "x": "s", "y": "0", "range": [-5, 5])");
      case 4: return addFixed("floor", R"("box", "width": 3, "height": 4, "hollow": true)", {0, 2});
      case 5: return addFixed("floor", R"j("graph", "y": "max(0, abs(x) - 1.5)^2")j");
      case 6: floorHalfWidth = 0; return addFixed("floor", R"j("graph", "y": "-floor(m*x + 2)/2")j");
      case 7: return addFixed("floor", R"("circle", "radius": 2.5, "hollow": true)", {0, 2});
      case 8: return addFixed("floor", R"j("curve", "x": "s", "y": "s^2/4 - 1", "range": [-4, 4])j");
      case 9:
        addFixed("floor", line);
        return addFixed("pipe", R"j("curve", "x": "m*sin(s)", "y": "1 - cos(s)", "range": [0, "pi/2"])j", {1.5, 0});
      case 10:
        floorHalfWidth = 0.5;
        addFixed("left", tile, {-0.5, -0.5});
        return addFixed("right", tile, {0.5, -0.5});
      case 11: addFixed("step", tile, {2, 0.5}); [[fallthrough]];
      default: return addFixed("floor", line);
    }
  }

  Shape pickShape() {
    const Shape box{R"("box", "width": 1, "height": 1)", 0.5};
    const Shape disc{R"("circle", "radius": 0.5)", 0.5};
    return pick<Shape>({
        {"", 0},
        box,
        box,
        disc,
        {R"("circle", "radius": 0.25)", 0.25},
        {R"("box", "width": 0.5, "height": 0.5)", 0.25},
        {R"("box", "width": 1, "height": 0.5, "hollow": true)", 0.25},
        {R"("rod", "length": 1)", 0},
        {R"("ellipse", "a": 0.5, "b": 0.25)", 0.25},
        {R"("polygon", "points": [[-0.5, -0.5], [0.5, -0.5], ["m/2", 0.5]])", 0.5},
        {R"("polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [0.25, 0.5], [0.25, 0], [-0.25, 0],
            [-0.25, 0.5], [-0.5, 0.5]])",
         0.5},
        {R"("polyline", "points": [[-0.5, 0.5], [0, 0], [0.5, 0.5]])", 0},
        {R"j("curve", "x": "cos(s)/2", "y": "max(sin(s), -0.5)/2")j", 0.25},
        {R"j("curve", "x": "(0.4 + 0.1*cos(4*s))*cos(s)", "y": "(0.4 + 0.1*cos(4*s))*sin(s)")j", 0.5},
        {R"j("curve", "x": "cos(s)/2", "y": "sin(s)/2", "range": ["pi", "2*pi"])j", 0.5},
    });
  }

  /// Bodies stand in three columns, each on the square of the one before or higher up.
  void addBody(int body) {
    const Shape shape = pickShape();
    const int column = pick({0, 1, 1, 2});
    const std::string angle =
        shape.keys.empty() ? "0" : pick<std::string>({"0", "0", "0", "0", "pi/2", "pi", "pi/4", "0.3"});
    const double below = angle == "0" ? shape.below : angle == "pi/2" || angle == "pi" ? 0.5 : 0.75;
    const Vec2 position{column - 1 + pick({0.0, 0.0, 0.0, 0.5, 0.25}),
                        tops_[column] + below + pick({0.0, 0.0, 0.5, 1.0})};
    tops_[column] = position.y + (below == 0.75 ? 0.75 : pick({0.5, std::max(shape.below, 0.25)}));
    positions_.push_back(position);
    turns_.push_back(!shape.keys.empty());
    Vec2 velocity = pick<Vec2>({{}, {}, {}, {1, 0}, {-1, 0}, {2, 0}, {-2, 0}, {0, -1}, {1, 1}, {4, 0}});
    // What starts on a thin floor, has no thickness and moves down, starts below that floor.
    if (position.y == 0) velocity.y = std::abs(velocity.y);
    text +=
        "\"b" + std::to_string(body) + R"(": {"position": )" + point(position) + ", \"velocity\": " + vector(velocity);
    text += ", \"mass\": " + shortNumber(pick({1.0, 1.0, 1.0, 2.0, 10.0}));
    if (!shape.keys.empty()) {
      text += R"(, "shape": {"type": )" + shape.keys + R"(}, "angle": "m*)" + angle + R"(", "spin": "m*)" +
              pick<std::string>({"0", "0", "0", "0", "1", "-2"}) + '"';
    }
    text += "}, ";
  }

  void addJoint(int body) {
    const std::string name = "\"b" + std::to_string(body) + '"';
    const Vec2 position = positions_[body];
    const Vec2 offset = pick<Vec2>({{0, 1}, {0, 2}, {1, 0}, {-1, 0}, {1, 1}});
    const std::string anchor = point(position + offset);
    std::string keys;
    switch (random_() % 16) {
      case 0: keys = R"("link", "between": [)" + anchor + ", " + name + "]"; break;
      case 1: keys = R"("rope", "length": 2, "between": [)" + anchor + ", " + name + "]"; break;
      case 2:
        keys = R"("slot", "axis": )" + vector(offset) + ", \"between\": [" + point(position) + ", " + name + "]";
        break;
      case 3:
        if (turns_[body]) keys = R"("pin", "between": [)" + point(position) + ", " + name + "]";
        break;
      case 4:
        if (body > 0) keys = R"("link", "between": ["b0", )" + name + "]";
        break;
      default: break;
    }
    if (!keys.empty()) text += "\"j" + std::to_string(body) + R"(": {"type": )" + keys + "}, ";
  }

  std::array<double, 3> tops_{};
  std::vector<Vec2> positions_;
  std::vector<bool> turns_;
};

}  // namespace pendula::testing
