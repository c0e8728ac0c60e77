#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formula/graph.hpp"
#include "geometry/nearest.hpp"

namespace pendula::testing {

/// An outline beside a description of it that owes nothing to the engine.
struct SampleShape {
  std::string name;
  Outline outline;
  std::function<Vec2(double)> at;  ///< the outline, as its argument goes from 0 to 1
  bool convex = false;
};

inline std::function<Vec2(double)> alongPoints(std::vector<Vec2> points, bool closed) {
  if (closed) points.push_back(points.front());
  return [points](double u) {
    const int edge = std::min(static_cast<int>(u * (count(points) - 1)), count(points) - 2);
    return points[edge] + (u * (count(points) - 1) - edge) * (points[edge + 1] - points[edge]);
  };
}

/// `f` is a generic lambda that gives {x, y}, run once on formulas and otherwise on numbers.
template <class F>
SampleShape curveShape(const std::string& name, F f, std::optional<Vec2> range, bool convex) {
  Graph graph;
  const auto [x, y] = f(graph.input(InputKind::Argument));
  const Vec2 ends = range.value_or(Vec2{0, 2 * kPi});
  const auto at = [f, ends](double u) {
    const auto point = f(ends.x + u * (ends.y - ends.x));
    return Vec2{point[0], point[1]};
  };
  return {name, Outline::parametric(x, y, range, false), at, convex};
}

inline constexpr double kSampledHalfWidth = 12;

template <class F>
SampleShape graphShape(const std::string& name, F f) {
  Graph graph;
  const auto at = [f](double u) { return Vec2{kSampledHalfWidth * (2 * u - 1), f(kSampledHalfWidth * (2 * u - 1))}; };
  return {name, Outline::graph(f(graph.input(InputKind::Argument))), at};
}

inline std::vector<SampleShape> sampleShapes() {
  using std::abs, std::cos, std::sin;
  const auto round = [](double a, double b) {
    return [a, b](double u) { return Vec2{a * cos(2 * kPi * u), b * sin(2 * kPi * u)}; };
  };
  const std::vector<Vec2> box{{-1, -0.5}, {1, -0.5}, {1, 0.5}, {-1, 0.5}};
  const std::vector<Vec2> arrow{{-1, -1}, {0, 1.2}, {1, -1}, {0, -0.3}};
  const std::vector<Vec2> rod{{-1, 0}, {1, 0}};
  const std::vector<Vec2> zigzag{{-1.5, 0.5}, {-0.5, -0.5}, {0.5, 0.4}, {1.5, -0.2}};
  const auto egg = [](auto s) { return std::array{cos(s), -(0.7 + 0.1 * cos(s)) * sin(s)}; };
  const auto flower = [](auto s) {
    return std::array{(1 + 0.3 * cos(3 * s)) * cos(s), (1 + 0.3 * cos(3 * s)) * sin(s)};
  };
  const auto lens = [](auto s) { return std::array{cos(s), 0.5 * sin(s) * abs(sin(s)) + 0.1 * abs(cos(s))}; };
  const auto wave = [](auto s) { return std::array{s, 0.4 * sin(3 * s)}; };
  return {
      {"point", Outline(), [](double) { return Vec2(); }, true},
      {"circle", Outline::circle(0.7, false), round(0.7, 0.7), true},
      {"ellipse", Outline::ellipse(1.3, 0.5, false), round(1.3, 0.5), true},
      {"box", Outline::polygon(box, false), alongPoints(box, true), true},
      {"arrow", Outline::polygon(arrow, false), alongPoints(arrow, true)},
      {"rod", Outline::polyline(rod), alongPoints(rod, false), true},
      {"zigzag", Outline::polyline(zigzag), alongPoints(zigzag, false)},
      curveShape("egg", egg, std::nullopt, true),
      curveShape("flower", flower, std::nullopt, false),
      curveShape("lips", lens, std::nullopt, false),
      curveShape("wave", wave, Vec2{-1.5, 1.5}, false),
      {"line", Outline::line(),
       [](double u) {
         return Vec2{kSampledHalfWidth * (2 * u - 1), 0};
       },
       true},
      graphShape("street", [](auto x) { return x * x / 16 + sin(x / 2) + sin(x) / 2 + sin(2 * x) / 4; }),
      graphShape("ridges", [](auto x) { return abs(sin(x)) - abs(x - 1) / 4; }),
  };
}

}  // namespace pendula::testing
