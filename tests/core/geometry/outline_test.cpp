#include <gtest/gtest.h>

#include "base/failure.hpp"
#include "geometry/sample_shapes.hpp"

namespace pendula::testing {
namespace {

class Outlines : public ::testing::Test {
 protected:
  static void expectMass(const Outline& outline, Vec2 centroid, double inertia, double within = 1e-13) {
    const MassProperties found = massProperties(outline);
    EXPECT_LE(norm(found.centroid - centroid), within);
    EXPECT_NEAR(found.inertia, inertia, within);
  }

  template <class Make>
  static std::string refusalOf(Make make) {
    try {
      make();
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  Graph graph;
  Expr s = graph.input(InputKind::Argument);
};

TEST_F(Outlines, MassOfStraightShapes) {
  const std::vector<Vec2> square{{1, 1}, {1, 3}, {3, 3}, {3, 1}};
  expectMass(Outline::polygon(square, false), {2, 2}, 8.0 / 12);
  expectMass(Outline::polygon(square, true), {2, 2}, 4.0 / 3);
  expectMass(Outline::polygon({{0, 0}, {3, 0}, {0, 6}}, false), {1, 2}, (9.0 + 36 + 45) / 36);
  expectMass(Outline::polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, false), {5.0 / 6, 5.0 / 6}, 11.0 / 18);
  expectMass(Outline::polyline({{-1.5, 0}, {1.5, 0}}), {}, 9.0 / 12);
}

TEST_F(Outlines, MassOfCurvedShapes) {
  expectMass(Outline::circle(2, true), {}, 4);
  expectMass(Outline::ellipse(2, 2, true), {}, 4);
  expectMass(Outline::parametric(1 + 2 * cos(s), -sin(s), std::nullopt, false), {1, 0}, 5.0 / 4);
  expectMass(Outline::parametric(cos(s), sin(s), Vec2{kPi, 0}, false), {0, 2 / kPi}, 1 - 4 / square(kPi));
  expectMass(Outline::parametric(cos(s), max(sin(s), 0), std::nullopt, false), {0, 4 / (3 * kPi)},
             0.5 - square(4 / (3 * kPi)), 1e-11);
}

TEST_F(Outlines, MassOfCurvesWithCusps) {
  const Expr r = 1 + cos(s);
  expectMass(Outline::parametric(r * cos(s), r * sin(s), std::nullopt, false), {5.0 / 6, 0}, 35.0 / 24 - 25.0 / 36,
             1e-11);
  expectMass(Outline::parametric(pow(cos(s), 3), pow(sin(s), 3), std::nullopt, false), {}, 7.0 / 32, 1e-11);
  expectMass(Outline::parametric(s - sin(s), 1 - cos(s), Vec2{0, 2 * kPi}, false), {kPi, 4.0 / 3},
             square(kPi) - 256.0 / 45 + 16.0 / 45, 1e-10);
}

TEST_F(Outlines, ShapesThatAreNoneAreRefused) {
  using ::testing::IsSubstring;
  EXPECT_PRED_FORMAT2(IsSubstring, "crosses itself at [0.5, 0.5]", refusalOf([] {
                        Outline::polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}, false);
                      }));
  EXPECT_PRED_FORMAT2(IsSubstring, "no area", refusalOf([] { Outline::polygon({{0, 0}, {1, 1}, {2, 2}}, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "2 different", refusalOf([] { Outline::polyline({{1, 1}, {1, 1}}); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "above 0", refusalOf([] { Outline::ellipse(1, 0, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "does not close", refusalOf([&] { Outline::parametric(s, sin(s), {}, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "crosses", refusalOf([&] { Outline::parametric(cos(s), sin(2 * s), {}, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "retraces",
                      refusalOf([&] { Outline::parametric(cos(2 * s), sin(2 * s), {}, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "no finite", refusalOf([&] {
                        Outline::parametric(s, sqrt(s), Vec2{-1, 1}, false);
                      }));
  EXPECT_PRED_FORMAT2(IsSubstring, "no finite", refusalOf([&] { Outline::parametric(s, 1 / s, Vec2{-1, 1}, false); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "no value", refusalOf([&] { Outline::graph(sqrt(-1 - s * s)); }));
}

TEST_F(Outlines, ATraceKeepsToItsMarginAndTolerance) {
  const Outline point;
  for (const SampleShape& shape : sampleShapes()) {
    for (const double margin : {0.0, 0.01}) {
      SCOPED_TRACE(shape.name);
      const std::vector<Vec2> points = trace(shape.outline, margin, 1e-3, -5, 5);
      ASSERT_GE(count(points), shape.outline.kind == ShapeKind::Point ? 1 : 2);
      for (int k = 1; k < count(points); ++k) {
        const ClosestPoints touch = nearest({point, {0.5 * (points[k - 1] + points[k])}}, {shape.outline, {}});
        EXPECT_NEAR(touch.distance, margin, shape.convex || margin == 0 ? 1e-3 : margin);
      }
    }
  }
}

}  // namespace
}  // namespace pendula::testing
