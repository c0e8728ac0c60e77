#include "scenario/scenario.hpp"
#include "support/scene.hpp"

namespace pendula::testing {
namespace {

/// Runs forces on a cloud of bodies through the kernels and through the graph.
void expectKernelAgrees(const std::string& forces, int bodies) {
  const std::string text = R"j({"params": {"n": )j" + std::to_string(bodies) +
                           R"j(}, "bodies": {"p": {"for": "i in 0..n-1",
    "mass": "1 + random()", "fixed": "i == 3 or i == 7", "velocity": ["normal()", "normal()"],
    "position": ["1.2*mod(i, 5) + 0.2*random()", "1.2*floor(i/5) + 0.2*random()"]}}, "forces": {"f": )j" +
                           forces + "}}";
  LoadOptions options = withMethod("verlet", "1e-12", "0.004");
  Scene batched(text, options);
  options.batches = false;
  Scene general(text, options);
  ASSERT_FALSE(batched.simulation->model().batches.empty());
  ASSERT_TRUE(general.simulation->model().batches.empty());
  for (const char* formula : {"sum(i, 0, n-1, sin(i)*p[i].x + cos(i)*p[i].vy)", "sum(i, 0, n-1, sin(i)*p[i].ax)",
                              "energy.potential", "energy.elastic", "energy.dissipated"}) {
    EXPECT_NEAR(batched.at(0.3, formula), general.at(0.3, formula), 1e-9) << formula;
  }
}

TEST(Batches, Springs) {
  expectKernelAgrees(
      R"j({"type": "spring", "for": "i in 0..n-2", "between": ["p[i]", "p[i+1]"], "stiffness": "3 + sin(i)",
    "length": "mod(i, 2)", "damping": "0.3*(i > 50)"})j",
      102);
  expectKernelAgrees(
      R"j({"type": "spring", "for": "i in 0..n-1", "between": [["i/9", -1], "p[i]"], "stiffness": 2, "length": 1})j",
      100);
}

TEST(Batches, Central) { expectKernelAgrees(R"j({"type": "central", "center": [-2, 1], "strength": 3})j", 103); }
TEST(Batches, Drag) { expectKernelAgrees(R"j({"type": "drag", "linear": 0.2, "quadratic": 0.4})j", 103); }
TEST(Batches, Gravitation) { expectKernelAgrees(R"j({"type": "gravitation", "G": 0.5})j", 20); }

TEST(Batches, PairPotentials) {
  expectKernelAgrees(R"j({"type": "pair", "energy": "4*(r^-12 - r^-6)", "cutoff": 1.9})j", 25);
  expectKernelAgrees(R"j({"type": "pair", "energy": "exp(-r)/r"})j", 25);
}

}  // namespace
}  // namespace pendula::testing
