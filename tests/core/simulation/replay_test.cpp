#include "support/scene.hpp"

namespace pendula::testing {
namespace {

struct Replayed {
  const char* name;
  const char* method;
  double until;
  const char* formula;
};

TEST(Replay, NoBitDependsOnPausesSamplesOrSeeking) {
  for (const Replayed& run :
       {Replayed{"motion-double-pendulum", "taylor", 30, "lower.angle"},
        Replayed{"motion-double-pendulum", "dop853", 10, "lower.angle"},
        Replayed{"motion-double-pendulum", "verlet", 3, "lower.angle"},
        Replayed{"motion-double-four-bar", "taylor", 10, "crank[0].angle"},
        Replayed{"motion-pleiades", "dopri5", 2, "s1.x"}, Replayed{"swarm-argon", "verlet", 0.1, "atom[3,3].x"},
        Replayed{"impact-billiard-event", "rk4", 7, "x"}, Replayed{"impact-die-in-cup", "auto", 10, "die.angle"},
        Replayed{"soft-ellipses", "auto", 3, "red.angle"}, Replayed{"swarm-pile", "moreau", 0.7, "grain[3,3].x"}}) {
    SCOPED_TRACE(std::string(run.name) + " " + run.method);
    const double expected = Scene(caseText(run.name), withMethod(run.method)).at(run.until, run.formula);
    Scene scene(caseText(run.name), withMethod(run.method));
    Simulation& simulation = *scene.simulation;
    const int recorder = simulation.addRecorder(simulation.addProbe({"energy.error"}), {run.until / 37, 1, ""});
    while (simulation.advance(run.until, 1) == Progress::Paused) simulation.takeRows(recorder);
    EXPECT_EQ(simulation.read(run.formula), expected);
    simulation.removeRecorder(recorder);
    scene.at(0.6 * run.until, "energy.total");
    scene.at(0.55 * run.until, "energy.total");
    EXPECT_EQ(scene.at(run.until, run.formula), expected);
  }
}

TEST(Replay, LoadingInSlicesGivesTheSameModel) {
  Loader loader(caseText("motion-four-bar"));
  int slices = 1;
  while (!loader.resume(1)) ++slices;
  EXPECT_GT(slices, 20);
  const std::unique_ptr<Simulation> simulation = loader.take();
  simulation->advance(1);
  EXPECT_EQ(simulation->read("knee.fx"), Scene(caseText("motion-four-bar")).at(1, "knee.fx"));
}

TEST(Recorder, TakesRowsOnDecimalTimesAndAtEvents) {
  Scene scene(
      R"j({"coordinates": {"x": {"rate": 1, "acceleration": 0}}, "events": {"wrap": {"when": "x - 0.25", "set": {"x": 0}}}})j");
  Simulation& simulation = *scene.simulation;
  const int probe = simulation.addProbe({"wrap.count"});
  const int grid = simulation.addRecorder(probe, {0.1, 0, ""});
  const int hits = simulation.addRecorder(probe, {0, 0, "wrap"});
  scene.at(0.5, "t");
  EXPECT_EQ(simulation.takeRows(grid), (std::vector<double>{0, 0, 0.1, 0, 0.2, 0, 0.3, 1, 0.4, 1, 0.5, 2}));
  EXPECT_EQ(simulation.takeRows(hits), (std::vector<double>{0.25, 1, 0.5, 2}));
}

TEST(Failure, NamesTheFormulaAndKeepsThePast) {
  for (const char* method : {"taylor", "dop853", "verlet"}) {
    Scene scene(R"j({"coordinates": {"x": {"acceleration": "sqrt(1 - t)"}}})j", withMethod(method));
    EXPECT_TRUE(mentions(scene.failureBefore(2), "coordinates.x.acceleration")) << method;
    EXPECT_NEAR(scene.simulation->time(), 1, 1.1e-3);
    EXPECT_NEAR(scene.at(0.75, "x'"), 7.0 / 12, 1e-6);
  }
}

TEST(Failure, AStiffModelUnderAnExplicitMethodIsToldSo) {
  const std::string text = R"j({"coordinates": {"x": {"value": 1, "acceleration": "-x - 1e9*x'"}}})j";
  EXPECT_NEAR(Scene(text).at(1, "x"), std::exp(-1e-9), 1e-13);
  Scene scene(text, withMethod("taylor"));
  EXPECT_EQ(scene.simulation->advance(1, 50'000'000), Progress::Paused);
  const std::vector<Message> warnings = scene.simulation->takeWarnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0].text, "stiff"));
}

TEST(Failure, AStepThatCanNeverArriveIsRefused) {
  EXPECT_TRUE(
      mentions(Scene(caseText("motion-spring"), withMethod("rk4", "1e-12", "1e-30")).failureBefore(1), "`step`"));
}

}  // namespace
}  // namespace pendula::testing
