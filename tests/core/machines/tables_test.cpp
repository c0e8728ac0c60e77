#include "formula/interpolation.hpp"
#include "support/scene.hpp"

namespace pendula::testing {
namespace {

std::string withTable(const std::string& table, const std::string& sections = R"("title": "")") {
  return R"({"tables": {"f": {)" + table + "}}, " + sections + "}";
}

/// Rows of x³ − 2x, which the not-a-knot spline reproduces.
const std::string kCubic = R"("x": [-1, 0, 0.5, 2, 3], "y": [1, 0, -0.875, 4, 21], "interpolation": "cubic")";

TEST(Tables, TheSplineReproducesPolynomials) {
  Scene cubic(withTable(kCubic));
  for (const double t : {0.0, 0.3, 2.0, 2.9}) {
    EXPECT_NEAR(cubic.at(t, "f(t)"), t * t * t - 2 * t, 1e-13);
    EXPECT_NEAR(cubic.at(t, "diff(f(t), t)"), 3 * t * t - 2, 1e-13);
    EXPECT_NEAR(cubic.at(t, "diff(diff(diff(f(t), t), t), t)"), 6, 1e-13);
  }
  EXPECT_EQ(cubic.at(5, "f(t) + f(-t)"), 22);
  EXPECT_NEAR(Scene(withTable(R"("x": [0, 1, 3], "y": [0, 1, 9], "interpolation": "cubic")")).at(2, "f(t)"), 4, 1e-14);
  EXPECT_NEAR(Scene(withTable(R"("x": [0, 4], "y": [0, 1], "interpolation": "cubic")")).at(1, "f(t)"), 0.25, 1e-15);
}

TEST(Tables, APeriodicSplineIsSmoothAcrossItsSeam) {
  for (const char* rows : {R"("x": [1, 2, 4], "y": [1, 3, 1])", R"("x": [1, 1.5, 3, 3.2, 4], "y": [1, 3, 0, 2, 1])"}) {
    Scene scene(withTable(rows + std::string(R"(, "interpolation": "cubic", "outside": "repeat")")));
    for (const char* jump : {"f(t + 1e-9) - f(t - 1e-9)", "diff(f(t + 1e-9) - f(t - 1e-9), t)",
                             "diff(diff(f(t + 1e-9) - f(t - 1e-9), t), t)", "f(t + 0.3) - f(t - 29.7)"})
      EXPECT_NEAR(scene.at(7, jump), 0, 1e-6) << jump;
  }
}

TEST(Tables, EveryMethodIntegratesAcrossRows) {
  // A sawtooth of period 2 and mean 1, and stairs of 1 and 3.
  const std::string text = R"json({"tables": {"saw": {"x": [0, 2], "y": [0, 2], "outside": "repeat"},
    "stairs": {"x": [0, 0.5, 2], "y": [1, 3, 9], "interpolation": "step", "outside": "repeat"}},
    "coordinates": {"x": {"acceleration": "saw(t)"}, "y": {"acceleration": "stairs(-t)"}}})json";
  for (const char* method : {"auto", "taylor", "dop853", "dopri5", "bs32", "rk4", "verlet", "euler", "moreau"}) {
    Scene scene(text, withMethod(method));
    const double within = hasFixedStep(scene.simulation->model().settings.method) ? 1e-2 : 1e-11;
    EXPECT_NEAR(scene.at(7, "x'"), 6.5, within) << method;
    EXPECT_NEAR(scene.at(7, "y'"), 18, within) << method;
  }
}

TEST(Tables, ASpringByRowsMovesLikeItsFormula) {
  const auto spring = [](const std::string& force) {
    return R"("coordinates": {"x": {"value": 2.2, "acceleration": "-)" + force + R"("}})";
  };
  Scene typed(withTable(kCubic, spring("(x^3 - 2*x) + 2")));
  Scene tabled(withTable(kCubic, spring("f(x) + 2")));
  EXPECT_NEAR(tabled.at(10, "x"), typed.at(10, "x"), 1e-10);

  // Stiffness 4 on the right and 1 on the left: a period of π/2 + π, from a start on the knot.
  Scene bilinear(withTable(R"("x": [-5, 0, 5], "y": [-5, 0, 20])",
                           R"json("coordinates": {"x": {"rate": -1, "acceleration": "-f(x)"}},
                           "events": {"peak": {"when": "f(x) - 1", "direction": "up"}})json"));
  EXPECT_NEAR(bilinear.at(6 * kPi, "x'"), -1, 1e-11);
  EXPECT_NEAR(bilinear.at(6 * kPi, "peak.time"), 5.5 * kPi + kPi / 12, 1e-11);
}

TEST(Tables, ABallBouncesOnATabulatedRoad) {
  Scene scene(withTable(R"("x": [-4, -2, -1, 1, 3, 4], "y": [4, 1, 0.25, 0.25, 2.25, 4], "interpolation": "cubic")",
                        R"json("bodies": {"f": {"shape": {"type": "graph", "y": "f(x)"}},
      "ball": {"position": [2.5, 3], "velocity": [0, -1]}}, "contacts": {"c": {"restitution": 1}})json"));
  // The road is x²/4, which reflects a falling ray through its focus (0, 1).
  EXPECT_NEAR(scene.at(4, "hypot(ball.x, ball.y - 1)"), 0, 1e-10);
}

TEST(Tables, RangesHoldEveryValue) {
  const std::vector<double> x{0, 1, 1.5, 3, 4, 6};
  const std::vector<double> y{0, 2, -1, 0.5, 3, 0};
  for (const bool repeats : {false, true}) {
    const Table table("f", x, interpolate(x, y, Interpolation::Cubic, repeats), repeats);
    for (int i = 0; i < 200; ++i) {
      const Interval on{-7 + 0.5 * (i % 25), -7 + 0.5 * (i % 25) + 0.1 + std::floor(i / 25.0)};
      const Interval range = table.rangeOn(on, {table.pieceAt(on.low), table.pieceAt(on.high)}, i % 2);
      Interval seen{kInfinity, -kInfinity};
      for (int k = 0; k <= 4000; ++k) {
        const double at = on.low + (on.high - on.low) * k / 4000;
        const double value = table.valueAt(at, table.pieceAt(at), i % 2);
        seen = {std::min(seen.low, value), std::max(seen.high, value)};
      }
      // The samples are up to 0.002 apart, and no slope is above 50, so they miss an extreme by less than 0.1.
      EXPECT_NEAR(range.low, seen.low - 0.05, 0.05 + 1e-12);
      EXPECT_NEAR(range.high, seen.high + 0.05, 0.05 + 1e-12);
    }
  }
}

TEST(Tables, ParamsMakeRowsAndReadThem) {
  Scene scene(withTable(R"("x": [0, "a"], "y": [0, 1])", R"json("params": {"a": 2, "b": "f(1)"})json"));
  LoadOptions options;
  options.set = {{"a", "4"}};
  Loader again(*scene.simulation, options);
  again.resume();
  EXPECT_EQ(scene.at(1, "b + f(t)"), 1);
  EXPECT_EQ(again.take()->read("b + f(t + 1)"), 0.5);
}

TEST(Tables, MistakesAreNamed) {
  const auto says = [](const std::string& table, const char* part) {
    EXPECT_TRUE(mentions(refusalOf(withTable(table)), part));
  };
  says(R"("x": [0, 1, 1], "y": [0, 1, 2])", "tables.f.x[2]: The `x` of `f` must rise");
  says(R"("x": [0, 1], "y": [0])", "equal length");
  says(R"("x": [0, 1], "y": [0, 1], "interpolation": "cubic", "outside": "repeat")", "must end as it starts");
  says(R"json("x": [0, "f(1)"], "y": [0, 1])json", "its own values");
  says(R"("x": [0, "t"], "y": [0, 1])", "must be a constant");
  says(R"("file": "a.csv")", "comes from a file");
}

}  // namespace
}  // namespace pendula::testing
