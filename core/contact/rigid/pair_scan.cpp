#include "contact/rigid/pair_scan.hpp"

#include "integrate/polynomial.hpp"

namespace pendula {
namespace {

bool always(double /*x*/) { return true; }

/// At most the distance from a point to the features, on whichever side it is.
double distanceTo(const Boundary& boundary, Vec2 point) {
  if (boundary.ring > 0) return boundary.ring - norm(point);
  if (boundary.hasCurves) return 0;
  if (boundary.faces.empty()) return norm(point) - boundary.vertices[0].radius;
  double least = kInfinity;
  for (const Face& face : boundary.faces) {
    const Knot& start = face.ends[0].knot;
    const Vec2 offset = point - start.point;
    const Vec2 apart = offset - std::clamp(dot(offset, start.tangent), face.range[0], face.range[1]) * start.tangent;
    least = std::min(least, dot(apart, apart));
  }
  return std::sqrt(least);
}

}  // namespace

bool PairScan::mayTouch(const CandidatePair& candidate, double length) {
  const SweptBounds& swept = context_.swept;
  const PlacedPair pair = context_.placeAtStart(candidate);
  const bool firstIsLarger = pair.first.outline.reach >= pair.second.outline.reach;
  const Placed& large = firstIsLarger ? pair.first : pair.second;
  const int observer = firstIsLarger ? candidate.first : candidate.second;
  const int body = firstIsLarger ? candidate.second : candidate.first;
  const Vec2 centre = large.pose.toLocal(swept.boundsOf(body).start.centre);
  const double reach = context_.model.outlineOf(body).reach + norm(context_.model.bodies[body].centre) +
                       swept.seenFrom(observer, body, 0, swept.armOf(observer) > 0).speed * length +
                       context_.marginsFor(pair).zone;
  context_.meter.work += 60;
  if (large.outline.kind == ShapeKind::Graph) {
    // The parameter of a graph is −x.
    return !(large.outline.curve->boundsOn(-centre.x - reach, -centre.x + reach).box.high.y < centre.y - reach);
  }
  return !(distanceTo(context_.manifolds.boundaryOf(large, {}).boundary, centre) > reach);
}

PairScan::Result PairScan::search(const State& state, const CandidatePair& candidate, double from, double length,
                                  double limit) {
  const PlacedPair pair = context_.placeAtStart(candidate);
  candidate_ = candidate;
  known_ = entriesOf(state.rigid.contacts, candidate.first, candidate.second);
  window_ = ManifoldBuilder::windowFor(pair.first, pair.second);
  if (window_.halfWidth > 0) {
    if (context_.swept.closingSpeed(candidate.first, candidate.second) * length > window_.halfWidth / 4)
      return {{}, true};
    // The contacts name their features within one window, so they are found anew for the next.
    if (!known_.empty() && !(known_[0].point.id.window == window_) && from > 0) return {0};
    if (!known_.empty()) window_ = known_[0].point.id.window;
  }
  margins_ = context_.marginsFor(pair);
  from_ = from;
  length_ = length;
  limit_ = limit;
  result_ = {};
  const Boundary& first = context_.manifolds.boundaryOf(pair.first, window_).boundary;
  const Boundary& second = context_.manifolds.boundaryOf(pair.second, window_).boundary;
  if (!second.vertices.empty() && (!first.faces.empty() || second.faces.empty()))
    searchView(viewOf(first, second, true));
  if (!first.vertices.empty() && !second.faces.empty()) searchView(viewOf(first, second, false));
  return result_;
}

PairScan::View PairScan::viewOf(const Boundary& first, const Boundary& second, bool ownerIsFirst) {
  const SweptBounds& swept = context_.swept;
  const int owner = ownerIsFirst ? candidate_.first : candidate_.second;
  const int visitor = ownerIsFirst ? candidate_.second : candidate_.first;
  const auto seriesOf = [&](int body, int component) { return Series(swept.polynomialOf(body, component), length_); };
  View view{ownerIsFirst, ownerIsFirst ? &first : &second, ownerIsFirst ? &second : &first};
  view.offset = context_.model.bodies[visitor].centre;
  view.centre = {seriesOf(visitor, 0).add(-1, seriesOf(owner, 0)), seriesOf(visitor, 1).add(-1, seriesOf(owner, 1))};
  // A circle about its centre looks the same at any angle.
  Series ownerAngle;
  if (swept.armOf(owner) > 0) {
    ownerAngle = seriesOf(owner, 2);
    const auto [c, s] = Series::turnOf(ownerAngle);
    const auto [x, y] = view.centre;
    view.centre = {(c * x).add(1, s * y), (c * y).add(-1, s * x)};
    view.centre[0].add(context_.model.bodies[owner].centre.x);
    view.centre[1].add(context_.model.bodies[owner].centre.y);
  }
  view.turn = {Series(1), Series(0)};
  if (swept.armOf(visitor) > 0) {
    // The difference of the two angles would round differently from the poses, once they are large.
    const Vec2 axis = swept.armOf(owner) > 0
                          ? swept.boundsOf(owner).start.frame.unrotate(swept.boundsOf(visitor).start.frame.axis)
                          : swept.boundsOf(visitor).start.frame.axis;
    Series angle = seriesOf(visitor, 2).add(-1, ownerAngle);
    const auto [c, s] = Series::turnOf(angle.add(-angle(0)));
    view.turn = {Series().add(axis.x, c).add(-axis.y, s), Series().add(axis.y, c).add(axis.x, s)};
  }
  context_.meter.work +=
      100 + 4 * square(count(view.centre[0].coefficients())) + 20 * count(view.turn[0].coefficients());
  return view;
}

FeaturePair PairScan::idOf(const View& view, FeaturePairKind kind, int owners, int visitors) const {
  const FeaturePair id{kind, owners, visitors, window_};
  return view.ownerIsFirst ? id : id.swapped();
}

void PairScan::searchView(const View& view) {
  const Boundary& owner = *view.owner;
  for (int v = 0; v < count(view.visitor->vertices) && !result_.coarse; ++v) {
    const Vertex& vertex = view.visitor->vertices[v];
    const Vec2 arm = vertex.point - view.offset;
    Track track = view.centre;
    track[0].add(arm.x, view.turn[0]).add(-arm.y, view.turn[1]);
    track[1].add(arm.y, view.turn[0]).add(arm.x, view.turn[1]);
    result_.coarse = track[0].isCoarse() || track[1].isCoarse();
    const Vec2 start{track[0](0), track[1](0)};
    const double reach =
        norm({track[0].travelTo(limit_), track[1].travelTo(limit_)}) + vertex.radius + 200 * margins_.zone;
    context_.meter.work += 60 + 6 * count(owner.faces);

    for (int f = 0; f < count(owner.faces); ++f) {
      const Face& face = owner.faces[f];
      const Vec2 offset = start - face.ends[0].knot.point;
      const double along = dot(offset, face.ends[0].knot.tangent);
      if (face.curve == nullptr && (face.isWholeLine() || std::abs(dot(offset, face.normalAt(0))) <= reach) &&
          along >= face.range[0] - reach && along <= face.range[1] + reach) {
        searchSegment(view, track, v, f);
      }
    }
    if (owner.ring - vertex.radius > kParallel * vertex.radius && norm(start) + reach >= owner.ring)
      searchRound(idOf(view, FeaturePairKind::FaceVertex, 0, v), track, {}, owner.ring - vertex.radius, -1);
    for (int k = 0; k < count(owner.vertices); ++k) {
      const Vertex& other = owner.vertices[k];
      if (norm(start - other.point) > reach + other.radius) continue;
      if (vertex.radius + other.radius > 0) {
        searchRound(idOf(view, FeaturePairKind::VertexVertex, k, v), track, other.point, vertex.radius + other.radius,
                    1);
      } else if (!vertex.hasFaces() && !other.hasFaces()) {
        searchParticles(track);
      } else if (vertex.isWallEnd() && other.isWallEnd() && view.ownerIsFirst) {
        searchEnds(view, track, k, v);
      }
    }
  }
}

const Contact* PairScan::knownAs(const FeaturePair& id) const {
  const auto known = std::find_if(known_.begin(), known_.end(), [&](const Contact& it) { return it.point.id == id; });
  return known != known_.end() ? &*known : nullptr;
}

void PairScan::searchGap(const FeaturePair& id, const Series& gap, bool isOneSided,
                         const std::function<bool(double)>& counts) {
  const Contact* known = knownAs(id);
  if (known != nullptr && known->isPersistent()) return;
  // An open contact may have gone round the end of its face since the step began.
  const bool isContact = known != nullptr && gap(0) > -2 * margins_.deepest();
  Closing closing = Closing::of(gap(0), known_, margins_);
  if (isContact) closing = closing.asContact(gap(0), margins_);
  if (isOneSided && !isContact) closing = Closing::ofObstacle(gap(0), -closing.shallow);
  findClosing(gap, closing, counts);
}

void PairScan::findClosing(const Series& gap, const Closing& closing, const std::function<bool(double)>& counts) {
  result_.coarse = result_.coarse || gap.isCoarse();
  if (result_.coarse || gap(0) - gap.travelTo(limit_) > std::max(closing.level, closing.shallow)) return;
  context_.meter.work += 50 + 6 * square(count(gap.coefficients()));
  std::optional<double> x = firstClosing(gap.coefficients(), limit_, from_ / length_, closing, counts);
  if (!x) return;
  // From far away the root is not sharp enough; a step that ends just short of it makes the next one so.
  if (4 * kEpsilon * gap.travelTo(*x) > margins_.exact / 4 && gap(0.999 * *x) > 4 * margins_.slack) *x *= 0.999;
  result_.closing = limit_ = *x;
}

void PairScan::searchSegment(const View& view, const Track& track, int vertex, int face) {
  const Vertex& point = view.visitor->vertices[vertex];
  const Face& segment = view.owner->faces[face];
  const Knot& start = segment.ends[0].knot;
  const Vec2 normal = segment.normalAt(0);
  Series gap(-dot(normal, start.point) - point.radius);
  gap.add(normal.x, track[0]).add(normal.y, track[1]);
  const auto zoneAt = [&](const Face::End& end) {
    return 2 * margins_.zone *
           std::max(point.sharpness, end.vertex < 0 ? 1 : view.owner->vertices[end.vertex].sharpness);
  };
  const auto counts = [&](double x) {
    if (segment.isWholeLine()) return true;
    const double along = dot(Vec2{track[0](x), track[1](x)} - start.point, start.tangent);
    const double noise = 8 * kEpsilon * (track[0].travelTo(x) + track[1].travelTo(x));
    if (along < segment.range[0] - zoneAt(segment.ends[0]) - noise ||
        along > segment.range[1] + zoneAt(segment.ends[1]) + noise)
      return false;
    const double tilt = kParallel + 8 * margins_.zone / leverAt(point, segment.length, 0);
    return point.leads(Pose{{}, {view.turn[0](x), view.turn[1](x)}}.unrotate(normal), tilt);
  };
  const Contact* nearSide =
      point.radius > 0 ? nullptr : knownAs(idOf(view, FeaturePairKind::FaceVertex, segment.twin, vertex));
  if (nearSide != nullptr && gap(0) < margins_.zone) {
    if (!nearSide->isPersistent()) findClosing(gap, Closing::ofFarSide(margins_), std::cref(counts));
    return;
  }
  searchGap(idOf(view, FeaturePairKind::FaceVertex, face, vertex), gap, segment.isWholeLine(), std::cref(counts));
}

/// Near 0 the gap ±(distance − radius) is ±(distance² − radius²)/(2·radius).
void PairScan::searchRound(const FeaturePair& id, const Track& track, Vec2 centre, double radius, double sign) {
  const Series x = Series(track[0]).add(-centre.x);
  const Series y = Series(track[1]).add(-centre.y);
  const Series gap = (x * x).add(1, y * y).add(-square(radius)).scale(sign / (2 * std::max(radius, margins_.zone)));
  searchGap(id, gap, true, always);
}

/// Two particles touch only if they are together where they come nearest.
void PairScan::searchParticles(const Track& track) {
  const auto together = [&](double x) { return norm({track[0](x), track[1](x)}) <= margins_.zone; };
  if (!known_.empty()) {
    const Vec2 normal = known_[0].point.closest.normal;
    const Series gap = Series().add(normal.x, track[0]).add(normal.y, track[1]);
    return searchGap(known_[0].point.id, gap, false, together);
  }
  if (together(0) && from_ == 0) return;
  const Series approach = (track[0] * track[0].slope()).add(1, track[1] * track[1].slope()).scale(-1);
  const double noise = kEpsilon * approach.variation();
  if (noise > 0)
    findClosing(approach,
                approach(0) > 0 ? Closing{-noise, kInfinity, -noise, -noise} : Closing{-kInfinity, 0, -noise, -noise},
                together);
}

/// Two ends of walls touch only if they meet along one line.
void PairScan::searchEnds(const View& view, const Track& track, int ownersEnd, int visitorsEnd) {
  const Vertex& end = view.owner->vertices[ownersEnd];
  const Vec2 normal = -end.branches[0].direction;
  const FeaturePair id = idOf(view, FeaturePairKind::HeadOn, ownersEnd, visitorsEnd);
  const auto inLine = [&](double x) {
    const Pose turn{{}, {view.turn[0](x), view.turn[1](x)}};
    const Vec2 onward = turn.rotate(view.visitor->vertices[visitorsEnd].branches[0].direction);
    return std::abs(cross(normal, Vec2{track[0](x), track[1](x)} - end.point)) <= margins_.zone &&
           (knownAs(id) != nullptr || norm(onward - normal) <= kTypedAngle);
  };
  searchGap(id, Series(-dot(normal, end.point)).add(normal.x, track[0]).add(normal.y, track[1]), false,
            std::cref(inLine));
}

}  // namespace pendula
