#include "integrate/polynomial.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "integrate/tableaus.hpp"

namespace pendula {
namespace {

std::vector<double> withRoots(const std::vector<double>& roots) {
  std::vector<double> p{1};
  for (const double root : roots) {
    p.push_back(0);
    for (int k = count(p) - 1; k >= 0; --k) p[k] = root * p[k] - (k > 0 ? p[k - 1] : 0);
  }
  return p;
}

TEST(Polynomial, FindsTheFirstOfRandomRoots) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<double> roots{0.05 + 1e-3 * static_cast<double>(random() % 500)};
    while (count(roots) < 1 + trial % 7)
      roots.push_back(roots.back() + 0.1 + 1e-3 * static_cast<double>(random() % 300));
    EXPECT_NEAR(firstDescent(withRoots(roots), 5).value_or(kNaN), roots[0], 1e-11);
    EXPECT_FALSE(firstDescent(withRoots(roots), 0.99 * roots[0]));
  }
}

TEST(Polynomial, FindsABriefDipUnlessItIsTooShallow) {
  const std::vector<double> p = withRoots({1 - 1e-6, 1 + 1e-6});
  EXPECT_NEAR(firstDescent(p, 1000).value_or(kNaN), 1 - 1e-6, 1e-9);
  EXPECT_NEAR(firstDescent(p, 1000, 1e-13).value_or(kNaN), 1 - 1e-6, 1e-9);
  EXPECT_FALSE(firstDescent(p, 1000, 1e-11));
}

TEST(Polynomial, GivesATinyRootItsOwnDigits) {
  const std::vector<double> hop{0, 1e-30, -5};
  EXPECT_DOUBLE_EQ(firstDescent(hop, 10).value_or(kNaN), 2e-31);
  EXPECT_DOUBLE_EQ(firstDescent(hop, 10, 1e-15).value_or(kNaN), 2e-31);
}

TEST(Tableaus, EachStageSumsToItsNodeAndEachEstimateToZero) {
  const auto sum = [](const Tableau::Weights& weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); };
  for (const Tableau* tableau : {&eulerTableau(), &rk4Tableau(), &bs32Tableau(), &dopri5Tableau(), &dop853Tableau()}) {
    for (int i = 0; i < count(tableau->stages); ++i) EXPECT_NEAR(sum(tableau->stages[i]), tableau->nodes[i], 1e-14);
    EXPECT_NEAR(sum(tableau->error), 0, 1e-15);
    EXPECT_NEAR(sum(tableau->coarseError), 0, 1e-14);
    for (const Tableau::Weights& row : tableau->dense) EXPECT_NEAR(sum(row), 0, 1e-12);
  }
}

}  // namespace
}  // namespace pendula
