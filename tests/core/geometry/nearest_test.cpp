#include <gtest/gtest.h>

#include "geometry/sample_shapes.hpp"

namespace pendula::testing {
namespace {

class Nearest : public ::testing::Test {
 protected:
  static Outline box(double width, double height, bool hollow = false) {
    const double x = width / 2;
    const double y = height / 2;
    return Outline::polygon({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, hollow);
  }

  double fromPoint(Vec2 at, const Outline& outline, WallSide side = {}) {
    return search.nearest({point, {at}}, {outline, {}, side}).distance;
  }

  /// The distances of the overlapping places, those of maxima with their sign turned.
  std::vector<double> overlaps(const Placed& first, const Placed& second) {
    std::vector<double> distances;
    for (const ClosestPoints& it : search.extrema(first, second, 0))
      distances.push_back(it.isMaximum ? -it.distance : it.distance);
    return distances;
  }

  static void expectAll(const std::vector<double>& found, const std::vector<double>& expected, double within = 1e-13) {
    ASSERT_EQ(found.size(), expected.size());
    for (int k = 0; k < count(found); ++k) EXPECT_NEAR(found[k], expected[k], within);
  }

  Graph graph;
  Expr x = graph.input(InputKind::Argument);
  PairSearch search;
  Outline point;
  Outline line = Outline::line();
};

TEST_F(Nearest, GraphsWithKinksStepsAndHoles) {
  EXPECT_NEAR(fromPoint({0, 1}, Outline::graph(abs(x))), std::sqrt(0.5), 1e-14);
  EXPECT_NEAR(fromPoint({0.1, -1}, Outline::graph(abs(x))), -std::hypot(0.1, 1), 1e-14);
  EXPECT_NEAR(fromPoint({0, 1}, Outline::graph(-abs(x))), 1, 1e-14);
  EXPECT_NEAR(fromPoint({6.9, 6.5}, Outline::graph(floor(x))), 0.1, 1e-13);
  EXPECT_NEAR(fromPoint({6.7, 7.4}, Outline::graph(floor(x))), 0.5, 1e-13);
  EXPECT_NEAR(fromPoint({0.3, -0.4}, Outline::graph(-sqrt(1 - x * x))), 0.5, 1e-14);
  EXPECT_NEAR(fromPoint({3, -5}, Outline::graph(-sqrt(1 - x * x))), 2, 1e-13);
  EXPECT_NEAR(fromPoint({-40, -7}, Outline::graph(sqrt(x))), 40, 1e-12);
  EXPECT_NEAR(fromPoint({1, 2}, Outline::graph(sqrt(x * x - 2 * x + 1))), std::sqrt(2), 1e-9);
  EXPECT_NEAR(fromPoint({2, 2}, Outline::graph(1 / x)), std::sqrt(2), 1e-7);
  EXPECT_NEAR(fromPoint({1e6, 3}, Outline::graph(2)), 1, 1e-14);
}

TEST_F(Nearest, ANarrowSpikeIsNotMissed) {
  const Outline spike = Outline::graph(exp(-pow((x - 37.3) * 1000, 2)));
  EXPECT_NEAR(fromPoint({37.3, 1.25}, spike), 0.25, 1e-13);
}

TEST_F(Nearest, ASuperellipseHasNoFiniteSpeedAtItsFlats) {
  const Outline shape =
      Outline::parametric(sign(cos(x)) * sqrt(abs(cos(x))), sign(sin(x)) * sqrt(abs(sin(x))), {}, false);
  EXPECT_NEAR(fromPoint({2, 2}, shape), std::sqrt(2) * (2 - std::pow(0.5, 0.25)), 1e-13);
  for (const double angle : {0.0, 1e-9, 1e-4, 0.3}) {
    const double height = std::pow(std::pow(std::cos(angle), 4.0 / 3) + std::pow(std::sin(angle), 4.0 / 3), 0.75);
    EXPECT_NEAR(search.nearest({shape, Pose::of({0, 2}, angle)}, {line, {}}).distance, 2 - height, 1e-12);
  }
}

TEST_F(Nearest, ADiscInATroughHasTwoMinimaAndAMaximum) {
  const Outline disc = Outline::circle(1, false);
  const Outline round = Outline::parametric(cos(x), sin(x), {}, false);
  const Outline oval = Outline::ellipse(1, 1, false);
  const Outline trough = Outline::graph(x * x);
  const double side = std::sqrt(0.9 - 0.25) - 1;
  for (const Outline* shape : {&disc, &round, &oval}) {
    expectAll(overlaps({*shape, {{0, 0.9}}}, {trough, {}}), {side, side, 0.1});
  }
}

TEST_F(Nearest, AnEllipseHasTheSamePlacesWhenWrittenAsACurve) {
  const Outline oval = Outline::ellipse(0.56, 0.54, false);
  const Outline curve = Outline::parametric(0.56 * cos(x), 0.54 * sin(x), {}, false);
  const Outline trough = Outline::graph(x * x);
  for (int k = 0; k < 2000 && !HasFailure(); ++k) {
    const Pose pose = Pose::of({k % 2 * 1e-3 * std::sin(k), 0.55003 - k * 1e-4}, k % 2 * 0.01 * k);
    SCOPED_TRACE(k);
    expectAll(overlaps({curve, pose}, {trough, {}}), overlaps({oval, pose}, {trough, {}}));
  }
}

TEST_F(Nearest, MinimaAndMaximaAlternateWhereAContactSplits) {
  const Outline curve = Outline::parametric(0.56 * cos(x), 0.54 * sin(x), {}, false);
  const Outline trough = Outline::graph(x * x);
  const double splitting = 0.54 + 0.5 - square(0.56) / 0.54;
  for (int k = 0; k < 1000; ++k) {
    const Pose pose{{1e-11 * std::sin(k), splitting + std::sin(1.3 * k) * std::pow(10, -4 - k % 9)}};
    int net = 0;
    for (const ClosestPoints& place : search.extrema({curve, pose}, {trough, {}}, 0)) net += place.isMaximum ? -1 : 1;
    EXPECT_EQ(net, 1) << k;
  }
}

TEST_F(Nearest, ABoxOnAThinWallIsNotReadAsThroughIt) {
  const Outline crate = box(0.6, 0.2);
  const Outline wall = Outline::polyline({{-3, 1}, {-2, 0}, {2, 0}, {3, 1}});
  for (const double depth : {-1e-14, 0.0, 1e-14, 1e-12, 1e-9, 1e-3}) {
    for (const double angle : {0.0, 1e-14, -1e-13, 1e-12, -1e-9, 1e-3}) {
      const double distance = search.nearest({crate, Pose::of({0.3, 0.1 - depth}, angle)}, {wall, {}}).distance;
      EXPECT_NEAR(distance, 0.1 - depth - 0.1 * std::cos(angle) - 0.3 * std::abs(std::sin(angle)), 1e-13);
    }
  }
}

TEST_F(Nearest, ParallelRodsAreApart) {
  const Outline rod = Outline::polyline({{-1, 0}, {1, 0}});
  for (int k = -8; k <= 8; ++k) {
    const Pose pose = Pose::of({0.3, 0.7}, k * kPi / 8);
    EXPECT_NEAR(search.nearest({rod, pose}, {rod, {pose.toWorld({k / 5.0, 1}), pose.axis}}).distance, 1, 1e-14);
  }
}

TEST_F(Nearest, OverlappingCornersAdd) {
  const Outline crate = box(2, 1);
  const Outline flat = Outline::graph(0 * x);
  const Outline rod = Outline::polyline({{-1, -0.5}, {1, -0.5}});
  const Pose tilted = Pose::of({0, 0.48}, 0.01);
  const double middle = 0.48 - 0.5 * std::cos(0.01);
  for (const Outline* shape : {&crate, &rod}) {
    for (const Outline* ground : {&std::as_const(line), &flat}) {
      expectAll(overlaps({*shape, tilted}, {*ground, {}}), {middle - std::sin(0.01), middle + std::sin(0.01)});
    }
  }
  EXPECT_EQ(count(overlaps({crate, tilted}, {Outline::graph(1e-3 * x * x), {}})), 2);
}

TEST_F(Nearest, FlushBoxesTouchAtTwoPlaces) {
  const Outline crate = box(2, 1);
  const Outline ledge = Outline::polygon({{-1, -0.5}, {5, -0.5}, {5, 0}, {1, 0}, {1, 0.5}, {-1, 0.5}}, false);
  for (const Outline* below : {&crate, &ledge}) {
    for (const double shift : {0.0, 1e-15, -1e-9, 1e-7, 1e-3, -0.5}) {
      for (const double angle : {0.0, 1e-16, -1e-12, 1e-5, -1e-5}) {
        SCOPED_TRACE(::testing::Message() << (below == &ledge) << " " << shift << " " << angle);
        expectAll(overlaps({crate, Pose::of({shift, 0.99}, angle)}, {*below, {}}), {-0.01, -0.01}, 2e-5);
      }
    }
  }
}

// A box that settles passes through every scale of tilt and shift, those of round-off too.
TEST_F(Nearest, ASettlingBoxNeverLosesACorner) {
  const Outline crate = box(2, 1);
  const std::vector<Outline> grounds{
      line,
      Outline::graph(0),
      Outline::graph(1e-14 * x * x),
      Outline::polygon({{-1, -1}, {1, -1}, {1, 0}, {-1, 0}}, false),
      Outline::polygon({{-1, -1}, {5, -1}, {5, -0.5}, {1, -0.5}, {1, 0}, {-1, 0}}, false),
      Outline::polyline({{1, 0}, {-1, 0}}),
      Outline::polyline({{3, 1}, {2, 0}, {-2, 0}, {-3, 1}})};
  for (int ground = 0; ground < count(grounds); ++ground) {
    int wrong = 0;
    for (int k = 0; k < 3000; ++k) {
      const Pose pose =
          Pose::of({std::sin(k) * std::pow(10, -5 - k % 13), 0.495}, std::cos(1.7 * k) * std::pow(10, -5 - k % 12));
      if (count(overlaps({crate, pose}, {grounds[ground], {}, {1}})) != 2) ++wrong;
    }
    EXPECT_EQ(wrong, 0) << "on ground " << ground;
  }
}

TEST_F(Nearest, ADiscAtACornerIsPushedOnce) {
  const Outline disc = Outline::ellipse(1, 1, false);
  expectAll(overlaps({disc, {{0.99, 1.4}}}, {box(2, 1), {}}), {-0.1});
}

TEST_F(Nearest, AStraightStretchOfACurveLiesOnBothEnds) {
  const Outline dome = Outline::parametric(cos(x), max(sin(x), 0), {}, false);
  expectAll(overlaps({dome, Pose::of({0, -0.02}, 0.01)}, {line, {}}), {-0.02 - std::sin(0.01), -0.02 + std::sin(0.01)},
            1e-11);
}

TEST_F(Nearest, ThinWallsHaveASide) {
  EXPECT_NEAR(fromPoint({0.3, 0.4}, Outline::circle(1, true), {-1}), 0.5, 1e-15);
  EXPECT_NEAR(fromPoint({3, 4}, Outline::circle(1, true), {-1}), -4, 1e-15);
  EXPECT_NEAR(fromPoint({1.3, 1.4}, box(2, 2, true), {-1}), -0.5, 1e-15);
  const Outline rod = Outline::polyline({{-1, 0}, {1, 0}});
  for (const double along : {-1, 0, 1}) EXPECT_NEAR(fromPoint({along, -0.1}, rod), 0.1, 1e-15);
  EXPECT_NEAR(fromPoint({0, -0.1}, rod, {-1}), -0.1, 1e-15);
  EXPECT_NEAR(fromPoint({1.3, -0.4}, rod, {-1}), 0.5, 1e-15);
  const Outline chip = box(0.1, 0.1);
  expectAll(overlaps({chip, {{0, -0.2}}}, {rod, {}, {-1}}), {-0.25, -0.25});
  const Outline oval = Outline::ellipse(0.5, 0.25, false);
  const Outline ring = Outline::circle(1, true);
  EXPECT_NEAR(search.nearest({oval, {{0.6, 0}}}, {ring, {}, {-1}}).distance, -0.1, 1e-14);
  EXPECT_TRUE(encloses({ring, {}}, {oval, {{0.51, 0}}}));
  EXPECT_FALSE(encloses({ring, {}}, {Outline::circle(1.5, true), {}}));
}

TEST_F(Nearest, ConcentricCirclesHaveAnAnswer) {
  const Outline inner = Outline::parametric(cos(x), sin(x), {}, false);
  const Outline outer = Outline::parametric(2 * cos(x), 2 * sin(x), {}, true);
  const Outline oval = Outline::ellipse(1, 1, false);
  EXPECT_NEAR(fromPoint({}, outer, {-1}), 2, 1e-14);
  EXPECT_NEAR(search.nearest({inner, {}}, {outer, {}, {-1}}).distance, 1, 1e-14);
  EXPECT_NEAR(search.nearest({oval, {}}, {outer, {}, {-1}}).distance, 1, 1e-14);
}

}  // namespace
}  // namespace pendula::testing
