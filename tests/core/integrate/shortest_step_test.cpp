#include "support/scene.hpp"

namespace pendula::testing {
namespace {

// atan2(1e-300, x) is π below 0 and 0 above, a jump that no switch announces. A wall of 1e4 m/s² thus turns x back
// within 2e-4 s.
TEST(ShortestStep, AnErrorAboveTheToleranceIsTold) {
  const std::string text =
      R"j({"coordinates": {"x": {"value": 100, "rate": -1, "acceleration": "1e4*atan2(1e-300, x)/pi"}}})j";
  Scene strict(text, withMethod("dop853", "1e-12"));
  EXPECT_NEAR(strict.at(101, "x"), 1 - 2e-4, 1e-8);
  const std::vector<Message> warnings = strict.simulation->takeWarnings();
  ASSERT_FALSE(warnings.empty());
  EXPECT_TRUE(mentions(warnings[0].text, "At t = 100 s even the shortest step errs by"));

  Scene loose(text, withMethod("dop853", "1e-8"));
  loose.at(101, "x");
  EXPECT_TRUE(loose.simulation->takeWarnings().empty());
}

// The force turns within 1e-20 s, and neighbouring times at 100 s are 1.4e-14 s apart.
TEST(ShortestStep, AChangeFasterThanTimeActsAsAJump) {
  for (const std::string force : {"tanh(1e20*(t - 100.1))", "sign(t - 100.1)"}) {
    Scene scene(R"j({"coordinates": {"x": {"acceleration": ")j" + force + R"j("}}})j");
    EXPECT_NEAR(scene.at(101, "x'"), -100.1 + 0.9, 1e-10) << force;
  }
}

}  // namespace
}  // namespace pendula::testing
