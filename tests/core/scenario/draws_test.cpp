#include <gtest/gtest.h>

#include "support/loading.hpp"

namespace pendula::testing {
namespace {

// Stored scenarios rely on these numbers. They were worked out from the recipe in docs/formulas.md, and never change.
TEST(Draws, AreTheSameInEveryRelease) {
  const auto simulation = loaded(R"j({"run": {"seed": 7},
    "params": {"a": "random()", "θ": {"for": "i in -1..1, j in 0..2", "value": "random()"},
               "second": "0*random() + random()", "summed": "sum(k, 3, 3, random())"},
    "bodies": {"dot": {"for": "i in 0..2", "position": [0, "random()"]}},
    "coordinates": {"q": {"rate": "normal()", "acceleration": 0}}})j");
  EXPECT_EQ(simulation->read("a"), 0.43712985145941763);
  EXPECT_EQ(simulation->read("θ[-1,2]"), 0.7067239200689522);
  EXPECT_EQ(simulation->read("second"), 0.6854512770296024);
  EXPECT_EQ(simulation->read("summed"), 0.7401268537140641);
  EXPECT_EQ(simulation->read("dot[1].y"), 0.2599264561500676);
  EXPECT_NEAR(simulation->read("q'"), 0.7796974912299365, 1e-15);
}

TEST(Draws, DoNotDependOnOtherEntriesOrOnTheSizeOfTheGroup) {
  const auto few = loaded(R"j({"params": {"r": {"for": "i in 2..3", "value": "random()"}}})j");
  const auto many = loaded(R"j({"params": {"a": "random()", "r": {"for": "i in 0..9", "value": "random()"}}})j");
  EXPECT_EQ(few->read("r[3]"), many->read("r[3]"));
  EXPECT_NE(few->read("r[3]"), few->read("r[2]"));
}

TEST(Draws, HaveTheirMoments) {
  const auto simulation = loaded(R"j({"params": {"u": {"for": "i in 1..10000", "value": "random()"},
                                                         "n": {"for": "i in 1..10000", "value": "normal()"}}})j");
  // Within four standard errors.
  EXPECT_NEAR(simulation->read("sum(i, 1, 10000, u[i])/10000"), 0.5, 0.012);
  EXPECT_NEAR(simulation->read("sum(i, 1, 10000, n[i])/10000"), 0, 0.04);
  EXPECT_NEAR(simulation->read("sum(i, 1, 10000, n[i]^2)/10000"), 1, 0.057);
}

}  // namespace
}  // namespace pendula::testing
