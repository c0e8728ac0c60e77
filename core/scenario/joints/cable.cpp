#include "base/limits.hpp"
#include "base/text.hpp"
#include "scenario/joints/joint_builder.hpp"

namespace pendula {
namespace {

struct CableStop {
  const Json* json = nullptr;
  Point point;
  std::string name;
  Vector centre;
  Expr angle;
  double sense = 0;  ///< 1 for a pulley that the cable goes round counter-clockwise, −1 clockwise, 0 for a point
  Expr radius;       ///< times the sense
};

/// The straight part from one stop to the next. With their signed radii a and b, the line of centres is
/// L·e + (b − a)·perp(e). If e has the angle ψ, the cable between a mark on each pulley has the length
/// L + a·(ψ − θ_a) + b·(θ_b − ψ), up to a constant.
struct CableSpan {
  Vector direction;  ///< e
  Expr heading;      ///< ψ; 0 between two points
  Expr material;
  int stretch = 0;
};

CableStop readStop(JointBuilder& joint, const Json& json) {
  Member& member = joint.member;
  CableStop stop{&json};
  const bool isPulley =
      json.find("around") != nullptr || json.find("turn") != nullptr || json.find("radius") != nullptr;
  ObjectReader pulley(member.context, json);
  if (isPulley) pulley.checkKeys({"around", "turn", "radius"});
  const Json* place = isPulley ? pulley.require("around") : &json;
  stop.point = member.point(place);
  if (pulley.failed()) return stop;
  stop.name = joint.nameOf(stop.point, *place);
  stop.centre = positionOf(joint.scope, stop.point);
  if (!isPulley || pulley.require("turn") == nullptr) return stop;

  constexpr std::array<std::string_view, 2> kSenses{"cw", "ccw"};
  stop.sense = 2 * chooseFrom(*pulley["turn"], kSenses, "sense of turning") - 1;
  const int body = stop.point.body;
  if (pulley["radius"] == nullptr && (body < 0 || member.model.outlineOf(body).kind != ShapeKind::Circle))
    throw PlacedError(json, "The pulley " + stop.name +
                                " has no radius. Give this stop a `radius`, or the body a circle as its `shape`.");
  joint.requireTurning(stop.point, *place, "a pulley");
  stop.radius = stop.sense *
                pulley.constant(pulley["radius"], body < 0 ? 1 : formulasOf(joint.scope, body).radius, Bound::Positive);
  stop.angle = angleOf(joint.scope, stop.point);
  return stop;
}

/// Stops the run just before two stops meet, where the span between them would have no direction.
void guardSpan(JointBuilder& joint, const CableStop& from, const CableStop& to) {
  const Vector line = to.centre - from.centre;
  const Expr squared = dot(line, line);
  const Expr step = to.radius - from.radius;
  const Expr rims = from.sense * from.radius + to.sense * to.radius;
  const bool hasPulley = from.sense != 0 || to.sense != 0;
  const bool arePulleys = from.sense != 0 && to.sense != 0;
  // Messages speak of the end that moves, and then of what it meets.
  const bool fromMoves = from.sense == 0 && (to.sense != 0 || from.point.body >= 0);
  const std::string& one = fromMoves ? from.name : to.name;
  const std::string& other = fromMoves ? to.name : from.name;
  std::string refusal = "The cable has no length between " + one + " and " + other + ": they start at one place.";
  if (hasPulley) refusal = "The cable starts inside its pulley: " + one + " is within the rim of " + other + ".";
  if (arePulleys)
    refusal = "The pulleys " + one + " and " + other + " overlap so that no straight cable can join them.";
  if (!(joint.signAtStart(squared - step * step) > 0)) throw PlacedError(*to.json, refusal);

  Expr least = hasPulley ? step * step + 1e-6 * rims * rims : 1e-12 * joint.asAtStart(squared);
  // Pulleys that overlap from the start lie in different planes.
  if (arePulleys && from.sense == to.sense && joint.signAtStart(squared - rims * rims) > 0) least = 0.999 * rims * rims;
  joint.guard(squared - least,
              "The cable " + ticked(joint.member.name()) + " has drawn " + one + " into " +
                  (hasPulley ? "the pulley " : "") + other + ".",
              refusal);
}

CableSpan spanBetween(JointBuilder& joint, const CableStop& from, const CableStop& to, int number) {
  guardSpan(joint, from, to);
  const Vector line = to.centre - from.centre;
  const Expr step = to.radius - from.radius;
  const Expr length = sqrt(dot(line, line) - step * step);
  CableSpan span{(1 / dot(line, line)) * (length * line - step * perp(line))};
  if (from.sense != 0 || to.sense != 0)
    span.heading =
        joint.unwrappedAngle(span.direction, "psi_" + joint.member.name() + "_" + std::to_string(number + 1));
  span.material = length - step * span.heading - from.radius * from.angle + to.radius * to.angle;
  return span;
}

/// The angle through which the cable lies on a pulley; at the start it is less than a turn.
Expr wrapOn(JointBuilder& joint, const CableStop& pulley, const CableSpan& in, const CableSpan& out) {
  // A straight cable that just touches the pulley has no wrap, on whichever side round-off puts it.
  constexpr double kStraight = 1e-6;
  const Expr turn = pulley.sense * (out.heading - in.heading);
  const Expr wrap = turn - 2 * kPi * joint.asAssembled(floor((turn + kStraight) / (2 * kPi)));
  const std::string text = "The cable " + ticked(joint.member.name()) + " comes off the pulley " + pulley.name + ".";
  joint.guard(wrap + 2 * kStraight, text, text);
  return wrap;
}

std::vector<CableStop> readPath(JointBuilder& joint) {
  const Json* path = joint.member.require("path");
  if (path == nullptr) return {};
  if (!path->is(Json::Kind::Array) || count(path->items) < 2)
    throw PlacedError(*path,
                      R"(`path` lists two stops or more, such as ["a", {"around": "wheel", "turn": "cw"}, "b"].)");
  if (count(path->items) > limits::kCableStops)
    throw PlacedError(*path, "There are more stops than the limit of " + withCommas(limits::kCableStops) + ".");
  std::vector<CableStop> stops;
  for (const Json& json : path->items) stops.push_back(readStop(joint, json));
  return stops;
}

/// Gives each span its stretch, and returns how many there are. A stretch ends at a pulley.
int numberStretches(const std::vector<CableStop>& stops, std::vector<CableSpan>& spans) {
  for (int i = 1; i < count(spans); ++i) spans[i].stretch = spans[i - 1].stretch + (stops[i].sense != 0 ? 1 : 0);
  const int last = spans.back().stretch;
  if (spans.size() < stops.size() || stops[0].sense != 0 || last == 0) return last + 1;
  // A belt that starts at an eyelet ends in its first stretch.
  for (CableSpan& span : spans) span.stretch %= last;
  return last;
}

}  // namespace

/// Each stretch is a gap like a rope's: its length at the start, less its length now.
void buildCable(JointBuilder& joint) {
  Member& member = joint.member;
  const std::vector<CableStop> stops = readPath(joint);
  const bool closed = member.number(member["closed"], 0) != 0;
  if (member.failed()) return;
  const auto stopAfter = [&](int span) -> const CableStop& { return stops[(span + 1) % count(stops)]; };
  std::vector<CableSpan> spans;
  for (int i = 0; i < count(stops) - (closed ? 0 : 1); ++i) {
    spans.push_back(spanBetween(joint, stops[i], stopAfter(i), i));
    joint.markJoined(stops[i].point, stopAfter(i).point);
  }

  std::vector<Expr> slacks(numberStretches(stops, spans));
  for (const CableSpan& span : spans) slacks[span.stretch] -= span.material;
  JointView& view = joint.view;
  const int rule = joint.addGapRule();
  const int firstStretch = member.context.stretchCount;
  for (Expr& slack : slacks) {
    slack += joint.asAssembled(-slack);
    view.tensions.push_back(joint.keepAbove(slack, rule));
    view.residual += pow(max(0, -slack), 2);
  }
  member.context.stretchCount += count(slacks);
  member.entry.tensionCount = std::max(member.entry.tensionCount, count(slacks));

  std::vector<Expr>& drawn = member.scenario.drawn.cables;
  for (int i = 0; i < count(spans); ++i) {
    const CableSpan& span = spans[i];
    const CableStop& end = stopAfter(i);
    const bool passes = end.sense != 0 && (closed || i + 1 < count(spans));
    const Expr wrap = passes ? wrapOn(joint, end, span, spans[(i + 1) % count(spans)]) : 2 * kPi;
    if (passes && end.angle.readsOnlyParams()) {
      member.context.diagnostics.warn(end.json, "The pulley " + end.name +
                                                    " is fixed, and a cable does not slip on a pulley. To let it "
                                                    "run, put the body on a `pin`, or use a point as an eyelet.");
    }
    const Vector from = stops[i].centre - stops[i].radius * perp(span.direction);
    const Vector to = end.centre - end.radius * perp(span.direction);
    drawn.insert(drawn.end(), {static_cast<double>(firstStretch + span.stretch), slacks[span.stretch], from.x, from.y,
                               to.x, to.y, end.centre.x, end.centre.y, end.radius, wrap});
  }

  // The force is that on the last stop, and the torque is about its centre.
  view.first = stops.front().centre;
  view.second = stops.back().centre;
  for (int i = count(stops) - 2; i < count(spans); ++i) {
    const Expr pull = (i + 1 < count(stops) ? -1 : 1) * view.tensions[spans[i].stretch];
    view.force = view.force + pull * spans[i].direction;
    view.torque += pull * stops.back().radius;
  }
}

}  // namespace pendula
