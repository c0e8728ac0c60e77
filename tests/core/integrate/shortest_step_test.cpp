#include "support/scene.hpp"

namespace pendula::testing {
namespace {

// atan(1/x) + atan(x) is ±π/2, a jump that no switch announces. A wall of 1e4 m/s² thus turns x back within 2e-4 s.
TEST(ShortestStep, AnErrorAboveTheToleranceIsTold) {
  const std::string text =
      R"j({"coordinates": {"x": {"value": 100, "rate": -1, "acceleration": "-1e4*(atan(1/x) + atan(x) - pi/2)/pi"}}})j";
  Scene strict(text, withMethod("dop853", "1e-12"));
  EXPECT_NEAR(strict.at(101, "x"), 1 - 2e-4, 1e-8);
  const std::vector<Message> warnings = strict.simulation->takeWarnings();
  ASSERT_FALSE(warnings.empty());
  EXPECT_TRUE(mentions(warnings[0].text, "At t = 100 s even the shortest step errs by"));

  Scene loose(text, withMethod("dop853", "1e-8"));
  loose.at(101, "x");
  EXPECT_TRUE(loose.simulation->takeWarnings().empty());
}

}  // namespace
}  // namespace pendula::testing
