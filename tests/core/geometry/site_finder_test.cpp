#include "geometry/site_finder.hpp"

#include <gtest/gtest.h>

namespace pendula {
namespace {

Outline unitSquare(bool hollow = false) {
  return Outline::polygon({{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, hollow);
}

TEST(SiteFinder, OverlappingBoxesWithLevelCornersBindAtBothEnds) {
  const Outline box = unitSquare();
  SiteFinder finder;
  for (const double shift : {0.0, 0.004, -0.004, 0.3}) {
    const std::vector<Site> sites = finder.binding({box, {}}, {box, {{shift, 0.99}}}, 0.01, 0.02);
    ASSERT_EQ(count(sites), 2) << shift;
    for (const Site& site : sites) {
      EXPECT_NEAR(site.touch.distance, -0.01, 1e-15);
      EXPECT_NEAR(site.touch.normal.y, 1, 1e-15);
    }
    EXPECT_NEAR(std::abs(sites[0].touch.first.x - sites[1].touch.first.x), 1 - std::abs(shift), 0.01);
  }
}

TEST(SiteFinder, CornersThatMeetListEveryWayToPart) {
  const Outline box = unitSquare();
  SiteFinder finder;
  const std::vector<Site> sites = finder.all({box, {}}, {box, {{1, 1}}}, {1e-12, 1e-10});
  ASSERT_EQ(count(sites), 4);
  Vec2 normals;
  for (const Site& site : sites) {
    EXPECT_EQ(site.meeting, sites[0].meeting);
    normals += site.touch.normal;
  }
  EXPECT_GE(sites[0].meeting, 0);
  EXPECT_TRUE((normals == Vec2{2, 2}));
}

TEST(SiteFinder, ADiscInTheCornerOfAHollowBoxTouchesTwoWalls) {
  const Outline room = unitSquare(true);
  const Outline disc = Outline::circle(0.1, false);
  SiteFinder finder;
  const std::vector<Site> sites = finder.binding({room, {}, {-1}}, {disc, {{0.401, -0.398}}}, 0.01, 0.005);
  ASSERT_EQ(count(sites), 2);
  for (const Site& site : sites) EXPECT_NEAR(site.touch.distance, site.touch.normal.y > 0.5 ? 0.002 : -0.001, 1e-15);
}

TEST(SiteFinder, AParticleKeepsItsSideOfAThinWall) {
  const Outline wall = Outline::polyline({{-1, 0}, {1, 0}});
  const Outline point;
  SiteFinder finder;
  const std::vector<Site> above = finder.binding({wall, {}}, {point, {{0, 0.001}}}, 0.01, 0.01);
  ASSERT_EQ(count(above), 1);
  EXPECT_EQ(above[0].touch.normal.y, 1);
  const std::vector<Site> sunk = finder.binding({wall, {}}, {point, {{0, -0.001}}}, 0.01, 0.01, {&above[0].id, 1});
  ASSERT_EQ(count(sunk), 1);
  EXPECT_EQ(sunk[0].touch.distance, -0.001);
}

}  // namespace
}  // namespace pendula
