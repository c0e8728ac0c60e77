#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

using Spans = std::vector<ContactPairs::Span>;

ContactRule readLaw(Member& member) {
  ContactRule rule;
  rule.soft = member["stiffness"] != nullptr;
  if (rule.soft == (member["restitution"] != nullptr)) {
    member.error(
        nullptr,
        std::string("A contact has either `restitution`, for the rigid law, or `stiffness`, for the soft one; ") +
            (rule.soft ? "this has both." : "this has neither."));
  }
  for (const std::string_view key : {"exponent", "dissipation", "margin", "viscous", "smoothing"}) {
    if (member[key] != nullptr && !rule.soft && member["restitution"] != nullptr) {
      member.error(member[key],
                   ticked(key) + " belongs to the soft law, which takes `stiffness` instead of `restitution`.");
    }
  }
  readLawNumber<&ContactRule::restitution>(member, rule, "restitution", Bound::Fraction);
  readLawNumber<&ContactRule::friction>(member, rule, "friction", Bound::NotNegative);
  readLawNumber<&ContactRule::stiffness>(member, rule, "stiffness", Bound::Positive);
  readLawNumber<&ContactRule::exponent>(member, rule, "exponent", Bound::Positive);
  readLawNumber<&ContactRule::dissipation>(member, rule, "dissipation", Bound::NotNegative);
  readLawNumber<&ContactRule::margin>(member, rule, "margin", Bound::NotNegative);
  readLawNumber<&ContactRule::viscous>(member, rule, "viscous", Bound::NotNegative);
  readLawNumber<&ContactRule::smoothing>(member, rule, "smoothing", Bound::Positive);
  return rule;
}

void readGap(Member& member, int rule) {
  if (member["between"] != nullptr) member.error(member["between"], "A contact has `between` or `gap`, not both.");
  const Gap gap{member.formula(member["gap"], kOfPositions), member.formula(member["slip"], kOfState), rule};
  if (member.failed()) return;
  if (!gap.gap.reads(InputKind::Position))
    member.error(member["gap"], "This gap does not depend on anything that can move.");
  const auto isSet = [&](const char* key) { return !member.isZero(member.constant(member[key], 0)); };
  if (member["slip"] == nullptr && (isSet("friction") || isSet("viscous"))) {
    member.error(nullptr, "For friction, a `gap` also needs `slip`: the sliding speed.");
  }
  const std::vector<Partial> partials = gradient(gap.slip, InputKind::Rate);
  const bool linear =
      std::none_of(partials.begin(), partials.end(), [](const Partial& p) { return p.value.reads(InputKind::Rate); });
  if (member["slip"] != nullptr && (partials.empty() || !linear))
    member.error(member["slip"], "`slip` must be linear in the rates.");
  member.model.gaps.push_back(gap);
}

/// Up to two free and two fixed bodies that are in both lists: enough to find a pair, if there is one.
std::vector<int> someInBoth(const Model& model, const Spans& first, const Spans& second) {
  std::vector<int> found;
  std::array<int, 2> taken{};
  for (const ContactPairs::Span a : first) {
    for (const ContactPairs::Span b : second) {
      for (int body = std::max(a.first, b.first); body < std::min(a.last, b.last) && taken[1] < 2; ++body) {
        if (taken[model.bodies[body].isFree() ? 1 : 0]++ < 2) found.push_back(body);
      }
    }
  }
  return found;
}

void checkDisjoint(ReadContext& context, const ContactPairs::Sides& earlier, const ContactPairs::Sides& later) {
  const Model& model = context.scenario.model;
  for (const bool crossed : {false, true}) {
    for (const int a : someInBoth(model, earlier.first, crossed ? later.second : later.first)) {
      for (const int b : someInBoth(model, earlier.second, crossed ? later.first : later.second)) {
        if (a == b || (!model.bodies[a].isFree() && !model.bodies[b].isFree())) continue;
        throw PlacedError(*context.ruleSources[later.rule], "The pair " + ticked(model.bodyName(a)) + " and " +
                                                                ticked(model.bodyName(b)) + " is named twice: by " +
                                                                ticked(model.contactName(earlier.rule)) + " and by " +
                                                                ticked(model.contactName(later.rule)) + ".");
      }
    }
  }
}

}  // namespace

void readContact(Member& member) {
  if (member.index == 0) {
    member.checkKeys({"between", "gap", "slip", "restitution", "friction", "for"},
                     {"stiffness", "exponent", "dissipation", "margin", "viscous", "smoothing"});
  }
  Model& model = member.model;
  const int rule = count(model.contactRules);
  model.contactRules.push_back(readLaw(member));
  member.context.ruleSources.resize(rule + 1, &member.json);
  if (member["gap"] != nullptr) return readGap(member, rule);
  if (member["slip"] != nullptr)
    member.error(member["slip"], "`slip` belongs with `gap`; between bodies it is worked out.");
  if (const Json* pair = member["between"]) {
    requirePair(*pair, R"(such as ["ball", "floor"]; each side is a body, a group or a list)");
    model.contactPairs.add({rule, member.bodies(pair->items[0]), member.bodies(pair->items[1])});
  } else if (model.contactPairs.otherwise() >= 0) {
    member.error(nullptr, "Only one contact can be without `between`, and " +
                              ticked(model.contactName(model.contactPairs.otherwise())) +
                              " already covers all other pairs.");
  } else {
    model.contactPairs.coverTheRest(rule);
    if (!member.scenario.beams.empty())
      member.context.diagnostics.warn(&member.json, "Contacts do not act on beams, so bodies pass through them.");
  }
}

void finishContacts(ReadContext& context) {
  ContactPairs& pairs = context.scenario.model.contactPairs;
  pairs.index(count(context.scenario.model.bodies));
  // Two entries that name one pair share a body on each side, so the side with fewer entries is enough to look at.
  const std::vector<ContactPairs::Sides>& named = pairs.named();
  std::vector<int> comparedWith(named.size(), -1);
  const auto entriesOn = [&](const Spans& side) {
    std::int64_t total = 0;
    for (const ContactPairs::Span span : side) {
      for (int body = span.first; body < span.last; ++body) total += count(pairs.namedOf(body));
    }
    return total;
  };
  for (int later = 1; later < count(named); ++later) {
    const ContactPairs::Sides& sides = named[later];
    for (const ContactPairs::Span span :
         entriesOn(sides.first) < entriesOn(sides.second) ? sides.first : sides.second) {
      for (int body = span.first; body < span.last; ++body) {
        for (const int earlier : pairs.namedOf(body)) {
          if (earlier < later && std::exchange(comparedWith[earlier], later) != later)
            checkDisjoint(context, named[earlier], sides);
        }
      }
    }
  }
}

}  // namespace pendula
