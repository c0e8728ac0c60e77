#include "geometry/textbook_searches.hpp"

#include <gtest/gtest.h>

#include "geometry/sample_shapes.hpp"

namespace pendula::testing {
namespace {

TEST(TextbookSearches, AllAgreeOnTwoDiscs) {
  const Outline disc = Outline::circle(1, false);
  const Placed first{disc, {{0, 0}}};
  const Placed second{disc, {{3, 4}}};
  for (const SearchResult& result :
       {searchDownhill(first, second, {0, 0}), searchForRoot(first, second, {1, 4}), searchWithBounds(first, second)}) {
    EXPECT_TRUE(result.converged);
    EXPECT_NEAR(result.distance, 3, 1e-10);
    EXPECT_NEAR(result.normalProduct, -1, 1e-10);
    EXPECT_NEAR(result.parameters.x, std::atan2(4, 3), 1e-6);
  }
  const SearchResult grid = searchGrid(first, second, 50);
  EXPECT_EQ(grid.evaluations, 2500);
  EXPECT_GT(grid.distance, 3);
  EXPECT_LT(grid.distance, 3.01);
}

TEST(TextbookSearches, ARootMayBeTheFurthestPair) {
  const Outline disc = Outline::circle(1, false);
  const SearchResult root = searchForRoot({disc, {{0, 0}}}, {disc, {{5, 0}}}, {3, 0.1});
  EXPECT_NEAR(root.distance, 7, 1e-10);
}

// The distances are from a scan and bisection, and from another library's local search.
TEST(TextbookSearches, AWavyStreetMisleadsTheLocalSearch) {
  const SampleShape street = graphShape("street", [](auto x) {
    using std::sin;
    return x * x / 16 + sin(x / 2) + sin(x) / 2 + sin(1.5 * x) / 3 + sin(2 * x) / 4;
  });
  const Outline ellipse = Outline::ellipse(1, 2, false);
  const Placed red{ellipse, Pose::of({-3.5, 6.5}, kPi / 4)};
  const Placed ground{street.outline, {}};
  const SearchResult engine = searchWithBounds(red, ground);
  const SearchResult grid = searchGrid(red, ground, 50);
  const SearchResult local = searchDownhill(red, ground, {0, 0});
  EXPECT_NEAR(engine.distance, 3.7877030175793966, 1e-12);
  EXPECT_NEAR(grid.distance, engine.distance, 0.05);
  EXPECT_LT(engine.evaluations, grid.evaluations / 10);
  EXPECT_NEAR(local.distance, 4.7054, 1e-4);
  EXPECT_NEAR(local.normalProduct, -1, 1e-9);
}

}  // namespace
}  // namespace pendula::testing
