#include "scenario/json.hpp"

#include "base/failure.hpp"
#include "readings/search_comparison.hpp"
#include "soft/soft_scene.hpp"

namespace pendula::testing {
namespace {

TEST(ContactReadings, TheGapIsTheLeastOverAllPairs) {
  SoftScene scene(R"j("disc": {"for": "i in 0..59", "shape": {"type": "circle", "radius": "0.01*(1 + mod(i, 5)^2)"},
                               "position": ["20*random()", "20*random()"]})j",
                  R"j("stiffness": 1, "margin": 0.1)j");
  std::vector<Vec2> centres;
  double least = kInfinity;
  for (int i = 0; i < 60; ++i) {
    const std::string name = "disc[" + std::to_string(i) + "]";
    centres.push_back({scene.at(0, name + ".x"), scene.at(0, name + ".y")});
    for (int j = 0; j < i; ++j)
      least = std::min(least, norm(centres[i] - centres[j]) - 0.01 * (2 + square(i % 5) + square(j % 5)));
  }
  EXPECT_NEAR(scene.at(0, "hit.gap"), least, 1e-14);
}

TEST(ContactReadings, SearchesAreComparedInTheOrderOfBetween) {
  SoftScene scene(kSoftFloor + R"j("egg": {"shape": {"type": "ellipse", "a": 2, "b": 1}, "position": [1, 4]})j",
                  R"j("between": ["egg", "floor"], "stiffness": 1)j");
  const auto list =
      parseJson(compareSearches(scene.simulation->instance(), scene.simulation->sample(), "hit", {.grid = 10}));
  const std::vector<Json>& rows = list->items;
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0].find("evaluations")->number, 100);
  EXPECT_NEAR(rows[1].find("distance")->number, 3, 1e-9);
  EXPECT_NEAR(rows[3].find("first")->items[1].number, 3, 1e-14);
  EXPECT_THROW(compareSearches(scene.simulation->instance(), scene.simulation->sample(), "egg"), InputError);
  EXPECT_THROW(compareSearches(scene.simulation->instance(), scene.simulation->sample(), "hit", {.grid = 1}),
               InputError);
}

}  // namespace
}  // namespace pendula::testing
