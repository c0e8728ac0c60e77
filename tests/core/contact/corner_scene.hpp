#pragma once

#include "base/numbers.hpp"
#include "contact/generated_scene.hpp"

namespace pendula::testing {

/// A body flies with one of its corners to within a centimetre of a corner of a fixed one. It sinks in about as far, so
/// soft forces must pass from corner to face and from face to face. Half the scenes have round angles.
class CornerScene : public GeneratedScene {
 public:
  explicit CornerScene(int seed) : GeneratedScene(seed, {}) {
    bodies = 1;
    duration = 0.1;
    softDepth = 0.06;
    const Shape own = pickShape();
    const Shape other = pickShape();
    const bool isRound = pick({false, true});
    const auto angle = [&] { return isRound ? kPi / 4 * static_cast<double>(random_() % 8) : between(0, 2 * kPi); };
    const double turn = angle();
    const Vec2 way = Pose::of({}, angle()).axis;
    const double margin = pick({0.0, 0.0, 0.002, 0.05});
    const double aside = isRound ? pick({0.0, 0.001, -0.005}) : between(-0.01, 0.01);
    const Vec2 aim = pickCorner(other) + aside * perp(way);
    const Vec2 position = aim - (0.02 + 2 * margin) * way - Pose::of({}, turn).rotate(pickCorner(own));

    text = R"({"bodies": {"b0": {"shape": {"type": )" + own.keys + R"(}, "position": )" + point(position);
    text += R"(, "angle": )" + shortNumber(turn, 17) + R"(, "velocity": )" + vector(pick({1.0, 2.0, 4.0}) * way);
    text += R"(, "spin": )" + shortNumber(pick({0.0, 0.0, 0.1, -0.3})) + "}, ";
    addFixed("floor", other.keys);
    text += R"(}, "contacts": {"hit": {"margin": )" + shortNumber(margin);
    text += pick<std::string>({R"(, "stiffness": 1e5)", R"(, "stiffness": 1e6, "exponent": 1.5)"});
    text += pick<std::string>({"", R"(, "friction": 0.5, "smoothing": 0.1)"}) + R"(}}, "run": {"tolerance": 1e-10}})";
  }

 private:
  struct Shape {
    std::string keys;
    std::vector<Vec2> corners;
  };

  Shape pickShape() {
    return pick<Shape>({
        {R"("box", "width": 1, "height": 0.5)", {{0.5, 0.25}, {-0.5, 0.25}}},
        {R"("rod", "length": 1)", {{0.5, 0}, {-0.5, 0}}},
        {R"("polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]])", {{0.5, 0.5}, {0.5, -0.5}}},
        {R"("polygon", "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0], [0, 0], [0, 0.5], [-0.5, 0.5]])",
         {{0.5, 0}, {0, 0}, {0, 0.5}}},
        {R"("polyline", "points": [[-0.5, 0.5], [0, 0], [0.5, 0.5]])", {{0, 0}, {0.5, 0.5}}},
        {R"j("curve", "x": "cos(s)/2", "y": "max(sin(s), -0.6)/2")j", {{0.4, -0.3}, {-0.4, -0.3}}},
        {R"j("curve", "x": "cos(s)/2", "y": "sin(s)/2", "range": ["pi", "2*pi"])j", {{0.5, 0}, {-0.5, 0}}},
    });
  }

  Vec2 pickCorner(const Shape& shape) { return shape.corners[random_() % shape.corners.size()]; }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(random_()) / 0x1p32; }
};

}  // namespace pendula::testing
