#include "run/horizon.hpp"

#include <gtest/gtest.h>

#include <iostream>

#include "horizon/references.hpp"
#include "horizon/wavy_street.hpp"
#include "support/loading.hpp"

namespace pendula::testing {
namespace {

Horizon horizonOf(const std::string& text, LoadOptions options, double until, double distance = 0,
                  std::int64_t slice = INT64_MAX) {
  const auto run = loaded(text, options);
  options.reference = true;
  const auto reference = loaded(text, options);
  HorizonSearch comparison(*run, *reference, until, distance);
  while (!comparison.resume(slice)) {
  }
  return comparison.result();
}

/// A body's coordinates in q, and how far its outline reaches; 0 for a particle.
struct Part {
  int first;
  double reach;
};

/// The horizon must lie between half and 1.2 times the time at which the run really leaves the solution.
void calibrate(const std::string& text, const LoadOptions& options, reference::Solution solution,
               const std::vector<Part>& parts, double interval,
               const std::function<reference::Numbers(const reference::Numbers&)>& positions = {}) {
  constexpr double kUntil = 200;
  const Horizon horizon = horizonOf(text, options, kUntil);
  const auto run = loaded(text, options);
  double truth = 0;
  for (double error = 0; error <= horizon.distance && truth < kUntil;) {
    truth += interval;
    ASSERT_EQ(run->advance(truth), Progress::Reached) << run->failure();
    const reference::Numbers exact = positions ? positions(solution.at(truth)) : solution.at(truth);
    const auto off = [&](int i) { return static_cast<double>(std::abs(run->sample().y[i] - exact[i])); };
    for (const Part& part : parts) {
      const double byTurning = part.reach > 0 ? part.reach * off(part.first + 2) : 0;
      error = std::max(error, std::hypot(off(part.first), off(part.first + 1)) + byTurning);
    }
  }
  std::cout << run->method() << " " << options.tolerance.value_or(options.step.value_or("1e-12")) << ": distance "
            << horizon.distance << ", horizon " << horizon.time << ", true " << truth << ", ratio "
            << horizon.time / truth << "\n";
  EXPECT_EQ(horizon.reason, Horizon::Reason::Parted);
  EXPECT_LE(horizon.time, 1.2 * truth);
  EXPECT_GE(horizon.time, 0.5 * truth);
}

const std::string kOrbit = R"({"bodies": {"moon": {"position": [1, 0], "velocity": [0, 1]}},
                               "forces": {"sun": {"type": "central", "center": [0, 0], "strength": 1}}})";

TEST(Calibration, DoublePendulum) {
  const auto positions = [](const reference::Numbers& y) {
    const reference::Real x = std::cos(y[0]);
    const reference::Real height = std::sin(y[0]);
    return reference::Numbers{x + std::cos(y[1]) / 2, height + std::sin(y[1]) / 2, y[1], x / 2, height / 2, y[0]};
  };
  for (const LoadOptions& options :
       std::vector<LoadOptions>{{}, {{}, "taylor", "1e-16"}, {{}, "dopri5", "1e-6"}, {{}, "rk4", {}, "0.005"}}) {
    calibrate(caseText("motion-double-pendulum"), options, reference::doublePendulum(), {{0, 0.5}, {3, 0.5}}, 0x1p-8,
              positions);
  }
}

TEST(Calibration, Billiard) { calibrate(caseText("impact-billiard"), {}, reference::billiard(), {{0, 0}}, 0x1p-9); }

TEST(Calibration, DieInCup) {
  calibrate(caseText("impact-die-in-cup"), {}, reference::dieInCup(), {{0, std::sqrt(8.0)}, {3, std::sqrt(0.5)}},
            0x1p-10);
}

TEST(Calibration, Ellipses) {
  const std::string text =
      R"({"gravity": [0, -9.81], "contacts": {"all": {"stiffness": 5000, "margin": 0.4}}, "bodies": {
    "a": {"shape": {"type": "ellipse", "a": 1, "b": 2}, "position": [-3.5, 6.5], "angle": 0.8, "spin": 4},
    "b": {"shape": {"type": "ellipse", "a": 1, "b": 2}, "position": [5, 7], "angle": -0.5, "spin": -4},
    "left": {"shape": {"type": "line"}, "angle": -0.5}, "right": {"shape": {"type": "line"}, "angle": 0.5}}})";
  calibrate(text, {}, reference::ellipses(), {{0, 2}, {3, 2}}, 0x1p-9);
}

TEST(Calibration, EllipsesOnTheWavyStreet) {
  const double reach = 2 + std::hypot(0.25, 0.5);
  calibrate(caseText("soft-ellipses"), {}, reference::street::ellipses(0.025L), {{0, reach}, {3, reach}}, 0x1p-8);
}

TEST(Calibration, FixedStepsOnAnOrbit) {
  for (const LoadOptions& options : std::vector<LoadOptions>{
           {{}, "euler", {}, "0.001"}, {{}, "verlet", {}, "0.02"}, {{}, "rk4", {}, "0.2"}, {{}, "moreau", {}, "0.03"}})
    calibrate(kOrbit, options, reference::orbit(), {{0, 0}}, 0x1p-8);
}

void calibrateBouncing(int balls, const std::string& restitution, const std::string& step, double interval) {
  const std::string text = R"({"params": {"n": 1, "e": 1}, "gravity": [0, -9.81], "bodies": {
    "ball": {"for": "i in 0..n-1", "shape": {"type": "circle", "radius": 0.1}, "position": ["i", "1.1 + i/n"]},
    "floor": {"shape": {"type": "line"}}}, "contacts": {"hit": {"restitution": "e"}}})";
  std::vector<Part> parts(balls);
  for (int i = 0; i < balls; ++i) parts[i] = {3 * i, 0};
  calibrate(text, {{{"n", std::to_string(balls)}, {"e", restitution}}, "moreau", {}, step},
            reference::bouncingBalls(balls, std::stold(restitution)), parts, interval);
}

TEST(Calibration, MoreauOnABouncingBall) {
  calibrateBouncing(1, "0.8", "0.001", 0x1p-16);
  // Half of this step errs as much as the whole, and half of the next errs more.
  calibrateBouncing(1, "1", "0.00025", 0x1p-16);
  calibrateBouncing(1, "0.8", "0.0004", 0x1p-16);
  // Here the error first passes the distance for a moment, at an impact.
  calibrateBouncing(1, "0.8", "0.00063", 0x1p-16);
}

TEST(Calibration, MoreauOnManyBalls) { calibrateBouncing(30, "0.8", "0.01", 0x1p-11); }

TEST(Calibration, MoreauInChaos) {
  calibrate(caseText("impact-billiard"), {{}, "moreau", {}, "0.001"}, reference::billiard(), {{0, 0}}, 0x1p-14);
  calibrate(caseText("impact-die-in-cup"), {{}, "moreau", {}, "0.00014"}, reference::dieInCup(),
            {{0, std::sqrt(8.0)}, {3, std::sqrt(0.5)}}, 0x1p-12);
}

TEST(Horizon, AnAccurateRunIsTrustedToItsEnd) {
  const Horizon horizon = horizonOf(kOrbit, {}, 100);
  EXPECT_EQ(horizon.reason, Horizon::Reason::End);
  EXPECT_EQ(horizon.time, 100);
  EXPECT_NEAR(horizon.distance, 0.002, 1e-5);
}

TEST(Horizon, EulersErrorInFreeFallIsScaledUpFromTheDifference) {
  // After t it lags by g·h·t/2, and so by 0.05 at t = 1.
  const std::string fall = R"({"gravity": [0, -10], "bodies": {"stone": {}}})";
  EXPECT_NEAR(horizonOf(fall, {{}, "euler", {}, "0.01"}, 5, 0.05).time, 1, 0.011);
}

TEST(Horizon, MoreausSimultaneousImpactsCountAsError) {
  // At t = 1 the far ball should leave alone, at a speed of 1. At no step does it do so under Moreau's method.
  const std::string cradle = R"({"contacts": {"hit": {"restitution": 1}}, "bodies": {"ball": {"for": "i in 0..2",
    "shape": {"type": "circle", "radius": 0.5}, "position": ["-(i == 0) + i", 0], "velocity": ["i == 0", 0]}}})";
  EXPECT_NEAR(horizonOf(cradle, {{}, "moreau"}, 5, 0.01).time, 1, 0.05);
}

TEST(Horizon, SlicesDoNotChangeIt) {
  const std::string text = caseText("impact-billiard-event");
  EXPECT_EQ(horizonOf(text, {}, 30, 0, 1).time, horizonOf(text, {}, 30).time);
  const std::string rigid = caseText("impact-billiard");
  EXPECT_EQ(horizonOf(rigid, {{}, "moreau"}, 30, 0, 1).time, horizonOf(rigid, {{}, "moreau"}, 30).time);
}

TEST(Horizon, ChaosFromAStartOfZerosIsNotTrustedForEver) {
  const std::string text = R"({"gravity": [0, -9.81], "contacts": {"hit": {"restitution": 1}}, "bodies": {"ball": {},
    "bowl": {"shape": {"type": "circle", "radius": 1, "hollow": true}, "position": [-0.5, -0.5], "fixed": true}}})";
  calibrate(text, {}, reference::billiard(), {{0, 0}}, 0x1p-9,
            [](const reference::Numbers& y) { return reference::Numbers(y - 0.5L); });
}

TEST(Horizon, AStartOnAnEventsSurfaceStaysOnIt) {
  for (const char* rate : {"1", "-1"}) {
    const std::string text = R"({"coordinates": {"x": {"value": 0.7, "acceleration": 0, "rate": )" + std::string(rate) +
                             R"(}}, "events": {"halt": {"when": "x - 0.7", "stop": true}}})";
    EXPECT_EQ(horizonOf(text, {}, 5).reason, Horizon::Reason::End);
  }
}

TEST(Horizon, AWindingAngleCountsAsOneTurn) {
  const std::string text = R"j({"coordinates": {"a": {"rate": 10, "acceleration": "-sin(a)"}}})j";
  EXPECT_DOUBLE_EQ(horizonOf(text, {}, 20).distance, 2 * kPi / 1000);
}

TEST(Horizon, ItEndsWhereTheRunFails) {
  for (const char* method : {"auto", "moreau"}) {
    const Horizon horizon = horizonOf(R"({"variables": {"z": {"value": 1, "derivative": "z^2"}}})", {{}, method}, 5);
    EXPECT_EQ(horizon.reason, Horizon::Reason::Stopped);
    EXPECT_NEAR(horizon.time, 1, 1e-6);
  }
}

TEST(Horizon, WhatRestsOrHasEndedIsTrusted) {
  for (const char* text :
       {"{}", R"({"bodies": {"a": {"position": [3, 4]}}})",
        R"({"bodies": {"a": {"velocity": [1, 0]}}, "events": {"e": {"when": "a.x - 1", "stop": true}}})"})
    EXPECT_EQ(horizonOf(text, {}, 50).time, 50) << text;
}

}  // namespace
}  // namespace pendula::testing
