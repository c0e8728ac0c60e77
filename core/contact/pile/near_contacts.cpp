#include "contact/pile/near_contacts.hpp"

#include "contact/nearest_of_rule.hpp"

namespace pendula {
namespace {

/// Near another body, a step moves a body by at most this share of the smaller one's smallest feature.
constexpr double kMostTravel = 1.0 / 16;

/// The normal along which to keep two discs apart, whose centres are `offset` apart and move by `travel` against each
/// other: that at their impact or, if they miss, where they are closest. Any normal keeps convex bodies apart, but
/// another would also stop a disc that was going to miss.
Vec2 normalOfDiscs(Vec2 offset, Vec2 travel, double radii) {
  const double closing = -dot(offset, travel);
  const double excess = dot(offset, offset) - square(radii);
  if (closing > 0 && excess > 0) {
    const double discriminant = square(closing) - dot(travel, travel) * excess;
    offset +=
        std::min(1.0, discriminant > 0 ? excess / (closing + std::sqrt(discriminant)) : closing / dot(travel, travel)) *
        travel;
  }
  const double distance = norm(offset);
  return distance > 0 ? offset / distance : Vec2{0, 1};
}

double leastFeatureOf(const Outline& outline) {
  if (outline.kind == ShapeKind::Point) return kInfinity;
  if (outline.kind == ShapeKind::Ellipse) return std::min(outline.a, outline.b);
  double least = outline.reach;
  const int size = count(outline.points);
  for (int i = outline.open ? 1 : 0; i < size; ++i)
    least = std::min(least, norm(outline.points[i] - outline.points[(i + size - 1) % size]));
  return least;
}

}  // namespace

NearContacts::NearContacts(const Model& model, Meter& meter)
    : model_(model),
      meter_(meter),
      bodies_(model.contactPairs.bodies()),
      shapes_(model.bodies.size()),
      motions_(model.bodies.size()),
      boxes_(bodies_.size()),
      sides_(model.bodies.size()) {
  std::vector<double> sizes;
  for (const int body : bodies_) {
    const Outline& outline = model.outlineOf(body);
    const Vec2 centre = model.bodies[body].centre;
    const bool isDisc = outline.kind == ShapeKind::Circle && !outline.hollow && centre == Vec2();
    const double radius = isDisc || outline.kind == ShapeKind::Point ? outline.reach : -1;
    shapes_[body] = {radius, radius < 0 ? outline.reach + norm(centre) : 0, leastFeatureOf(outline),
                     outline.kind == ShapeKind::Line};
    if (outline.kind != ShapeKind::Line) leastFeature_ = std::min({leastFeature_, shapes_[body].leastFeature, 1.0});
    if (model.bodies[body].isFree()) sizes.push_back(outline.reach);
  }
  std::nth_element(sizes.begin(), sizes.begin() + count(sizes) / 2, sizes.end());
  skin_ = sizes.empty() ? 0 : 0.3 * sizes[sizes.size() / 2];
}

void NearContacts::place(ConstValues y) {
  topSpeed_ = 0;
  Box extent = Box::around({}, 0);
  double endlessSpin = 0;
  for (const int body : bodies_) {
    BodyMotion& motion = motions_[body];
    const Body& it = model_.bodies[body];
    if (shapes_[body].radius >= 0 && it.mobility == Mobility::Rigid) {
      // A disc's outline does not show its angle, which saves a sine and a cosine.
      const double* rates = &y[model_.rateIndex(it.first)];
      motion.frame.origin = motion.centre = {y[it.first], y[it.first + 1]};
      motion.velocity = {rates[0], rates[1]};
      motion.spin = rates[2];
    } else {
      motion = model_.motionOf(body, y);
    }
    const bool endless = shapes_[body].arm == kInfinity;
    if (endless) endlessSpin = std::max(endlessSpin, std::abs(motion.spin));
    topSpeed_ = std::max(topSpeed_, norm(motion.velocity) + (endless ? 0 : std::abs(motion.spin) * shapes_[body].arm));
    extent.include(motion.centre);
  }
  topSpeed_ += endlessSpin * norm(extent.high - extent.low);
  meter_.work += 5 * std::int64_t{count(bodies_)};
}

void NearContacts::refreshPairs(double reach) {
  bool fits = !listedIn_.empty() && 4 * (reach + skin_) >= listedReach_;
  for (int i = 0; i < count(bodies_); ++i) {
    const int body = bodies_[i];
    const Pose& frame = motions_[body].frame;
    boxes_[i] = (shapes_[body].radius >= 0 ? Box::around(frame.origin, shapes_[body].radius)
                                           : boxAround(model_.outlineOf(body), frame))
                    .grown(reach / 2);
    fits = fits && listedIn_[i].contains(boxes_[i]);
  }
  if (fits) return;
  listedReach_ = reach + skin_;
  listedIn_.clear();
  for (const Box& box : boxes_) listedIn_.push_back(box.grown(skin_ + reach / 2));
  pairs_.clear();
  for (const IndexPair places : broadPhase_.overlapping(listedIn_)) {
    const int a = bodies_[places.first];
    const int b = bodies_[places.second];
    if (!model_.bodies[a].isFree() && !model_.bodies[b].isFree()) continue;
    const ContactPairs::Cover cover = model_.contactPairs.coverOf(a, b);
    if (cover.rule >= 0 && !model_.contactRules[cover.rule].soft) pairs_.push_back({a, b, cover});
  }
  meter_.work += 20 * std::int64_t{count(bodies_) + count(pairs_)};
}

Placed NearContacts::placed(int body, int other) {
  const Outline& outline = model_.outlineOf(body);
  if (!outline.hollow) return {outline, motions_[body].frame};
  std::vector<std::int8_t>& sides = sides_[body];
  sides.resize(model_.bodies.size(), 1);
  if (sides[other] == 1) sides[other] = static_cast<std::int8_t>(startingSide(model_, body, other));
  return {outline, motions_[body].frame, {sides[other]}};
}

/// Two discs, or a body and the half-planes of a line or of a convex room.
bool NearContacts::isExactAtAnyDistance(const Pair& pair) {
  const auto isHalfPlanes = [&](int body, int other) {
    if (model_.outlineOf(body).curve) return false;
    return manifolds_.boundaryOf(placed(body, other), {}).boundary.vertices.empty();
  };
  const Shape& a = shapes_[pair.first];
  const Shape& b = shapes_[pair.second];
  return (a.radius >= 0 && b.radius >= 0) || a.isLine || b.isLine || isHalfPlanes(pair.first, pair.second) ||
         isHalfPlanes(pair.second, pair.first);
}

// Conservative advancement: by the middle of the next step a pair may use up its distance, or else a small part of its
// size.
double NearContacts::safeStep(double length, bool lookedAhead) {
  const double reach = 2 * topSpeed_ * length;
  if (lookedAhead && reach <= kMostTravel * leastFeature_) return length;
  refreshPairs(reach);
  const double whole = length;
  for (const Pair& pair : pairs_) {
    if (lookedAhead && isExactAtAnyDistance(pair)) continue;
    const BodyMotion& a = motions_[pair.first];
    const BodyMotion& b = motions_[pair.second];
    const auto turning = [&](int body, int other) {
      const double arm =
          shapes_[body].arm < kInfinity ? shapes_[body].arm : norm(b.centre - a.centre) + model_.outlineOf(other).reach;
      return std::abs(motions_[body].spin) * arm;
    };
    const double speed =
        norm(b.velocity - a.velocity) + turning(pair.first, pair.second) + turning(pair.second, pair.first);
    const double least =
        kMostTravel * std::min({shapes_[pair.first].leastFeature, shapes_[pair.second].leastFeature, 1.0});
    if (speed * length <= least) continue;
    const double distance =
        manifolds_.search().nearest(placed(pair.first, pair.second), placed(pair.second, pair.first)).distance;
    length = std::min(length, std::max(distance / 1.5, least) / speed);
  }
  meter_.work += count(pairs_) + manifolds_.takeWork();
  // A sliver of a step would be left otherwise.
  return length < whole ? std::min(length, whole / 2) : whole;
}

void NearContacts::findPoints(const Pair& pair, double reach, double length, std::span<const PileContact> before,
                              std::vector<PileContact>& found) {
  const auto add = [&](FeaturePair features, Vec2 point, Vec2 normal, double gap) {
    found.push_back(
        {pair.first, pair.second, features, pair.cover.rule, pair.cover.swapped, false, point, normal, gap});
  };
  const Shape& a = shapes_[pair.first];
  const Shape& b = shapes_[pair.second];
  const Pose& first = motions_[pair.first].frame;
  const Pose& second = motions_[pair.second].frame;
  const Vec2 offset = second.origin - first.origin;
  // Discs on discs and on lines are most of any pile.
  if (a.radius >= 0 && b.radius >= 0) {
    const double distanceSquared = dot(offset, offset);
    if (distanceSquared >= square(a.radius + b.radius + reach) || a.radius + b.radius == 0) return;
    const Vec2 travel = length * (motions_[pair.second].velocity - motions_[pair.first].velocity);
    const Vec2 normal = normalOfDiscs(offset, travel, a.radius + b.radius);
    return add({}, first.origin + a.radius * normal, normal, dot(normal, offset) - a.radius - b.radius);
  }
  if ((a.isLine && b.radius >= 0) || (b.isLine && a.radius >= 0)) {
    const Vec2 normal = a.isLine ? perp(first.axis) : -perp(second.axis);
    const double gap = dot(normal, offset) - std::max(a.radius, b.radius);
    if (gap < reach)
      add({}, a.isLine ? second.origin - (gap + b.radius) * normal : first.origin + a.radius * normal, normal, gap);
    return;
  }
  const Placed one = placed(pair.first, pair.second);
  const Placed other = placed(pair.second, pair.first);
  if (!boxAround(one.outline, one.pose).grown(reach).overlaps(boxAround(other.outline, other.pose))) return;
  known_.clear();
  for (const PileContact& contact : before) {
    ContactPoint& point = known_.emplace_back(ContactPoint{contact.features});
    point.closest = {contact.gap, contact.point, contact.point + contact.gap * contact.normal, contact.normal};
  }
  // Vertices this close count as coincident, which lets them sink in by its square over the smallest feature.
  const double overlap = 0.02 * std::min({a.leastFeature, b.leastFeature, 1e6});
  for (const ContactPoint& point : manifolds_.binding(one, other, reach, overlap, known_))
    add(point.id, point.closest.first, point.closest.normal, point.gap());
}

void NearContacts::find(double reach, double length, const std::vector<PileContact>& before,
                        std::vector<PileContact>& found) {
  refreshPairs(reach);
  auto earlier = before.begin();
  for (const Pair& pair : pairs_) {
    while (earlier != before.end() && IndexPair{earlier->first, earlier->second} < IndexPair{pair.first, pair.second})
      ++earlier;
    auto last = earlier;
    while (last != before.end() && last->first == pair.first && last->second == pair.second) ++last;
    const std::span<const PileContact> ofPair(before.data() + (earlier - before.begin()), last - earlier);
    const std::size_t start = found.size();
    findPoints(pair, reach, length, ofPair, found);
    for (std::size_t i = start; i < found.size(); ++i) {
      for (const PileContact& old : ofPair) {
        if (!(old.features == found[i].features) && (ofPair.size() > 1 || found.size() > start + 1)) continue;
        // A bounce's impulse says nothing of the next step.
        found[i].normalForce = old.bounced ? 0 : old.normalForce;
        found[i].frictionForce = old.bounced ? 0 : old.frictionForce;
      }
    }
  }
  meter_.work += 5 * std::int64_t{count(pairs_)} + manifolds_.takeWork();
}

}  // namespace pendula
