#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "geometry/sample_shapes.hpp"

namespace pendula::testing {
namespace {

/// Poses for each pair of shapes; set PENDULA_POSES for a longer run.
int poseCount() {
  const char* text = std::getenv("PENDULA_POSES");
  return text == nullptr ? 20 : std::stoi(text);
}

struct Sampled {
  const SampleShape& shape;
  Pose pose;
  std::vector<Vec2> points;

  Sampled(const SampleShape& of, Pose at) : shape(of), pose(at) {
    const int size = of.outline.kind == ShapeKind::Point ? 1 : (of.outline.reach < kInfinity ? 240 : 720);
    for (int k = 0; k <= size; ++k) points.push_back(this->at(static_cast<double>(k) / size));
  }
  [[nodiscard]] Vec2 at(double u) const { return pose.toWorld(shape.at(std::clamp(u, 0.0, 1.0))); }
  [[nodiscard]] double step() const { return 1.0 / (count(points) - 1); }
  [[nodiscard]] Placed placed() const { return {shape.outline, pose}; }

  [[nodiscard]] bool holds(Vec2 point) const {
    if (shape.outline.open || shape.outline.kind == ShapeKind::Point) return false;
    const Vec2 local = pose.toLocal(point);
    if (!(shape.outline.reach < kInfinity)) return local.y < shape.at((local.x / kSampledHalfWidth + 1) / 2).y;
    bool inside = false;
    for (int k = 1; k < count(points); ++k) {
      const Vec2 a = points[k - 1] - point;
      const Vec2 b = points[k] - point;
      if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
  }

  /// Zooms in on every stretch between two samples that could hold the least of `f`. It stays within that stretch, or
  /// the other edge of a sharp corner would draw it away.
  template <class F>
  [[nodiscard]] double least(F f, const std::vector<double>& values) const {
    double best = *std::min_element(values.begin(), values.end());
    const double worthTrying = best + 0.05;
    for (int k = 0; k + 1 < count(values); ++k) {
      if (std::min(values[k], values[k + 1]) > worthTrying) continue;
      const double from = k * step();
      double u = from + step() / 2;
      double value = f(at(u));
      for (double width = step() / 2; width > 1e-10; width /= 2) {
        for (const double next : {std::max(from, u - width), std::min(from + step(), u + width)}) {
          const double there = f(at(next));
          if (there < value) std::tie(u, value) = std::pair(next, there);
        }
      }
      best = std::min(best, value);
    }
    return best;
  }

  [[nodiscard]] double distanceTo(Vec2 point) const {
    std::vector<double> values;
    for (const Vec2 own : points) values.push_back(norm(own - point));
    return least([&](Vec2 own) { return norm(own - point); }, values);
  }
};

double sampledDistance(const Sampled& a, const Sampled& b) {
  double least = kInfinity;
  for (const Vec2 p : a.points) {
    for (const Vec2 q : b.points) least = std::min(least, dot(p - q, p - q));
  }
  return std::sqrt(least);
}

bool sampledOverlap(const Sampled& a, const Sampled& b) {
  const auto reachesInto = [](const Sampled& one, const Sampled& other) {
    for (int k = 0; k < count(one.points); k += 3) {
      if (other.holds(one.points[k])) return true;
    }
    return false;
  };
  return reachesInto(a, b) || (b.shape.outline.reach < kInfinity && reachesInto(b, a));
}

/// Of convex shapes, the signed distance is the widest gap between their suppressed contacts on any direction.
double widestShadowGap(const Sampled& a, const Sampled& b) {
  const auto gapAlong = [&](Vec2 direction) {
    double gap = 0;
    for (const Sampled* one : {&a, &b}) {
      const auto height = [&](Vec2 point) { return dot(point, one == &a ? -direction : direction); };
      std::vector<double> values;
      for (const Vec2 point : one->points) values.push_back(height(point));
      gap += *std::min_element(values.begin(), values.end());
    }
    return gap;
  };
  if (b.shape.outline.kind == ShapeKind::Line) return gapAlong(-perp(b.pose.axis));
  double widest = -kInfinity;
  for (int k = 0; k < 1440; ++k) widest = std::max(widest, gapAlong(Pose::of({}, k * kPi / 720).axis));
  return widest;
}

void expectOnBothOutlines(const ClosestPoints& touch, const Sampled& a, const Sampled& b) {
  EXPECT_NEAR(norm(touch.normal), 1, 1e-12);
  EXPECT_LT(norm(touch.first + touch.distance * touch.normal - touch.second), 1e-11);
  EXPECT_LT(a.distanceTo(touch.first), 1e-7);
  EXPECT_LT(b.distanceTo(touch.second), 1e-7);
}

/// Calls `check` with random poses of every pair of shapes that can meet.
template <class Check>
void forRandomPairs(Check check) {
  const std::vector<SampleShape> shapes = sampleShapes();
  std::mt19937 random(4);
  const auto uniform = [&](double most) { return most * (static_cast<double>(random()) / 2147483648.0 - 1); };
  for (int i = 0; i < count(shapes); ++i) {
    for (int j = i; j < count(shapes) && shapes[i].outline.reach < kInfinity; ++j) {
      for (int k = 0; k < poseCount(); ++k) {
        SCOPED_TRACE(shapes[i].name + " and " + shapes[j].name + ", pose " + std::to_string(k));
        const Pose frame = Pose::of({uniform(1), uniform(1)}, uniform(kPi));
        check(Sampled(shapes[i], Pose::of(frame.toWorld({uniform(3), uniform(3)}), uniform(kPi))),
              Sampled(shapes[j], frame));
      }
    }
  }
}

// The engine's points lie on the outlines, so its distance is not too small; no sampled pair is closer, so it is not
// too large.
TEST(NearestProperty, AgreesWithDenseSampling) {
  PairSearch search;
  forRandomPairs([&](const Sampled& a, const Sampled& b) {
    const ClosestPoints touch = search.nearest(a.placed(), b.placed());
    const double sampled = sampledDistance(a, b);
    const bool overlap = sampledOverlap(a, b);
    expectOnBothOutlines(touch, a, b);
    EXPECT_NEAR(search.nearest(b.placed(), a.placed()).distance, touch.distance, 1e-11);
    if (overlap) {
      EXPECT_LT(touch.distance, 1e-3);
    } else if (sampled > 0.05) {
      EXPECT_GT(touch.distance, 0);
      EXPECT_LE(touch.distance, sampled + 1e-12);
      EXPECT_NEAR(b.distanceTo(touch.first), touch.distance, 1e-8);
      EXPECT_NEAR(a.distanceTo(touch.second), touch.distance, 1e-8);
    }
    if (overlap && a.shape.convex && b.shape.convex) {
      EXPECT_NEAR(touch.distance, widestShadowGap(a, b), 5e-3);
    }
  });
}

TEST(NearestProperty, ASlightOverlapIsAsDeepAsItWasPushed) {
  PairSearch search;
  forRandomPairs([&](const Sampled& a, const Sampled& b) {
    const ClosestPoints apart = search.nearest(a.placed(), b.placed());
    if (!(apart.distance > 0.05 && sampledDistance(a, b) > 0.05) || b.shape.outline.kind == ShapeKind::Point) return;
    // A corner pushed straight at another finds a shorter way out, along an edge.
    if (apart.onFirst.curvature == kInfinity && apart.onSecond.curvature == kInfinity) return;
    constexpr double kDepth = 1e-5;
    const Placed pushed{a.shape.outline,
                        {a.pose.origin + (apart.distance + kDepth) * apart.normal, a.pose.axis},
                        sideAt(apart.onFirst)};
    const Placed other{b.shape.outline, b.pose, sideAt(apart.onSecond)};
    const ClosestPoints touch = search.nearest(pushed, other);
    // So does a particle that goes in right beside a corner.
    const double wayOut = a.shape.outline.kind == ShapeKind::Point ? b.distanceTo(pushed.pose.origin) : kDepth;
    if (wayOut < 0.999 * kDepth) {
      EXPECT_NEAR(touch.distance, -wayOut, 1e-11);
      return;
    }
    EXPECT_NEAR(touch.distance, -kDepth, 1e-11);
    EXPECT_LT(norm(touch.normal - apart.normal), 1e-6);
    const std::optional<ClosestPoints> followed = follow(pushed, other, apart);
    ASSERT_TRUE(followed.has_value());
    EXPECT_NEAR(followed->distance, -kDepth, 1e-11);
  });
}

// A point within round-off of the other outline may pass for inside it, and so for the way out through its far side.
TEST(NearestProperty, AGapOfRoundOffIsNoDeepOverlap) {
  PairSearch search;
  forRandomPairs([&](const Sampled& a, const Sampled& b) {
    const ClosestPoints apart = search.nearest(a.placed(), b.placed());
    if (!(apart.distance > 0.05)) return;
    for (const double gap : {-1e-14, 0.0, 1e-14, 3e-14, 1e-13, 3e-13}) {
      const Placed near{
          a.shape.outline, {a.pose.origin + (apart.distance - gap) * apart.normal, a.pose.axis}, sideAt(apart.onFirst)};
      for (const ClosestPoints& place : search.extrema(near, {b.shape.outline, b.pose, sideAt(apart.onSecond)}, 0))
        EXPECT_GT(place.distance, -1e-11) << "at a gap of " << gap;
    }
  });
}

TEST(NearestProperty, FollowingFindsWhatASearchFinds) {
  PairSearch search;
  forRandomPairs([&](const Sampled& a, const Sampled& b) {
    const ClosestPoints before = search.nearest(a.placed(), b.placed());
    if (!(before.distance > 0.05 && before.distance < kInfinity)) return;
    const Pose pose{a.pose.origin + Vec2{2e-4, -1e-4}, a.pose.rotate(Pose::of({}, 3e-4).axis)};
    const ClosestPoints after = search.nearest({a.shape.outline, pose}, b.placed());
    if (after.onFirst.kind != before.onFirst.kind || after.onSecond.kind != before.onSecond.kind ||
        norm(after.first - before.first) > 0.02) {
      return;
    }
    const std::optional<ClosestPoints> followed = follow({a.shape.outline, pose}, b.placed(), before);
    ASSERT_TRUE(followed.has_value());
    EXPECT_NEAR(followed->distance, after.distance, 1e-12);
    EXPECT_LT(norm(followed->second - after.second), 1e-10);
  });
}

// Along an outline, the sampled distance to a convex shape has the same dips and peaks as the search lists.
TEST(NearestProperty, FindsEveryLocalExtremum) {
  PairSearch search;
  forRandomPairs([&](const Sampled& one, const Sampled& other) {
    const bool smooth = one.shape.name == "point" || one.shape.name == "ellipse" || one.shape.name == "egg";
    if (!smooth || other.shape.name != "street" || sampledOverlap(one, other)) return;
    constexpr double kReach = 4;
    std::vector<double> distances;
    for (const Vec2 point : other.points) distances.push_back(one.distanceTo(point));
    const std::vector<ClosestPoints>& places = search.extrema(one.placed(), other.placed(), kReach);
    for (int k = 1; k + 1 < count(distances); ++k) {
      const bool peak = distances[k] > distances[k - 1];
      const Vec2 outward = perp(other.points[k + 1] - other.points[k - 1]);
      if (peak != (distances[k] > distances[k + 1]) || distances[k] > kReach - 0.1 || distances[k] < 0.05 ||
          one.distanceTo(other.points[k] + 1e-3 * outward) > distances[k]) {
        continue;
      }
      EXPECT_TRUE(std::any_of(places.begin(), places.end(),
                              [&](const ClosestPoints& place) {
                                return place.isMaximum == peak && norm(place.second - other.points[k]) < norm(outward);
                              }))
          << "at sample " << k;
    }
  });
}

}  // namespace
}  // namespace pendula::testing
