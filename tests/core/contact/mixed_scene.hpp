#pragma once

// Scenes on round numbers that share little with a RoundScene: curves with inflections, masses that differ a
// hundredfold, floors that pass through the origin, and joints off the centre.

#include "contact/generated_scene.hpp"

namespace pendula::testing {

/// Bodies of mixed sizes, side by side or on top of each other, in rigid contact.
class MixedScene : public GeneratedScene {
 public:
  explicit MixedScene(int seed, Placement placement = {}) : GeneratedScene(seed, placement) {
    text = "{\"params\": {\"m\": " + shortNumber(placement.mirror) + "}, \"gravity\": [0, ";
    text += pick<std::string>({"-10", "-9.81", "-9.81", "-1"}) + "], \"bodies\": {";
    addFloor();
    bodies = pick({1, 2, 2, 3});
    for (int body = 0; body < bodies; ++body) addBody(body);
    text += "}, \"joints\": {";
    for (int body = 0; body < bodies; ++body) addJoint(body);
    text += R"(}, "contacts": {"hit": {"restitution": )" + shortNumber(pick({0.0, 0.0, 0.3, 0.5, 0.8, 1.0}));
    text += ", \"friction\": " + shortNumber(pick({0.0, 0.0, 0.1, 0.3, 0.5, 1.0})) + "}}}";
  }

 private:
  struct Shape {
    std::string keys;
    double halfWidth = 0;
    double below = 0;  ///< how far its lowest point is below its origin
  };
  struct Part {
    Vec2 position;
    double halfWidth = 0;
    bool turns = false;
  };

  void addFloor() {
    floorHalfWidth = 0.4;
    switch (random_() % 13) {
      case 0: return addFixed("floor", R"("box", "width": 10, "height": 1)", {0, -0.5});
      case 1: floorHalfWidth = 0; return addFixed("floor", R"("box", "width": 2, "height": 0.2)", {0, -0.1});
      case 2: return addFixed("floor", R"("rod", "length": 4)");
      case 3: floorHalfWidth = 0; return addFixed("floor", R"("rod", "length": 2)");
      case 4: return addFixed("floor", R"j("curve", "x": "s", "y": "0.1*s^2", "range": [-3, 3])j", {0, -0.5});
      case 5:
        return addFixed("floor", R"j("curve", "x": "2*cos(s)", "y": "2*sin(s)", "range": ["pi", "2*pi"])j", {0, 1});
      case 6: return addFixed("floor", R"j("graph", "y": "0.25*cos(pi*x) - 0.25")j");
      case 7: return addFixed("floor", R"j("graph", "y": "abs(x)/2 - 1")j");
      case 8: return addFixed("floor", R"("polyline", "points": [[-2, 2], [-2, 0], [2, 0], [2, 2]])");
      case 9:
        return addFixed("floor", R"("polygon", "points": [[-3, -1], [3, -1], [3, 0], [0.5, 0], [0.5, -0.5],
                                    [-0.5, -0.5], [-0.5, 0], [-3, 0]])");
      case 10: addFixed("wall", R"("polyline", "points": [[0, 0], [0, 2]])", {2, 0}); [[fallthrough]];
      default: return addFixed("floor", R"("line")");
    }
  }

  Shape pickShape() {
    return pick<Shape>({
        {"", 0, 0},
        {R"("box", "width": 1, "height": 1)", 0.5, 0.5},
        {R"("box", "width": 1, "height": 0.5)", 0.5, 0.25},
        {R"("box", "width": 2, "height": 0.2)", 1, 0.1},
        {R"("box", "width": 0.2, "height": 1)", 0.1, 0.5},
        {R"("circle", "radius": 0.5)", 0.5, 0.5},
        {R"("circle", "radius": 0.1)", 0.1, 0.1},
        {R"("circle", "radius": 0.5, "hollow": true)", 0.5, 0.5},
        {R"("rod", "length": 1)", 0.5, 0},
        {R"("rod", "length": 2)", 1, 0},
        {R"("ellipse", "a": 0.5, "b": 0.3)", 0.5, 0.3},
        {R"("polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0, 0.5]])", 0.5, 0.5},
        {R"("polygon", "points": [[0, -0.5], [0.5, 0], [0, 0.5], [-0.5, 0]])", 0.5, 0.5},
        {R"("polygon", "points": [["-m/2", -0.5], ["m/2", -0.5], ["m/2", 0], [0, 0], [0, 0.5], ["-m/2", 0.5]])", 0.5,
         0.5},
        {R"("polyline", "points": [[-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]])", 0.5, 0.5},
        {R"("polyline", "points": [["-m/2", 0.5], ["-m/2", 0], ["m/2", 0]])", 0.5, 0},
        {R"j("curve", "x": "0.5*cos(s)", "y": "0.5*sin(s)")j", 0.5, 0.5},
        {R"j("curve", "x": "s", "y": "s^2", "range": [-0.5, 0.5])j", 0.5, 0},
        {R"j("curve", "x": "m*s", "y": "0.1*sin(2*pi*s)", "range": [-0.5, 0.5])j", 0.5, 0.1},
        {R"j("curve", "x": "0.5*cos(s)", "y": "0.5*sin(s)", "range": [0, "pi"])j", 0.5, 0},
        {R"j("curve", "x": "(0.4 + 0.1*sin(3*s))*cos(s)", "y": "(0.4 + 0.1*sin(3*s))*sin(s)")j", 0.5, 0.5},
    });
  }

  void addBody(int body) {
    const Shape shape = pickShape();
    const bool turns = !shape.keys.empty();
    const std::string angle =
        turns ? pick<std::string>({"0", "0", "0", "0", "0", "pi/2", "pi/4", "pi/6", "0.5", "pi"}) : "0";
    const double below = angle == "0"            ? shape.below
                         : angle == "pi/2"       ? shape.halfWidth
                         : angle == "pi"         ? 0.5
                         : shape.halfWidth > 0.6 ? 1
                                                 : 0.75;
    const double halfWidth = angle == "pi/2" ? shape.below : shape.halfWidth;
    Vec2 position{pick({-1.0, -0.5, 0.0, 0.0, 0.5, 1.0}), 0};
    if (body > 0 && random_() % 2 == 0) {
      const double apart = parts_.back().halfWidth + halfWidth + pick({0.0, 0.0, 0.5, 1.0});
      position.x = parts_.back().position.x + (parts_[0].position.x > 0 ? -apart : apart);
      top_ = 0;
    } else if (body > 0) {
      position.x = parts_.back().position.x + pick({0.0, 0.0, 0.25, -0.5, 0.5});
    }
    position.y = top_ + below + pick({0.0, 0.0, 0.0, 0.5, 1.0});
    top_ = position.y + std::max(below, turns && shape.below == 0 ? pick({0.0, 0.5}) : 0);
    parts_.push_back({position, halfWidth, turns});
    Vec2 velocity =
        pick<Vec2>({{}, {}, {}, {}, {1, 0}, {-1, 0}, {3, 0}, {-3, 0}, {0, -2}, {0, 2}, {2, 2}, {-0.5, 0}, {5, 0}});
    if (position.y == 0) {
      velocity.y = std::abs(velocity.y);
      // A joint, or the floor's corner, may put what has no thickness on the lower side of a thin floor.
      floorHalfWidth = 0;
    }
    text +=
        "\"b" + std::to_string(body) + R"(": {"position": )" + point(position) + ", \"velocity\": " + vector(velocity);
    text += ", \"mass\": " + shortNumber(pick({1.0, 1.0, 1.0, 0.5, 3.0, 100.0}));
    if (turns) {
      text += R"(, "shape": {"type": )" + shape.keys + R"(}, "angle": "m*)" + angle + R"(", "spin": "m*)" +
              pick<std::string>({"0", "0", "0", "0", "0", "2", "-5"}) + '"';
    }
    text += "}, ";
  }

  void addJoint(int body) {
    const std::string name = "\"b" + std::to_string(body) + '"';
    const Part& part = parts_[body];
    const Vec2 offset = pick<Vec2>({{0, 1}, {0, 2}, {1, 0}, {-2, 0}, {1, 1}, {-1, 2}});
    const std::string end =
        part.turns && random_() % 3 == 0
            ? "{\"body\": " + name + ", \"at\": " + vector(pick<Vec2>({{0.5, 0}, {0, 0.5}, {-0.5, 0}})) + "}"
            : name;
    const std::string hung = "\"between\": [" + point(part.position + offset) + ", " + end + "]";
    const std::string guided =
        "\"axis\": " + vector(offset) + ", \"between\": [" + point(part.position) + ", " + name + "]";
    std::string keys;
    switch (random_() % 18) {
      case 0:
      case 1: keys = R"("link", )" + hung; break;
      case 2: keys = R"("rope", "length": 3, )" + hung; break;
      case 3: keys = R"("slot", )" + guided; break;
      case 4: keys = part.turns ? R"("slider", )" + guided : ""; break;
      case 5: keys = body > 0 ? R"("rope", "length": 2, "between": ["b0", )" + end + "]" : ""; break;
      default: break;
    }
    if (!keys.empty()) text += "\"j" + std::to_string(body) + R"(": {"type": )" + keys + "}, ";
  }

  std::vector<Part> parts_;
  double top_ = 0;
};

}  // namespace pendula::testing
