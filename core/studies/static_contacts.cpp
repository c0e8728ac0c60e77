#include "studies/static_contacts.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "contact/nearest_of_rule.hpp"
#include "formula/calculus.hpp"
#include "studies/state_layout.hpp"

namespace pendula {
namespace {

/// One part of the pose of one of the two bodies.
struct PosePart {
  int side = 0;
  int place = 0;  ///< in y
  Vec2 shift;     ///< of the centre, for a unit change
  double turn = 0;
  bool isFree = false;
};

std::vector<PosePart> posePartsOf(const Model& model, const StaticContact& contact) {
  std::vector<PosePart> parts;
  for (const int side : {0, 1}) {
    const Body& body = model.bodies[side == 0 ? contact.first : contact.second];
    if (body.mobility == Mobility::Static) continue;
    const int first = body.isFree() ? body.first : model.variableIndex(body.first);
    parts.push_back({side, first, {1, 0}, 0, body.isFree()});
    parts.push_back({side, first + 1, {0, 1}, 0, body.isFree()});
    if (body.mobility != Mobility::Particle) parts.push_back({side, first + 2, {}, 1, body.isFree()});
  }
  return parts;
}

/// An outline's radius of curvature as arc/turn, so that neither a corner nor a straight edge needs an infinity.
struct Roundness {
  explicit Roundness(double curvature)
      : arc(std::isinf(curvature) ? 0 : 1), turn(std::isinf(curvature) ? 1 : curvature) {}
  double arc;
  double turn;
};

}  // namespace

StaticContacts::StaticContacts(const Model& model, const std::vector<int>& inputs, Work& work)
    : model_(model), work_(work) {
  for (const Gap& gap : model.gaps) {
    gaps_.emplace_back(model, gap.gap, inputs, true);
    gaps_.emplace_back(model, gap.slip, inputs, true);
  }
  for (const JointFriction& friction : model.frictions) {
    jointSlips_.emplace_back(model, friction.slip, inputs, true);
    std::vector<int> rows;
    std::vector<Expr> parts;
    for (const int axis : {0, 1}) {
      for (const Partial& partial : gradient(friction.reaction[axis], InputKind::Multiplier)) {
        rows.push_back(partial.index);
        parts.insert(parts.end(), {axis == 0 ? partial.value : 0, axis == 1 ? partial.value : 0});
      }
    }
    jointReactions_.emplace_back(std::move(rows), Tape(parts));
  }
  if (!model.contactPairs.bodies().empty()) sceneSize_ = sizeOfScene(model);
}

Placed StaticContacts::placed(int body, int other, ConstValues y) const {
  return {model_.outlineOf(body), model_.motionOf(body, y).frame, {startingSide(model_, body, other)}};
}

double StaticContacts::sizeOf(int body) const {
  const double reach = model_.outlineOf(body).reach;
  return reach > 0 && reach < kInfinity ? reach : sceneSize_;
}

std::vector<StaticContact> StaticContacts::find(double time, ConstValues y) {
  std::vector<StaticContact> found;
  for (int gap = 0; gap < count(model_.gaps); ++gap) {
    if (model_.contactRules[model_.gaps[gap].rule].soft) continue;
    update(found.emplace_back(StaticContact{model_.gaps[gap].rule, gap}), time, y);
  }
  const std::vector<int>& bodies = model_.contactPairs.bodies();
  std::vector<Vec2> origins;
  for (const int body : bodies) origins.push_back(model_.motionOf(body, y).frame.origin);
  for (int i = 0; i < count(bodies); ++i) {
    work_ += 5 * std::int64_t{i};
    for (int j = 0; j < i; ++j) {
      const int a = bodies[j];
      const int b = bodies[i];
      const double reach = std::min(sizeOf(a), sizeOf(b));
      if (norm(origins[i] - origins[j]) - model_.outlineOf(a).reach - model_.outlineOf(b).reach > reach) continue;
      if (!model_.bodies[a].isFree() && !model_.bodies[b].isFree()) continue;
      const int rule = model_.contactPairs.coverOf(a, b).rule;
      if (rule < 0 || model_.contactRules[rule].soft) continue;
      for (const ClosestPoints& points : candidates(placed(a, b, y), placed(b, a, y), reach))
        writeRows(found.emplace_back(StaticContact{rule, -1, a, b, points}), y);
      work_ += search_.takeWork();
    }
  }
  return found;
}

std::vector<StaticContact> StaticContacts::inJoints(double time, ConstValues y) {
  std::vector<StaticContact> joints;
  for (const JointFriction& friction : model_.frictions) {
    StaticContact& contact = joints.emplace_back(StaticContact{friction.rule});
    contact.joint = count(joints) - 1;
    contact.status = StaticContact::Status::Sticks;
    update(contact, time, y);
  }
  return joints;
}

Terms StaticContacts::loadOf(const StaticContact& joint, ConstValues y, const Numbers& multipliers) {
  auto& [rows, tape] = jointReactions_[joint.joint];
  const double time = 0;
  tape.run(inputsOf(model_, time, y));
  Vec2 reaction;
  for (int i = 0; i < count(rows); ++i) reaction = reaction + multipliers[rows[i]] * Vec2{tape[2 * i], tape[2 * i + 1]};
  Terms load;
  for (int i = 0; i < count(rows) && norm(reaction) > 0; ++i)
    load.push_back({rows[i], dot(reaction, Vec2{tape[2 * i], tape[2 * i + 1]}) / norm(reaction)});
  return load;
}

/// A tilted box has one nearest corner, but comes to rest on two. So each corner that faces an edge counts as well.
std::vector<ClosestPoints> StaticContacts::candidates(const Placed& first, const Placed& second, double reach) {
  std::vector<ClosestPoints> places;
  for (const ClosestPoints& points : search_.extrema(first, second, reach)) {
    if (!points.isMaximum) places.push_back(points);
  }
  const Outline point;
  for (const bool ofFirst : {true, false}) {
    const Placed& own = ofFirst ? first : second;
    for (int corner = 0; corner < count(own.outline.points) && !places.empty(); ++corner) {
      Pose pose = own.pose;
      pose.origin = own.pose.toWorld(own.outline.points[corner]);
      const auto isKnown = [&](const ClosestPoints& known) {
        return norm((ofFirst ? known.first : known.second) - pose.origin) < 1e-9 * reach;
      };
      if (std::any_of(places.begin(), places.end(), isKnown)) continue;
      ClosestPoints points = search_.nearest({point, pose}, ofFirst ? second : first);
      if (points.onSecond.kind != SurfaceKind::Straight || !(std::abs(points.distance) < reach / 2)) continue;
      points.onFirst = {SurfaceKind::Corner, 1, static_cast<double>(corner), own.outline.points[corner], {}, kInfinity};
      if (!ofFirst) points = points.swapped();
      const auto isAlike = [&](const ClosestPoints& known) {
        return dot(known.normal, points.normal) > 0.8 && points.distance >= known.distance;
      };
      if (std::any_of(places.begin(), places.end(), isAlike)) places.push_back(points);
    }
  }
  return places;
}

bool StaticContacts::update(StaticContact& contact, double time, ConstValues y) {
  if (contact.isInJoint()) {
    contact.slip = jointSlips_[contact.joint].at(time, y);
    return true;
  }
  if (contact.gap >= 0) {
    const auto first = 2 * static_cast<std::size_t>(contact.gap);
    contact.normal = gaps_[first].at(time, y);
    if (model_.contactRules[contact.rule].friction > 0) contact.slip = gaps_[first + 1].at(time, y);
    return true;
  }
  const std::optional<ClosestPoints> points =
      follow(placed(contact.first, contact.second, y), placed(contact.second, contact.first, y), contact.points);
  if (!points) return false;
  contact.points = *points;
  writeRows(contact, y);
  return true;
}

/// A row along e is ±e·(δx + δθ·perp(r)), with r from a body's centre to its point. When a body moves, the points
/// travel by s₁ and s₂ along their outlines, and the normal turns by φ = θ₁ + κ₁·s₁ = θ₂ − κ₂·s₂. The points stay
/// opposite, so w + s₂ − s₁ = gap·φ, where w is the slip.
void StaticContacts::writeRows(StaticContact& contact, ConstValues y) const {
  const ClosestPoints& at = contact.points;
  const Vec2 tangent = perp(at.normal);
  const std::array<Vec2, 2> arms{at.first - model_.motionOf(contact.first, y).centre,
                                 at.second - model_.motionOf(contact.second, y).centre};
  const std::vector<PosePart> parts = posePartsOf(model_, contact);
  const auto relativeShift = [&](const PosePart& part) {
    return (part.side == 0 ? -1.0 : 1.0) * (part.shift + part.turn * perp(arms[part.side]));
  };
  const Roundness one(at.onFirst.curvature);
  const Roundness two(at.onSecond.curvature);
  const double gap = at.distance;
  const double determinant = one.arc * two.turn + two.arc * one.turn + gap * one.turn * two.turn;
  const auto write = [&](LinearForm& form, Vec2 along) {
    for (const PosePart& moved : parts) {
      form.change.push_back({moved.place, dot(along, relativeShift(moved))});
      if (moved.isFree) form.direction.push_back(form.change.back());
      const std::array<double, 2> turns{moved.side == 0 ? moved.turn : 0, moved.side == 1 ? moved.turn : 0};
      const double twist = turns[1] - turns[0];
      const double lag = dot(tangent, relativeShift(moved)) - gap * turns[0];
      // Two straight edges, or two corners that touch, have no one place. Each point then stays with its body.
      const double first = determinant == 0 ? 0 : (two.turn * lag + two.arc * twist) / determinant;
      const double second = determinant == 0 ? 0 : (twist * (one.arc + gap * one.turn) - one.turn * lag) / determinant;
      const std::array<double, 2> travels{one.arc * first, two.arc * second};
      const Vec2 turned = (turns[0] + one.turn * first) * perp(along);
      for (const PosePart& acted : parts) {
        if (!acted.isFree) continue;
        const Vec2 armChange = turns[acted.side] * perp(arms[acted.side]) + travels[acted.side] * tangent;
        const double sign = acted.side == 0 ? -1 : 1;
        form.curvature.push_back({acted.place, moved.place,
                                  dot(turned, relativeShift(acted)) + sign * acted.turn * dot(along, perp(armChange))});
      }
    }
  };
  write(contact.normal = {gap}, at.normal);
  if (model_.contactRules[contact.rule].friction > 0) write(contact.slip = {0, {}, {}, true}, tangent);
}

double StaticContacts::safeShare(ConstValues y, ConstValues change) const {
  const std::vector<int>& bodies = model_.contactPairs.bodies();
  double share = 1;
  for (const int index : bodies) {
    const Body& body = model_.bodies[index];
    if (!body.isFree()) continue;
    const Vec2 origin = model_.motionOf(index, y).frame.origin;
    const double reach = model_.outlineOf(index).reach;
    const double travel = norm(Vec2{change[body.first], change[body.first + 1]}) +
                          (body.mobility == Mobility::Rigid ? reach * std::abs(change[body.first + 2]) : 0);
    for (const int other : bodies) {
      if (other == index) continue;
      const double apart =
          norm(model_.motionOf(other, y).frame.origin - origin) - reach - model_.outlineOf(other).reach;
      share = std::min(share, std::max(apart, std::min(sizeOf(index), sizeOf(other))) / (3 * travel));
    }
    work_ += 20 * std::int64_t{count(bodies)};
  }
  return share;
}

std::string StaticContacts::nameOf(const StaticContact& contact) const {
  std::string name = ticked(model_.contactName(contact.rule));
  if (contact.first < 0) return name;
  return name + " between " + ticked(model_.bodyName(contact.first)) + " and " +
         ticked(model_.bodyName(contact.second));
}

}  // namespace pendula
