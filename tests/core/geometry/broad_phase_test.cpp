#include "geometry/broad_phase.hpp"

#include <gtest/gtest.h>

#include <random>

#include "geometry/neighbour_list.hpp"

namespace pendula {
namespace {

std::vector<IndexPair> everyOverlap(const std::vector<Box>& boxes) {
  std::vector<IndexPair> pairs;
  for (int a = 0; a < count(boxes); ++a) {
    for (int b = a + 1; b < count(boxes); ++b) {
      if (boxes[a].overlaps(boxes[b])) pairs.push_back({a, b});
    }
  }
  return pairs;
}

TEST(NeighbourList, GivesWhatAFreshSearchGivesAsBoxesMoveAndShrink) {
  NeighbourList list;
  BroadPhase fresh;
  std::size_t found = 0;
  for (int step = 0; step < 200; ++step) {
    std::vector<Box> boxes{Box::everywhere()};
    for (int i = 0; i < 60; ++i)
      boxes.push_back(
          Box::around({5 * std::sin(i + 0.002 * step * (i % 7)), 5 * std::cos(3.0 * i)}, step % 50 == 0 ? 3 : 0.4));
    const std::vector<IndexPair>& pairs = list.overlapping(boxes);
    ASSERT_EQ(pairs, fresh.overlapping(boxes)) << step;
    found += pairs.size() - 60;
  }
  EXPECT_GT(found, 2000U);
}

TEST(BroadPhase, AgreesWithTryingEveryPairForAnyMixOfSizes) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(0, 1);
  BroadPhase broadPhase;
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Box> boxes;
    for (int k = 0; k < 7 * trial; ++k) {
      const Vec2 low{20 * unit(random) - 10, 20 * unit(random) - 10};
      const double size = std::pow(10, (trial % 5) * (unit(random) - 0.7));
      boxes.push_back({low, low + size * Vec2{unit(random), unit(random)}});
      if (k % 50 == 7) boxes.back() = Box::everywhere();
      if (k % 50 == 9) boxes.back() = Box::around({1e200, -1e15}, 1);
    }
    EXPECT_TRUE(broadPhase.overlapping(boxes) == everyOverlap(boxes)) << "trial " << trial;
  }
}

TEST(BroadPhase, FindsBoxesThatOnlyTouch) {
  BroadPhase broadPhase;
  std::vector<Box> tiles;
  for (int i = 0; i < 10; ++i) {
    for (int j = 0; j < 10; ++j) tiles.push_back(Box::around({1.0 * i, 1.0 * j}, 0.5));
  }
  EXPECT_EQ(count(broadPhase.overlapping(tiles)), 2 * 90 + 2 * 81);
  EXPECT_EQ(count(broadPhase.overlapping(std::vector<Box>(20, Box::around({3, 4}, 0)))), 190);
}

}  // namespace
}  // namespace pendula
