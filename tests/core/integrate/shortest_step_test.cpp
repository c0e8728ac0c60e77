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

// The force turns within 1e-20 s, and neighbouring times at 100 s are 1.4e-14 s apart.
TEST(ShortestStep, AChangeFasterThanTimeIsToldAndItsAdviceWorks) {
  const auto pushedBy = [](const std::string& force) {
    return R"j({"coordinates": {"x": {"acceleration": ")j" + force + R"j("}}})j";
  };
  EXPECT_TRUE(mentions(Scene(pushedBy("tanh(1e20*(t - 100.1))")).failureBefore(101), "Write a jump with `sign`"));
  EXPECT_NEAR(Scene(pushedBy("sign(t - 100.1)")).at(101, "x'"), -100.1 + 0.9, 1e-10);
}

}  // namespace
}  // namespace pendula::testing
