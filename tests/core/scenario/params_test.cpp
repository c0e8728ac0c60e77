#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/failure.hpp"
#include "support/scene.hpp"

namespace pendula::testing {
namespace {

using Set = std::vector<std::pair<std::string, std::string>>;

std::unique_ptr<Simulation> restarted(const Simulation& original, const Set& set) {
  Loader loader(original, {set});
  loader.resume();
  std::unique_ptr<Simulation> simulation = loader.take();
  if (!simulation) throw std::runtime_error(errorsOf(loader));
  return simulation;
}

double readAt(Simulation& simulation, double time, const std::string& formula) {
  EXPECT_EQ(simulation.advance(time), Progress::Reached) << simulation.failure();
  return simulation.read(formula);
}

const std::string kSpring = R"j({
  "params": {"m": 1, "k": 4, "w": "sqrt(k/m)", "A": 0.5, "n": 2, "g": 0},
  "gravity": [0, "-g"],
  "bodies": {"bob": {"mass": "m", "position": ["A", 0]}, "idle": {"for": "i in 1..n", "position": ["i", 5]}},
  "forces": {"coil": {"type": "spring", "between": [[0, 0], "bob"], "stiffness": "k", "length": 0}}})j";

TEST(Params, OtherValuesShareTheCompiledModel) {
  const auto first = loaded(kSpring);
  const auto second = restarted(*first, {{"m", "2"}, {"k", "9*m"}, {"A", "-3"}, {"g", "10"}});
  EXPECT_EQ(second->compiled(), first->compiled());
  EXPECT_EQ(second->read("w"), 3);
  EXPECT_NEAR(readAt(*second, 2, "bob.x"), -3 * std::cos(6), 1e-11);
  EXPECT_NEAR(second->read("idle[2].y"), 5 - 20, 1e-11);
  EXPECT_NEAR(readAt(*first, 2, "bob.x"), 0.5 * std::cos(4), 1e-11);
}

TEST(Params, OnlyAChangeOfStructureCompilesAgain) {
  const auto first = loaded(kSpring);
  const auto more = restarted(*first, {{"n", "3"}});
  EXPECT_NE(more->compiled(), first->compiled());
  EXPECT_EQ(more->read("idle[3].x"), 3);

  const auto chosen = loaded(R"j({"params": {"a": 1}, "coordinates": {"x": {"acceleration": "if(a > 0, a, 2)"}}})j");
  EXPECT_EQ(restarted(*chosen, {{"a", "5"}})->compiled(), chosen->compiled());
  EXPECT_EQ(restarted(*chosen, {{"a", "0"}})->read("x''"), 2);
}

TEST(Params, ShapesAndTheirInertiaFollow) {
  const auto first = loaded(R"j({"params": {"L": 1}, "gravity": [0, -10],
    "bodies": {"wedge": {"shape": {"type": "polygon", "points": [[0, 0], ["L", 0], [0, "L"]]}}},
    "joints": {"hinge": {"type": "pin", "between": [[0, 0], "wedge"]}}})j");
  const auto second = restarted(*first, {{"L", "3"}});
  EXPECT_EQ(second->compiled(), first->compiled());
  // The torque is −g·L/3, and the inertia about the right angle is L²/3.
  EXPECT_NEAR(second->read("wedge.angle''"), -10.0 / 3, 1e-12);
}

TEST(Params, ABadValueGetsTheMessageOfLoading) {
  for (const Set& set : {Set{{"m", "-1"}}, Set{{"m", "0"}}, Set{{"mass", "1"}}, Set{{"k", "1/0"}}}) {
    Loader again(*loaded(kSpring), {set});
    Loader afresh(kSpring, {set});
    again.resume();
    afresh.resume();
    EXPECT_NE(errorsOf(afresh), "");
    EXPECT_EQ(errorsOf(again), errorsOf(afresh));
  }
}

TEST(Params, AZeroCanMakeATextValid) {
  const std::string text = R"j({"params": {"a": 0}, "bodies": {"b": {"position": ["1 + a*sin(t)", 0]}}})j";
  EXPECT_EQ(loaded(text)->read("b.x"), 1);
  EXPECT_THROW(restarted(*loaded(text), {{"a", "1"}}), std::runtime_error);

  // With a = 0 the constraint is on the position, and x is moved to 1.
  const auto rolling = loaded(R"j({"params": {"a": 1}, "coordinates": {"x": {"value": 2, "acceleration": 0}},
    "constraints": {"c": "x - 1 + a*x'"}})j");
  EXPECT_NEAR(readAt(*rolling, 1, "x"), 1 + std::exp(-1), 1e-11);
  EXPECT_NEAR(restarted(*rolling, {{"a", "0"}})->read("x"), 1, 1e-14);
}

TEST(Params, EveryExampleRestartsToTheBitsOfLoading) {
  int shared = 0;
  int tried = 0;
  for (const auto& file : std::filesystem::directory_iterator(PENDULA_ROOT "/web/examples")) {
    std::stringstream text;
    if (file.path().extension() != ".json" || !(text << std::ifstream(file.path()).rdbuf())) continue;
    const auto original = loaded(text.str());
    if (original->model().stateSize() > 500) continue;
    for (const ParamView& param : original->instance().setup->params) {
      if (!param.min || !param.max || (param.step && *param.step >= 1)) continue;
      const Set set{{param.name, std::to_string(0.9 * param.value + 0.05 * (*param.min + *param.max))}};
      const auto again = restarted(*original, set);
      const auto afresh = loaded(text.str(), {set});
      again->advance(0.01);
      afresh->advance(0.01);
      EXPECT_EQ(again->sample().y, afresh->sample().y) << file.path() << " " << param.name;
      shared += again->compiled() == original->compiled() ? 1 : 0;
      ++tried;
    }
  }
  EXPECT_GT(shared, 0.9 * tried);
}

TEST(Params, DiffFollowsDefinitions) {
  const auto first = loaded(kSpring);
  EXPECT_NEAR(first->read("diff(w*bob.x, k)"), 0.5 / 4, 1e-15);
  EXPECT_NEAR(first->read("diff(coil.tension, k)"), 0.5, 1e-15);
  EXPECT_EQ(restarted(*first, {{"w", "2"}})->read("diff(w*bob.x, k)"), 0);

  const auto force =
      loaded(R"j({"params": {"a": 2, "b": "a^3"}, "coordinates": {"x": {"acceleration": "diff(b, a)"}}})j");
  EXPECT_EQ(force->read("x''"), 12);
  EXPECT_EQ(restarted(*force, {{"a", "3"}})->read("x''"), 27);
  EXPECT_EQ(restarted(*force, {{"b", "5*a"}})->read("x''"), 5);
  EXPECT_THROW(force->read("diff(x^a, a)"), InputError);
}

TEST(Probes, LeaveTheModelAsItIs) {
  const auto simulation = loaded(kSpring);
  const auto sizes = [&] {
    return std::array{simulation->model().graph->size(), simulation->compiled()->model.graph->size()};
  };
  const auto before = sizes();
  for (int i = 0; i < 3000; ++i)
    EXPECT_DOUBLE_EQ(simulation->read("energy.total + coil.length*k*bob.x^2 + " + std::to_string(i)), 1 + i);
  EXPECT_EQ(sizes(), before);
}

}  // namespace
}  // namespace pendula::testing
