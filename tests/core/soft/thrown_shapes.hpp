#pragma once

#include <random>

#include "soft/soft_scene.hpp"

namespace pendula::testing {

inline const std::vector<std::string> kThrownShapes{
    "",
    R"j("shape": {"type": "circle", "radius": 0.4})j",
    R"j("shape": {"type": "ellipse", "a": 0.6, "b": 0.3})j",
    R"j("shape": {"type": "box", "width": 0.9, "height": 0.6})j",
    R"j("shape": {"type": "rod", "length": 1})j",
    R"j("shape": {"type": "polygon", "points": [[-0.5, -0.4], [0, -0.2], [0.5, -0.4], [0.3, 0.4], [-0.3, 0.4]]})j",
    R"j("shape": {"type": "polyline", "points": [[-0.5, 0.2], [0, -0.2], [0.5, 0.2]]})j",
    R"j("shape": {"type": "curve", "x": "(0.5 + 0.1*cos(3*s))*cos(s)", "y": "(0.5 + 0.1*cos(3*s))*sin(s)"})j",
    R"j("shape": {"type": "curve", "x": "0.5*cos(s)", "y": "0.5*max(sin(s), -0.4)"})j",
    R"j("shape": {"type": "curve", "x": "s", "y": "s^2", "range": [-0.5, 0.5]})j",
};

inline const std::vector<std::string> kBasins{
    R"j("shape": {"type": "graph", "y": "x^2/2 + sin(3*x)/5 - 2"})j",
    R"j("shape": {"type": "graph", "y": "abs(x) - 2.5"})j",
    R"j("shape": {"type": "circle", "radius": 2.2, "hollow": true})j",
    R"j("shape": {"type": "ellipse", "a": 2.6, "b": 1.8, "hollow": true}, "angle": "0.2*sin(3*t)")j",
    R"j("shape": {"type": "box", "width": 4, "height": 3, "hollow": true}, "angle": "t/2")j",
    R"j("shape": {"type": "polyline", "points": [[-3, 9], [-2, -1], [0, -2], [2, -1], [3, 9]]})j",
    R"j("shape": {"type": "curve", "x": "s", "y": "s^4/8 - 2", "range": [-4, 4]})j",
};

/// Two random shapes, `a` and `b`, thrown into a random `basin`, under a random soft contact.
struct ThrownShapes {
  explicit ThrownShapes(int number) : seed(number) {
    std::mt19937 random(seed);
    const auto pick = [&](const std::vector<std::string>& items) { return items[random() % items.size()]; };
    bodies = R"j("basin": {"fixed": true, )j" + pick(kBasins) + "}, ";
    for (const std::string start : {R"j("a": {"position": [-0.7, 0], )j", R"j("b": {"position": [0.7, 0], )j"}) {
      const std::string shape = pick(kThrownShapes);
      bodies += start + R"j("velocity": ["6*random() - 3", "6*random() - 3"], )j" + shape +
                (shape.empty() ? "}, " : R"j(, "angle": "7*random()", "spin": "8*random() - 4"}, )j");
    }
    contact = pick({R"j("stiffness": 1e5)j", R"j("stiffness": 2e6, "exponent": 1.5)j"});
    contact += pick({"", R"j(, "dissipation": 0.5)j"});
    contact += pick({"", "", R"j(, "margin": 0.05)j"});
    contact += pick({"", "", R"j(, "viscous": 0.2)j", R"j(, "friction": 0.3, "smoothing": 0.02)j"});
  }

  [[nodiscard]] SoftScene scene(const LoadOptions& options = {}) const {
    return {bodies, contact, kSoftGravity + R"j("run": {"tolerance": 1e-10, "seed": )j" + std::to_string(seed) + "}",
            options};
  }

  int seed;
  std::string bodies;
  std::string contact;
};

}  // namespace pendula::testing
