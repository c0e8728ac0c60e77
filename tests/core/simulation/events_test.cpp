#include "support/scene.hpp"

namespace pendula::testing {
namespace {

class Events : public ::testing::TestWithParam<const char*> {
 protected:
  /// x = t, and y is a ball dropped from 1 m under a gravity of 2.
  static Scene with(const std::string& events) {
    return Scene(R"j({"coordinates": {"x": {"rate": 1, "acceleration": 0}, "y": {"value": 1, "acceleration": -2}},
      "variables": {"z": {"value": 0}}, "events": {)j" +
                     events + "}}",
                 withMethod(GetParam(), "1e-12", "0.25"));
  }
};

INSTANTIATE_TEST_SUITE_P(StepControl, Events, ::testing::Values("taylor", "dop853", "dopri5", "bs32", "verlet", "rk4"));

TEST_P(Events, NoExcursionIsTooBrief) {
  for (const char* when : {"abs(x - 5.1) - 1e-7", "hypot(x - 5.1, 1e-8) - 1e-7", "exp(-((x - 5.1)/1e-7)^2) - 0.5",
                           "if(x > 5.1 and x < 5.1000001, 1, -1)"}) {
    Scene scene = with(R"j("e": {"when": ")j" + std::string(when) + R"j("})j");
    EXPECT_EQ(scene.at(50, "e.count"), 2) << when;
    EXPECT_NEAR(scene.at(50, "e.time"), 5.1, 1.1e-7) << when;
  }
}

TEST_P(Events, EachOfManyCrossingsFiresOnce) {
  Scene scene = with(R"j("both": {"when": "sin(100*pi*x)"}, "up": {"when": "sin(100*pi*t)", "direction": "up"},
    "saw": {"when": "mod(t, 1) - 0.5", "direction": "up"})j");
  EXPECT_EQ(scene.at(10.005, "both.count"), 1000);
  EXPECT_EQ(scene.at(10.005, "up.count"), 500);
  EXPECT_EQ(scene.at(10.005, "saw.count"), 10);
}

TEST_P(Events, TouchingOrStartingAtZeroIsNoCrossing) {
  Scene scene = with(R"j("touch": {"when": "(t - 1)^2"}, "start": {"when": "y - 1"}, "never": {"when": "z"})j");
  EXPECT_EQ(scene.at(5, "touch.count + start.count + never.count"), 0);
  EXPECT_TRUE(std::isnan(scene.at(5, "touch.time")));
}

TEST_P(Events, ABounceFiresOnceInEitherDirection) {
  Scene scene = with(R"j("hit": {"when": "y", "set": {"y'": "-y'"}})j");
  EXPECT_EQ(scene.at(20, "hit.count"), 10);
  EXPECT_NEAR(scene.at(20, "y"), 1, 1e-10);
}

TEST_P(Events, AValueAtTheInstantIsTheOneAfter) {
  Scene scene = with(R"j("kick": {"when": "t - 1", "set": {"z": "x'", "x'": "z + 5"}})j");
  EXPECT_EQ(scene.at(1, "z"), 1);
  EXPECT_EQ(scene.at(1, "x'"), 5);
  EXPECT_NEAR(scene.at(1, "energy.work - y'^2/2"), 12, 0.2);
  EXPECT_EQ(scene.at(0.999, "z"), 0);
}

TEST_P(Events, AResetDoesNotFireAgain) {
  Scene scene = with(R"j("wrap": {"when": "x - 0.7", "set": {"x": 0}})j");
  EXPECT_EQ(scene.at(7.1, "wrap.count"), 10);
  EXPECT_NEAR(scene.at(7.1, "x"), 0.1, 1e-12);
}

TEST_P(Events, AGuardReadsCountsAndAStopHoldsTheState) {
  Scene scene = with(
      R"j("tick": {"when": "sin(pi*t/0.3)"}, "end": {"when": "cos(pi*t/0.3)", "if": "tick.count >= 3", "stop": true})j");
  EXPECT_NEAR(scene.at(100, "x"), 1.05, 1e-12);
  EXPECT_EQ(scene.at(100, "t"), 100);
  EXPECT_NEAR(scene.simulation->endedAt().value_or(kNaN), 1.05, 1e-12);
  EXPECT_NEAR(scene.at(0.5, "x"), 0.5, 1e-12);
}

TEST_P(Events, SimultaneousOnesAllFire) {
  Scene scene = with(
      R"j("a": {"when": "x - 1.1", "set": {"x'": -1}}, "b": {"when": "2*x - 2.2", "direction": "up", "set": {"z": "z + 1"}})j");
  EXPECT_EQ(scene.at(2, "a.count + 10*b.count + 100*z"), 111);
}

TEST_P(Events, EndlessBouncesStopAtAnyHeight) {
  Scene scene = with(R"j("hit": {"when": "y + 3", "direction": "down", "set": {"y'": "-y'/2"}})j");
  EXPECT_TRUE(mentions(scene.failureBefore(10), "`hit`"));
  EXPECT_NEAR(scene.simulation->time(), 6, 1e-6);
}

TEST(EventActions, WriteABodysFrameAndKeepItsJoints) {
  Scene scene(R"j({"bodies": {"disc": {"shape": {"type": "circle", "radius": 1}, "masses": [{"mass": 1, "at": [1, 0]}]},
      "bob": {"position": [5, 0]}}, "joints": {"arm": {"type": "link", "between": [[4, 0], "bob"]}},
    "events": {"go": {"when": "t - 1", "set": {"disc.spin": 2, "disc.y": 3, "bob.vx": 7, "bob.vy": 1}}}})j");
  EXPECT_NEAR(scene.at(1, "hypot(disc.vx, disc.vy) + abs(disc.y - 3) + abs(bob.vx)"), 0, 1e-14);
  EXPECT_NEAR(scene.at(2, "energy.work"), 3.5, 1e-12);
  EXPECT_NEAR(scene.at(2, "energy.error"), 0, 1e-11);
}

TEST(EventActions, OneWithoutAnyLeavesEveryBit) {
  const std::string model = R"j({"coordinates": {"a": {"value": 3, "acceleration": "-sin(a)"}})j";
  for (const char* method : {"taylor", "dop853", "verlet"}) {
    EXPECT_EQ(Scene(model + "}", withMethod(method)).at(30, "a"),
              Scene(model + R"j(, "events": {"e": {"when": "a"}}})j", withMethod(method)).at(30, "a"));
  }
}

}  // namespace
}  // namespace pendula::testing
