#include "contact/swept_bounds.hpp"

namespace pendula {
namespace {

/// Where y holds a body's centre (0: x, 1: y) or angle (2); -1 if that is constant.
int componentOf(const Model& model, const Body& body, int component) {
  switch (body.mobility) {
    case Mobility::Static: return -1;
    case Mobility::Driven: return model.variableIndex(body.first + component);
    case Mobility::Particle: return component < 2 ? body.first + component : -1;
    case Mobility::Rigid: return body.first + component;
  }
  return -1;
}

std::array<double, 3> writtenPose(const Body& body) { return {body.position.x, body.position.y, body.angle}; }

BodyMotion motionFrom(const Body& body, const std::array<double, 3>& pose, const std::array<double, 3>& rates) {
  BodyMotion motion;
  motion.centre = {pose[0], pose[1]};
  motion.angle = pose[2];
  motion.frame = Pose::of(motion.centre, motion.angle);
  motion.frame.origin -= motion.frame.rotate(body.centre);
  motion.velocity = {rates[0], rates[1]};
  motion.spin = rates[2];
  return motion;
}

std::vector<Box> segmentBoxesOf(const Body& body, const Outline& outline) {
  constexpr int kMostSegments = 16;
  const int size = count(outline.points);
  if (body.mobility != Mobility::Static || !(outline.hollow || outline.open) || size > kMostSegments) return {};
  const Pose pose = Pose::of(body.position, body.angle);
  std::vector<Box> boxes;
  for (int k = outline.open ? 1 : 0; k < size; ++k) {
    boxes.emplace_back(Box::around(pose.toWorld(outline.points[k]), 0))
        .include(pose.toWorld(outline.points[(k + size - 1) % size]));
  }
  return boxes;
}

double termOf(ConstValues p, int k) { return k < count(p) ? p[k] : 0; }

/// Bounds on |r|, |r'| and |r''| for r = p − q, on [0, length].
std::array<double, 3> differenceBounds(ConstValues p, ConstValues q, double length) {
  std::array<double, 3> most{};
  for (int k = std::max(count(p), count(q)) - 1; k >= 0; --k) {
    most[2] = most[2] * length + 2 * most[1];
    most[1] = most[1] * length + most[0];
    most[0] = most[0] * length + std::abs(termOf(p, k) - termOf(q, k));
  }
  return most;
}

/// The range of p(x) − p(0) on [0, length], by Horner's rule on intervals: x from the least, y from the most.
Vec2 changeOf(ConstValues p, double length) {
  Vec2 range;
  for (int k = count(p) - 1; k >= 1; --k) {
    range = {std::min(0.0, (range.x + p[k]) * length), std::max(0.0, (range.y + p[k]) * length)};
  }
  return range;
}

}  // namespace

BodyMotion motionAlong(const Model& model, int body, const DenseOutput& path, double elapsed) {
  std::array<double, 3> pose = writtenPose(model.bodies[body]);
  std::array<double, 3> rates{};
  for (int c = 0; c < 3; ++c) {
    const int component = componentOf(model, model.bodies[body], c);
    if (component < 0) continue;
    pose[c] = polynomialAt(path[component], elapsed);
    rates[c] = slopeAt(path[component], elapsed);
  }
  return motionFrom(model.bodies[body], pose, rates);
}

SweptBounds::SweptBounds(const Model& model, Meter& meter, bool soft)
    : model_(model), meter_(meter), soft_(soft), trackOf_(model.bodies.size(), -1) {
  const auto takes = [&](int rule) {
    if (rule < 0 || model.contactRules[rule].soft != soft) return false;
    if (soft) margin_ = std::max(margin_, model.contactRules[rule].margin);
    return true;
  };
  std::vector<char> covered(model.bodies.size(), takes(model.contactPairs.otherwise()) ? 1 : 0);
  for (const ContactPairs::Sides& sides : model.contactPairs.named()) {
    if (!takes(sides.rule)) continue;
    for (const auto* side : {&sides.first, &sides.second}) {
      for (const ContactPairs::Span span : *side)
        std::fill(covered.begin() + span.first, covered.begin() + span.last, 1);
    }
  }
  for (int body = 0; body < count(covered); ++body) {
    if (covered[body] == 0) continue;
    trackOf_[body] = count(bodies_);
    bodies_.push_back(body);
    const Outline& outline = model.outlineOf(body);
    const bool round = outline.kind == ShapeKind::Point || outline.kind == ShapeKind::Circle;
    tracks_.emplace_back().arm = norm(model.bodies[body].centre) + (round ? 0 : outline.reach);
    if (!soft) tracks_.back().segments = segmentBoxesOf(model.bodies[body], outline);
  }
}

void SweptBounds::cover(const DenseOutput& path, double from, double to) {
  length_ = to - from;
  coefficients_.clear();
  for (const int body : bodies_) {
    const std::array<double, 3> written = writtenPose(model_.bodies[body]);
    for (int c = 0; c < 3; ++c) {
      const int component = componentOf(model_, model_.bodies[body], c);
      store(tracks_[trackOf_[body]], c, component < 0 ? ConstValues(&written[c], 1) : path[component], from);
    }
    bound(body);
  }
  meter_.work += 30 * count(bodies_) + 4 * count(coefficients_);
}

void SweptBounds::cover(ConstValues y) {
  length_ = 0;
  coefficients_.clear();
  for (const int body : bodies_) {
    Track& track = tracks_[trackOf_[body]];
    const BodyMotion motion = model_.motionOf(body, y);
    const std::array<double, 3> pose{motion.centre.x, motion.centre.y, motion.angle};
    for (int c = 0; c < 3; ++c) store(track, c, {&pose[c], 1}, 0);
    track.bounds = {motion};
  }
  meter_.work += 20 * count(bodies_);
}

void SweptBounds::store(Track& track, int component, ConstValues polynomial, double from) {
  int terms = count(polynomial);
  while (terms > 1 && polynomial[terms - 1] == 0) --terms;
  track.first[component] = count(coefficients_);
  track.terms[component] = terms;
  for (int k = 0; k < terms; ++k) coefficients_.push_back(polynomial[k]);
  if (from != 0 && terms > 1) shiftPolynomial(Values(coefficients_).last(terms), from);
}

ConstValues SweptBounds::polynomialOf(int body, int component) const {
  const Track& track = tracks_[trackOf_[body]];
  return ConstValues(coefficients_).subspan(track.first[component], track.terms[component]);
}

void SweptBounds::bound(int body) {
  const ConstValues x = polynomialOf(body, 0);
  const ConstValues y = polynomialOf(body, 1);
  const ConstValues angle = polynomialOf(body, 2);
  MotionBounds& bounds = tracks_[trackOf_[body]].bounds;
  bounds.start =
      motionFrom(model_.bodies[body], {x[0], y[0], angle[0]}, {termOf(x, 1), termOf(y, 1), termOf(angle, 1)});
  const Vec2 across = changeOf(x, length_);
  const Vec2 up = changeOf(y, length_);
  bounds.shift = {{across.x, up.x}, {across.y, up.y}};
  const std::array<double, 3> turning = differenceBounds(angle, angle.first(1), length_);
  bounds.turn = turning[0];
  bounds.spin = turning[1];
  bounds.spinRate = turning[2];
}

Box SweptBounds::sweptBox(int body) const {
  const MotionBounds& bounds = boundsOf(body);
  Box box = boxAround(model_.outlineOf(body), bounds.start.frame);
  if (!(box.high.x < kInfinity)) return box;
  box = box.grown(armOf(body) * std::min(2.0, bounds.turn) + tracks_[trackOf_[body]].growth);
  return {box.low + bounds.shift.low, box.high + bounds.shift.high};
}

const std::vector<CandidatePair>& SweptBounds::candidates(double reach) {
  boxes_.clear();
  for (const int body : bodies_) boxes_.push_back(sweptBox(body).grown((reach + margin_) / 2));
  candidates_.clear();
  const std::vector<IndexPair>& pairs = neighbours_.overlapping(boxes_);
  const auto isClearOf = [&](int wall, int other) {
    const std::vector<Box>& segments = tracks_[wall].segments;
    const Box box = boxes_[other].grown(reach / 2);
    return !segments.empty() &&
           std::none_of(segments.begin(), segments.end(), [&](const Box& it) { return it.overlaps(box); });
  };
  for (const IndexPair& pair : pairs) {
    if (isClearOf(pair.first, pair.second) || isClearOf(pair.second, pair.first)) continue;
    const int a = bodies_[pair.first];
    const int b = bodies_[pair.second];
    if (!model_.bodies[a].isFree() && !model_.bodies[b].isFree()) continue;
    const ContactPairs::Cover cover = model_.contactPairs.coverOf(a, b);
    if (cover.rule >= 0 && model_.contactRules[cover.rule].soft == soft_) candidates_.push_back({a, b, cover});
  }
  meter_.work += 30 * count(bodies_) + 10 * count(pairs);
  return candidates_;
}

// With r from the observer's centre to the point, and Ω the observer's spin, the point moves in the observer's frame at
// r' − Ω×r, and accelerates at r'' − 2Ω×r' − Ω'×r − Ω²r.
RateBounds SweptBounds::seenFrom(int observer, int body, double arm, bool turning) const {
  const auto x = differenceBounds(polynomialOf(body, 0), polynomialOf(observer, 0), length_);
  const auto y = differenceBounds(polynomialOf(body, 1), polynomialOf(observer, 1), length_);
  const MotionBounds& own = boundsOf(body);
  RateBounds rates{norm({x[1], y[1]}) + own.spin * arm, norm({x[2], y[2]}) + (own.spinRate + square(own.spin)) * arm};
  if (!turning) return rates;
  const MotionBounds& frame = boundsOf(observer);
  const double distance = norm({x[0], y[0]}) + arm;
  rates.acceleration += 2 * frame.spin * rates.speed + (frame.spinRate + square(frame.spin)) * distance;
  rates.speed += frame.spin * distance;
  return rates;
}

double SweptBounds::closingSpeed(int a, int b) const {
  // A line or a graph has no arm, so it must be the observer.
  if (!(armOf(a) < kInfinity)) return seenFrom(a, b, armOf(b)).speed;
  if (!(armOf(b) < kInfinity)) return seenFrom(b, a, armOf(a)).speed;
  return seenFrom(a, b, armOf(b), false).speed + boundsOf(a).spin * armOf(a);
}

}  // namespace pendula
