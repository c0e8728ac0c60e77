#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// A beam of length 2, mass 3 and EI = 50 along x, with `keys` of its own, and the other `sections`.
std::string blade(const std::string& keys, const std::string& sections) {
  return R"({"beams": {"blade": {"from": [0, 0], "to": [2, 0], "mass": 3, "bending": 50, )" + keys + R"(}},
    "points": {"root": {"body": "blade", "along": 0}, "p": {"body": "blade", "along": 0.3},
      "q": {"body": "blade", "along": 0.71}, "tip": {"body": "blade", "along": 1}}, )" +
         sections + "}";
}

const std::string kWall = R"("joints": {"wall": {"type": "weld", "between": [[0, 0], "root"]}})";
/// About critical for a cantilever's first mode, so that 8 s leave it at rest.
const std::string kSettles = R"("axial": 5e7, "damping": 0.35)";

TEST(Beams, ACantileverSagsUnderItsWeightWithTheTextbookMoments) {
  Scene scene(blade(kSettles, kWall + R"(, "gravity": [0, -0.001])"));
  const double load = 1.5e-3;
  EXPECT_NEAR(scene.at(8, "tip.y"), -load * 16 / (8 * 50), 1e-11);
  EXPECT_NEAR(scene.at(8, "wall.fy"), 2 * load, 1e-9);
  EXPECT_NEAR(scene.at(8, "root.moment"), -load * 2, 1e-9);
  EXPECT_NEAR(scene.at(8, "q.moment"), -load * square(2 * 0.29) / 2, 1e-9);
  EXPECT_NEAR(scene.at(8, "tip.moment"), 0, 1e-9);
}

TEST(Beams, ALoadBetweenEvenNodesGetsANode) {
  Scene scene(blade(kSettles, R"("joints": {"a": {"type": "pin", "between": [[0, 0], "root"]},
      "b": {"type": "slot", "between": [[2, 0], "tip"], "axis": [1, 0]}},
    "forces": {"load": {"type": "force", "on": "p", "value": [0, -0.01]}})"));
  EXPECT_NEAR(scene.at(10, "p.moment"), 0.01 * 0.6 * 1.4 / 2, 1e-8);
  EXPECT_NEAR(scene.at(10, "p.y"), -0.01 * square(0.6 * 1.4) / (3 * 50 * 2), 1e-11);
}

TEST(Beams, AnEndMomentRollsItIntoACircle) {
  Scene scene(blade(R"("axial": 5e5, "damping": 1)",
                    kWall + R"(, "forces": {"m": {"type": "torque", "on": "tip", "value": "2*pi*50/2"}})"),
              withMethod("auto", "1e-7"));
  EXPECT_NEAR(scene.at(25, "tip.angle"), 2 * kPi, 1e-6);
  EXPECT_NEAR(scene.at(25, "hypot(tip.x, tip.y)"), 0, 1e-5);
  EXPECT_NEAR(scene.at(25, "hypot(q.x, q.y - 1/pi)"), 1 / kPi, 1e-4);
  EXPECT_NEAR(scene.at(25, "q.moment"), 50 * kPi, 1e-2);
}

TEST(Beams, AFreeBeamTumblesAndKeepsItsMomenta) {
  Scene scene(blade(R"("axial": 1e5, "elements": 4, "velocity": [1, -3], "spin": 3)", R"("gravity": [0, -2])"));
  EXPECT_NEAR(scene.at(0, "energy.kinetic"), 1.5 + 0.5 * 9, 1e-12);
  EXPECT_NEAR(scene.at(0, "momentum.angular"), 3, 1e-12);
  EXPECT_NEAR(scene.at(3, "momentum.x"), 3, 1e-9);
  EXPECT_NEAR(scene.at(3, "momentum.y"), -18, 1e-9);
  // The weight's torque about the origin is −6·(1 + t).
  EXPECT_NEAR(scene.at(3, "momentum.angular"), 3 - 6 * (3 + 4.5), 1e-8);
  EXPECT_NEAR(scene.at(3, "tip.angle"), 9, 2e-3);
  EXPECT_NEAR(scene.at(3, "energy.error"), 0, 1e-9);
}

TEST(Beams, ASlantedBeamIsTheSameBeamTurned) {
  const std::string keys = R"("axial": 1e4, "elements": 3)";
  Scene level(blade(keys, kWall + R"(, "gravity": [0, -10])"));
  std::string text = blade(keys, kWall + R"(, "gravity": [8, -6])");
  Scene slanted(text.replace(text.find("[2, 0]"), 6, "[1.2, 1.6]"));
  EXPECT_NEAR(slanted.at(0.5, "0.6*tip.y - 0.8*tip.x"), level.at(0.5, "tip.y"), 1e-10);
  EXPECT_NEAR(slanted.at(0.5, "tip.angle - atan2(4, 3)"), level.at(0.5, "tip.angle"), 1e-10);
  EXPECT_NEAR(slanted.at(0.5, "wall.torque"), -level.at(0.5, "root.moment"), 1e-7);
}

TEST(Beams, MistakesAreNamed) {
  const std::string keys = R"("axial": 1e4)";
  const auto says = [](const std::string& text, const char* part) { EXPECT_TRUE(mentions(refusalOf(text), part)); };
  says(blade(keys, R"("bodies": {"b": {}}, "contacts": {"c": {"between": ["b", "blade"], "restitution": 1}})"),
       "`blade` is a beam. Contacts");
  says(blade(keys, R"("joints": {"j": {"type": "pin", "between": [[0, 0], "blade"]}})"), R"("along": 0.5)");
  says(blade(keys, R"("forces": {"f": {"type": "force", "on": {"body": "blade", "along": 2}, "value": [0, 1]}})"),
       "from 0 to 1, but it is 2");
  says(blade(keys + R"(, "elements": 2.5)", kWall), "whole number");
  says(blade(keys, R"("params": {"k": "tip.x"})"), "needs a constant");
}

}  // namespace
}  // namespace pendula::testing
