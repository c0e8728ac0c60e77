#include <cmath>
#include <string>

#include "support/scene.hpp"

namespace pendula::testing {
namespace {

const std::string kSquareRoom =
    R"j("room": {"shape": {"type": "box", "width": 6.2, "height": 6.2, "hollow": true}, "fixed": true}, )j";
const std::string kRoundRoom = R"j(
    "room": {"shape": {"type": "circle", "radius": 4.1, "hollow": true}, "fixed": true},
    "floor": {"shape": {"type": "line"}, "position": [0, -3.1], "angle": 0.05},
    "peg": {"for": "i in 0..4", "shape": {"type": "circle", "radius": 0.1}, "position": ["i - 2", 0], "fixed": true}, )j";
const std::string kMixedDiscs = R"j("disc": {"for": "i in 0..5, j in 0..5", "mass": "1 + i/3",
    "shape": {"type": "circle", "radius": "0.25 + j/50"}, "position": ["i - 2.5", "j - 2.5"],
    "velocity": ["2*normal()", "2*normal()"], "spin": "5*normal()"})j";

std::string gasText(const std::string& bodies, const std::string& contact, const std::string& rest = "") {
  return R"({"bodies": {)" + bodies + R"(}, "contacts": {"hit": {)" + contact + "}}, " + rest + "}";
}

/// `dop853` integrates all the discs together, and takes each contact by the general law.
void expectSameAsGeneralLaw(const std::string& text, double duration, double within) {
  Scene gas(text);
  Scene general(text, withMethod("dop853"));
  const std::vector<std::string> ofDiscs{"disc[i, j].x", "disc[i, j].y", "disc[i, j].vx", "disc[i, j].spin"};
  const int probe = gas.simulation->addProbe(ofDiscs, "i in 0..5, j in 0..5");
  ASSERT_EQ(general.simulation->addProbe(ofDiscs, "i in 0..5, j in 0..5"), probe);
  for (int k = 1; k <= 20; ++k) {
    const double time = duration * k / 20;
    for (const char* formula : {"hit.count", "hit.impulse", "energy.elastic", "energy.dissipated", "hit.normal/1000"})
      EXPECT_NEAR(gas.at(time, formula), general.at(time, formula), within) << formula << " at " << time;
    EXPECT_NEAR(gas.at(time, "energy.error"), 0, 1e-8);
    const std::vector<double>& values = gas.simulation->readProbe(probe);
    for (int i = 0; i < count(values); ++i) ASSERT_NEAR(values[i], general.simulation->readProbe(probe)[i], within);
  }
  EXPECT_GT(gas.at(duration, "hit.count"), 25);
  EXPECT_NEAR(gas.at(duration, "hit.time"), general.at(duration, "hit.time"), within);
  EXPECT_LT(2 * gas.simulation->meter().steps, general.simulation->meter().steps);
  EXPECT_TRUE(gas.simulation->takeWarnings().empty());
}

TEST(Gas, HardDiscsMoveAsUnderTheGeneralLaw) {
  expectSameAsGeneralLaw(gasText(kSquareRoom + kMixedDiscs, R"("restitution": 1)"), 0.5, 1e-9);
  expectSameAsGeneralLaw(
      gasText(kRoundRoom + kMixedDiscs, R"("restitution": 0.8, "friction": 0.2)", R"("gravity": [0, -3])"), 0.5, 1e-9);
}

TEST(Gas, SoftDiscsMoveAsUnderTheGeneralLaw) {
  expectSameAsGeneralLaw(gasText(kSquareRoom + kMixedDiscs, R"("stiffness": 1e5, "exponent": 1.5)"), 0.3, 1e-6);
  expectSameAsGeneralLaw(
      gasText(kRoundRoom + kMixedDiscs, R"("stiffness": 2e4, "dissipation": 0.1, "margin": 0.01, "viscous": 0.05)",
              R"("gravity": [0, -3])"),
      0.3, 1e-6);
}

// Each row is a cradle whose first ball strikes at t = 0.5, so its last leaves then with all the speed.
TEST(Gas, LeavesDiscsThatTouchToTheGeneralLaw) {
  Scene scene(gasText(R"j("disc": {"for": "i in 0..3, j in 0..9", "shape": {"type": "circle", "radius": 0.5},
                          "position": ["if(i == 0, -0.5, i)", "2*j"], "velocity": ["if(i == 0, 1, 0)", 0]})j",
                      R"("restitution": 1)"));
  EXPECT_NEAR(scene.at(1, "disc[3, 7].x"), 3.5, 1e-12);
  EXPECT_NEAR(scene.at(1, "abs(disc[0, 7].vx) + abs(disc[1, 7].vx) + abs(disc[2, 7].vx)"), 0, 1e-12);
}

// A ball dropped from a height h rests after √(2h/g)·(1 + e)/(1 − e), which is 3 s here.
TEST(Gas, BouncesComeToRest) {
  Scene scene(gasText(R"j("floor": {"shape": {"type": "line"}},
      "disc": {"for": "i in 0..39", "shape": {"type": "circle", "radius": 0.5}, "position": ["2*i", 5.5]})j",
                      R"("restitution": 0.5)", R"("gravity": [0, -10])"));
  EXPECT_NEAR(scene.at(1.5, "disc[9].y"), 1.75, 1e-12);
  EXPECT_NEAR(scene.at(3.01, "disc[9].y"), 0.5, 1e-12);
  EXPECT_NEAR(scene.at(3.01, "hit.normal"), 400, 1e-9);
  EXPECT_NEAR(scene.at(3.01, "energy.dissipated"), 2000, 1e-8);
}

TEST(Gas, TheWorkForAnImpactDoesNotGrowWithTheNumberOfDiscs) {
  const auto workPerImpact = [](int side, double duration) {
    Scene scene(gasText(
        R"j("room": {"shape": {"type": "box", "width": "n + 1", "height": "n + 1", "hollow": true}, "fixed": true},
            "disc": {"for": "i in 1..n, j in 1..n", "shape": {"type": "circle", "radius": 0.25},
                     "position": ["i - (n + 1)/2", "j - (n + 1)/2"], "velocity": ["normal()", "normal()"]})j",
        R"("restitution": 1)", R"("params": {"n": )" + std::to_string(side) + "}"));
    const double impacts = scene.at(0.5, "hit.count");
    const std::int64_t work = scene.simulation->meter().work;
    const double more = scene.at(0.5 + duration, "hit.count") - impacts;
    EXPECT_NEAR(scene.at(0.5 + duration, "energy.error"), 0, 1e-9);
    EXPECT_GT(scene.at(0.5 + duration, "hit.gap"), -1e-12);
    return static_cast<double>(scene.simulation->meter().work - work) / more;
  };
  EXPECT_LT(workPerImpact(60, 0.5), 2 * workPerImpact(14, 4));
}

TEST(Gas, EachImpactHasItsRowAndItsPlaceInAMeasure) {
  Scene scene(
      gasText(kSquareRoom + kMixedDiscs, R"("restitution": 1)", R"("measures": {"area": {"integral": "hit.count"}})"));
  const int recorder =
      scene.simulation->addRecorder(scene.simulation->addProbe({"hit.count", "hit.gap"}), {.on = "hit"});
  const int impacts = static_cast<int>(scene.at(0.5, "hit.count"));
  const std::vector<double> rows = scene.simulation->takeRows(recorder);
  ASSERT_EQ(count(rows), 3 * impacts);
  EXPECT_EQ(count(scene.simulation->takeOccurrences()), impacts);
  double area = 0;
  for (int k = 0; k < impacts; ++k) {
    EXPECT_EQ(rows[3 * k + 1], k + 1);
    EXPECT_NEAR(rows[3 * k + 2], 0, 1e-13);
    area += 0.5 - rows[3 * k];
  }
  EXPECT_NEAR(scene.at(0.5, "area"), area, 1e-9);
}

TEST(Gas, NeitherSamplingNorSeekingChangesABit) {
  for (const char* contact : {R"("restitution": 0.9, "friction": 0.1)", R"("stiffness": 1e5)"}) {
    const std::string text = gasText(kSquareRoom + kMixedDiscs, contact);
    const std::string state = "disc[0, 0].x + disc[3, 2].vy + hit.impulse";
    const double straight = Scene(text).at(2, state);
    Scene scene(text);
    for (int k = 0; k < 28; ++k) scene.at(0.07 * k, "hit.normal + hit.gap");
    EXPECT_EQ(scene.at(2, state), straight);
    scene.at(3, state);
    scene.at(0.7, state);
    EXPECT_EQ(scene.at(2, state), straight);
  }
}

TEST(Gas, APullIsBookedAndLeavesThePastAlone) {
  Scene scene(gasText(kSquareRoom + kMixedDiscs, R"("restitution": 1)"));
  const double before = scene.at(0.3, "disc[2, 2].x + hit.count");
  scene.simulation->pull(1, {}, {-2, -2});
  EXPECT_EQ(scene.at(0.3, "disc[2, 2].x + hit.count"), before);
  EXPECT_GT(std::abs(scene.at(0.4, "energy.work")), 0.1);
  scene.simulation->pull(-1, {}, {});
  EXPECT_NEAR(scene.at(1, "energy.error"), 0, 1e-8);
}

}  // namespace
}  // namespace pendula::testing
