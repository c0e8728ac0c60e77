// Throws random shapes into closed boxes. PENDULA_SCENES says how many scenes, and PENDULA_FIRST_SCENE from which seed.

#include <random>
#include <sstream>

#include "contact/rigid/rigid_scene.hpp"
#include "support/seeds.hpp"

namespace pendula {
namespace {

constexpr double kSceneDuration = 4;

/// Each body starts in a cell of its own, of side 1, in a room of 3 by 2.
class SceneMaker {
 public:
  SceneMaker(int seed, bool curved) : random_(seed), bodies(1 + pick(6)) {
    text_ << R"("gravity": [0, -9.81], "bodies": {)";
    addRoom();
    for (int body = 0; body < bodies; ++body) addBody(body, curved);
    // The ends of both ranges are where most goes wrong.
    const double restitution = std::clamp(between(-0.2, 1.1), 0.0, 1.0);
    const double friction = pick(8) == 0 ? between(1, 2.5) : std::max(0.0, between(-0.2, 1));
    text_ << R"(}, "contacts": {"hit": {"restitution": )" << restitution << R"(, "friction": )" << friction << "}}";
    text_ << R"(, "run": {"method": ")" << std::array{"auto", "auto", "dop853", "dopri5"}[pick(4)] << R"("})";
  }
  [[nodiscard]] std::string text() const { return text_.str(); }

 private:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() % 10001) / 10000;
  }
  int pick(int choices) { return static_cast<int>(random_() % choices); }

  void addRoom() {
    const int kind = pick(3);
    if (kind == 0)
      text_ << R"("room": {"fixed": true, "shape": {"type": "box", "width": 3, "height": 2, "hollow": true}}, )";
    if (kind == 1) {
      text_ << R"("room": {"fixed": true, "shape": {"type": "polyline", "points": [[-1.5, 1], [-1.5, -1], [0, )"
            << between(-1.6, -1) << R"(], [1.5, -1], [1.5, 1], [-1.6, 1]]}}, )";
    }
    if (kind == 2) {
      text_ << R"js("room": {"for": "i in 0..3", "shape": {"type": "line"}, "angle": "i*pi/2",
        "position": ["1.5*sin(i*pi/2)", "-cos(i*pi/2)"]}, )js";
    }
  }

  /// Around the origin, so that they never cross; many are concave.
  void addPoints(int points, double sweep) {
    text_ << R"(, "points": [)";
    for (int k = 0; k < points; ++k) {
      const double angle = sweep * (k + between(0.3, 0.7)) / points;
      const double radius = between(0.12, 0.48);
      text_ << "[" << radius * std::cos(angle) << ", " << radius * std::sin(angle) << "], ";
    }
    text_ << "]";
  }

  void addShape(int kind) {
    text_ << R"("shape": {"type": ")"
          << std::array{"circle", "box", "rod", "polygon", "polyline", "ellipse", "curve"}[kind] << '"';
    if (kind == 0) text_ << R"(, "radius": )" << between(0.1, 0.48);
    if (kind == 1) text_ << R"(, "width": )" << between(0.1, 0.68) << R"(, "height": )" << between(0.1, 0.68);
    if (kind == 2) text_ << R"(, "length": )" << between(0.3, 0.96);
    if (kind == 3) addPoints(3 + pick(5), 2 * kPi);
    if (kind == 4) addPoints(3 + pick(2), 5);
    if (kind == 5) text_ << R"(, "a": )" << between(0.1, 0.48) << R"(, "b": )" << between(0.1, 0.48);
    if (kind == 6) {
      const std::string radius =
          "(0.35 + " + std::to_string(between(0, 0.12)) + "*cos(" + std::to_string(2 + pick(3)) + "*s))";
      text_ << R"(, "x": ")" << radius << R"js(*cos(s)", "y": ")js" << radius << R"js(*sin(s)")js";
    }
    if (kind != 2 && kind != 4 && pick(5) == 0) text_ << R"(, "hollow": true)";
    text_ << "}, ";
  }

  void addBody(int body, bool curved) {
    text_ << R"(")"
          << "b" << body << R"(": {)";
    const int kind = curved && body % 2 == 0 ? 5 + pick(2) : pick(6) - 1;
    if (kind >= 0) addShape(kind);
    // Some are dropped square, so that faces land flat.
    const bool tidy = pick(5) == 0;
    if (kind >= 0 && !tidy) text_ << R"("angle": )" << between(-3, 3) << R"(, "spin": )" << between(-8, 8) << ", ";
    if (!tidy) text_ << R"("velocity": [)" << between(-4, 4) << ", " << between(-4, 4) << "], ";
    const int row = body % 2;
    const int column = body / 2;
    text_ << R"("mass": )" << std::exp(between(-2, 2)) << R"(, "position": [)" << column - 1 << ", " << row - 0.5
          << "]}, ";
  }

  std::mt19937 random_;
  std::ostringstream text_;

 public:
  const int bodies;
};

void checkScene(int seed, bool curved) {
  const SceneMaker maker(seed, curved);
  SCOPED_TRACE("scene " + std::to_string(seed) + ": {" + maker.text() + "}");
  RigidScene at(maker.text());

  double energy = at(0, "energy.total");
  const double size = 1 + std::abs(energy) + at(0, "energy.kinetic");
  for (double t = 0; t <= kSceneDuration; t += 1.0 / 32) {
    ASSERT_EQ(at.simulation->advance(t, 3000000000), Progress::Reached)
        << at.simulation->time() << " " << at.simulation->failure();
    ASSERT_GT(at(t, "hit.gap"), -1e-8) << t;
    for (int body = 0; body < maker.bodies; ++body) {
      const std::string name = "b" + std::to_string(body);
      // A body's origin may lie outside its outline, by less than half a cell.
      ASSERT_LT(at(t, "max(abs(" + name + ".x) - 1.5, abs(" + name + ".y + 0.3) - 1.3)"), 0.48) << name << " at " << t;
    }
    ASSERT_LT(at(t, "energy.total"), energy + 1e-9 * size) << t;
    ASSERT_NEAR(at(t, "energy.error"), 0, 1e-8 * size) << t;
    energy = at(t, "energy.total");
  }
}

void checkScenes(int usually, bool curved) {
  for (const int seed : testing::seedsToTry(usually)) checkScene(seed, curved);
}

TEST(RandomScenes, OfStraightAndRoundShapesFinishWithoutOverlapOrGain) { checkScenes(12, false); }

TEST(RandomScenes, ThatWereHardStillPass) {
  // A wedged disc, thin walls flat on each other, a particle in a closing crack, a contact point that moves from a tip
  // to an edge.
  for (const int seed : {341, 156, 201, 173, 1389, 1476}) checkScene(seed, false);
  checkScene(144, true);
}

TEST(RandomScenes, WithCurvedShapesFinishWithoutOverlapOrGain) { checkScenes(3, true); }

}  // namespace
}  // namespace pendula
