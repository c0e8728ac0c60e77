#include "contact/rigid/sampled_root_finder.hpp"

#include <gtest/gtest.h>

namespace pendula {
namespace {

std::optional<SampledRootFinder::Outcome> watchOf(double (*f)(double), double until, int* samples = nullptr) {
  SampledRootFinder::Limits limits{0.01};
  const auto sampler = [&](double t, std::vector<EventValue>& values) {
    if (samples != nullptr) ++*samples;
    values.push_back({f(t), 1e-12});
    return true;
  };
  return SampledRootFinder().search(sampler, 0, until, limits);
}

TEST(SampledRootFinder, FindsABriefDipLateInALongStretch) {
  // The peaks of the sine first reach the line near t = 6.5π.
  const auto outcome = watchOf([](double t) { return 1 - 1e-7 + 1e-3 * (6.5 * kPi - t) - std::sin(t); }, 1e4);
  ASSERT_TRUE(outcome);
  // 1e-3·d + d²/2 = 1e-7, with d the time before the peak.
  EXPECT_NEAR(6.5 * kPi - outcome->time, std::sqrt(1e-6 + 2e-7) - 1e-3, 1e-8);
}

TEST(SampledRootFinder, LeavesAQuantityThatStartsAtZeroAndRises) {
  EXPECT_FALSE(watchOf([](double t) { return t * t * t * std::exp(-t); }, 5));
}

TEST(SampledRootFinder, CrossesAConstantStretchInFewSamples) {
  int samples = 0;
  EXPECT_FALSE(watchOf([](double) { return 9.81; }, 1e9, &samples));
  EXPECT_LT(samples, 60);
}

}  // namespace
}  // namespace pendula
