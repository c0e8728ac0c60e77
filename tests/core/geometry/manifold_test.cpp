#include "geometry/manifold.hpp"

#include <gtest/gtest.h>

namespace pendula {
namespace {

Outline unitSquare(bool hollow = false) {
  return Outline::polygon({{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, hollow);
}

TEST(ManifoldBuilder, OverlappingBoxesWithLevelCornersBindAtBothEnds) {
  const Outline box = unitSquare();
  ManifoldBuilder finder;
  for (const double shift : {0.0, 0.004, -0.004, 0.3}) {
    const std::vector<ContactPoint> points = finder.binding({box, {}}, {box, {{shift, 0.99}}}, 0.01, 0.02);
    ASSERT_EQ(count(points), 2) << shift;
    for (const ContactPoint& point : points) {
      EXPECT_NEAR(point.gap(), -0.01, 1e-15);
      EXPECT_NEAR(point.closest.normal.y, 1, 1e-15);
    }
    EXPECT_NEAR(std::abs(points[0].closest.first.x - points[1].closest.first.x), 1 - std::abs(shift), 0.01);
  }
}

TEST(ManifoldBuilder, CornersThatMeetListEveryWayToPart) {
  const Outline box = unitSquare();
  ManifoldBuilder finder;
  const std::vector<ContactPoint> points = finder.all({box, {}}, {box, {{1, 1}}}, {1e-12, 1e-10});
  ASSERT_EQ(count(points), 4);
  Vec2 normals;
  for (const ContactPoint& point : points) {
    EXPECT_EQ(point.vertexPair, points[0].vertexPair);
    normals += point.closest.normal;
  }
  EXPECT_GE(points[0].vertexPair, 0);
  EXPECT_TRUE((normals == Vec2{2, 2}));
}

TEST(ManifoldBuilder, ADiscInTheCornerOfAHollowBoxTouchesTwoWalls) {
  const Outline room = unitSquare(true);
  const Outline disc = Outline::circle(0.1, false);
  ManifoldBuilder finder;
  const std::vector<ContactPoint> points = finder.binding({room, {}, {-1}}, {disc, {{0.401, -0.398}}}, 0.01, 0.005);
  ASSERT_EQ(count(points), 2);
  for (const ContactPoint& point : points)
    EXPECT_NEAR(point.gap(), point.closest.normal.y > 0.5 ? 0.002 : -0.001, 1e-15);
}

TEST(ManifoldBuilder, AParticleKeepsItsSideOfAThinWall) {
  const Outline wall = Outline::polyline({{-1, 0}, {1, 0}});
  const Outline point;
  ManifoldBuilder finder;
  const std::vector<ContactPoint> above = finder.binding({wall, {}}, {point, {{0, 0.001}}}, 0.01, 0.01);
  ASSERT_EQ(count(above), 1);
  EXPECT_EQ(above[0].closest.normal.y, 1);
  const std::vector<ContactPoint> sunk = finder.binding({wall, {}}, {point, {{0, -0.001}}}, 0.01, 0.01, above);
  ASSERT_EQ(count(sunk), 1);
  EXPECT_EQ(sunk[0].gap(), -0.001);
}

}  // namespace
}  // namespace pendula
