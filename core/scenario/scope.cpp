#include "scenario/scope.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "formula/lexer.hpp"
#include "scenario/checks.hpp"
#include "scenario/scenario.hpp"

namespace pendula {
namespace {

/// Runs `action`, and places at `value` whatever error has no place yet.
template <class Action>
auto placedAt(const Json& value, Action action) {
  try {
    return action();
  } catch (const PlacedError&) {
    throw;
  } catch (const KnownError&) {
    throw;
  } catch (const InputError& error) {
    throw PlacedError(value, error.what(), error.offset, error.length);
  }
}

bool isAscii(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
}

}  // namespace

/// Marks a definition as in progress while it is worked out; one that is left by an exception has failed.
class Scope::Defining {
 public:
  Defining(Scope& scope, Entry& entry, int member, Entry::Status& status)
      : scope_(scope), entry_(entry), status_(status) {
    if (entry.failed) throw KnownError();
    if (status == Entry::Status::InProgress) {
      const auto nameOf = [](const Entry& link, int at) { return ticked(at < 0 ? link.name : link.memberName(at)); };
      auto link =
          std::find(scope.defining_.begin(), scope.defining_.end(), std::pair<const Entry*, int>(&entry, member));
      std::string cycle;
      for (int shown = 0; link != scope.defining_.end() && shown < 10; ++link, ++shown) {
        cycle += nameOf(*link->first, link->second) + " → ";
      }
      throw InputError("This definition is circular: " + cycle + nameOf(entry, member) + ".");
    }
    if (count(scope.defining_) >= limits::kDefinitionNesting) {
      throw InputError("Definitions are nested deeper than the limit of " + std::to_string(limits::kDefinitionNesting) +
                       " here.");
    }
    status = Entry::Status::InProgress;
    scope.defining_.emplace_back(&entry, member);
  }
  ~Defining() {
    scope_.defining_.pop_back();
    if (status_ != Entry::Status::Known) entry_.failed = true;
  }
  Defining(const Defining&) = delete;
  Defining& operator=(const Defining&) = delete;
  void finish() { status_ = Entry::Status::Known; }

 private:
  Scope& scope_;
  Entry& entry_;
  Entry::Status& status_;
};

/// While it lives, one value is the formula at hand.
class Scope::Lowering {
 public:
  Lowering(Scope& scope, const Json& value)
      : scope_(scope),
        formula_(std::exchange(scope.formula_, &value)),
        terms_(std::exchange(scope.terms_, 0)),
        depth_(scope.depth_),
        inIndex_(std::exchange(scope.inIndex_, false)),
        inDiff_(scope.inDiff_) {
    if (formula_ == nullptr) scope.formulaStart_ = scope.totalWork();
  }
  ~Lowering() {
    scope_.formula_ = formula_;
    scope_.terms_ = terms_;
    scope_.depth_ = depth_;
    scope_.inIndex_ = inIndex_;
    scope_.inDiff_ = inDiff_;
  }
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;

 private:
  Scope& scope_;
  const Json* formula_;
  std::int64_t terms_;
  int depth_;
  bool inIndex_;
  bool inDiff_;
};

Scope::Within::Within(Scope& scope, const Entry* entry, int member)
    : scope_(scope),
      outerEntry_(std::exchange(scope.entry_, entry)),
      outerBase_(std::exchange(scope.base_, count(scope.locals_))),
      outerMayDraw_(std::exchange(scope.mayDraw_, false)) {
  if (entry == nullptr || member < 0) return;
  std::array<int, limits::kIndexes> indexes{};
  entry->members.indexesOf(member, indexes);
  for (int i = 0; i < entry->members.rank(); ++i) scope.locals_.push_back({entry->indexNames[i], indexes[i]});
}

Scope::Within::~Within() {
  scope_.locals_.resize(scope_.base_);
  scope_.entry_ = outerEntry_;
  scope_.base_ = outerBase_;
  scope_.mayDraw_ = outerMayDraw_;
}

Scope::Binding::Binding(Scope& scope, std::string_view name, Expr value) : scope_(scope), place_(scope.locals_.size()) {
  scope.locals_.push_back({name, value});
}

const Syntax& syntaxOf(const Json& value) {
  if (!value.formula)
    value.formula = placedAt(value, [&] { return std::make_shared<Syntax>(parseFormula(value.text)); });
  return *value.formula;
}

Scope::Scope(Scenario& scenario)
    : uses(scenario.model.params),
      scenario_(scenario),
      model_(scenario.model),
      setup_(*scenario.setup),
      graph_(*scenario.model.graph),
      names_(std::make_shared<Names>()) {}

Scope::Scope(const Scope& compiled, const Model& model, const Setup& setup, Graph& graph)
    : inputs(compiled.inputs),
      uses(model.params),
      readings(compiled.readings),
      stateIsLaidOut(true),
      scenario_(compiled.scenario_),
      model_(model),
      setup_(setup),
      graph_(graph),
      names_(compiled.names_),
      paramsAreInputs_(true),
      hiddenFromDiff_(compiled.hiddenFromDiff_) {
  seed = compiled.seed;
}

Entry& Scope::declare(Section section, const Json& json) {
  const std::string& name = json.key;
  constexpr std::array<std::string_view, 8> kReserved{"pi", "t", "world", "energy", "momentum", "and", "or", "not"};
  if (std::find(kReserved.begin(), kReserved.end(), name) != kReserved.end()) {
    throw InputError(ticked(name) + " is reserved. Choose another name.");
  }
  if (!isName(name)) {
    throw InputError(ticked(name) + " cannot be a name. A name is letters, digits and `_`, and starts with no digit.");
  }
  if (const Entry* other = byName_.count(name) > 0 ? find(name) : nullptr) {
    if (other->section == section) throw KnownError();  // a duplicate key
    throw InputError("The name " + ticked(name) + " is used twice: here, and in " +
                     ticked(kSectionNames[static_cast<int>(other->section)]) + ". All sections share one name space.");
  }
  byName_[name] = count(entries_);
  entries_.push_back({name, section, &json, json.is(Json::Kind::Object) ? json.find("value") : &json});
  return entries_.back();
}

bool Scope::isSameName(std::string_view a, std::string_view b) const {
  if (a == b) return true;
  const auto normalise = setup_.options.normalise;
  return normalise != nullptr && !isAscii(a) && !isAscii(b) && normalise(std::string(a)) == normalise(std::string(b));
}

int Scope::placeOf(std::string_view name) const {
  if (const auto found = byName_.find(name); found != byName_.end()) return found->second;
  if (isAscii(name)) return -1;
  const auto alike =
      std::find_if(byName_.begin(), byName_.end(), [&](const auto& named) { return isSameName(named.first, name); });
  return alike == byName_.end() ? -1 : alike->second;
}

Entry* Scope::find(std::string_view name) const {
  const int place = placeOf(name);
  return place < 0 ? nullptr : &entries_[place];
}

Members Scope::enumerate(const std::vector<IndexRange>& ranges, const std::string& what) {
  if (count(ranges) > limits::kIndexes) {
    throw InputError("There are more indexes in " + what + " than the limit of " + std::to_string(limits::kIndexes) +
                     ".");
  }
  std::vector<std::vector<Members::Range>> levels;
  std::list<Binding> bound;
  const std::string subject = "An end of a range of " + what;
  for (const IndexRange& range : ranges) {
    if (std::any_of(ranges.data(), &range, [&](const IndexRange& other) { return other.name == range.name; })) {
      throw InputError("The index " + ticked(range.name) + " is given twice.");
    }
    const Members outer(levels);
    if (entry_ != nullptr && (rangeTotal_ += outer.size()) > limits::kScenarioMembers) {
      throw InputError("With " + what + " the groups have more ranges than the limit of " +
                       withCommas(limits::kScenarioMembers) + " in all.");
    }
    std::vector<Members::Range> level;
    std::int64_t total = 0;
    for (int parent = 0; parent < outer.size(); ++parent) {
      std::array<int, limits::kIndexes> indexes{};
      outer.indexesOf(parent, indexes);
      const int* index = indexes.data();
      for (Binding& binding : bound) binding.set(*index++);
      const int low = wholeNumber(range.first, subject);
      const int size = std::max(0, wholeNumber(range.last, subject) - low + 1);
      level.push_back({low, size, static_cast<int>(total)});
      total += size;
      if (total > limits::kGroupMembers) {
        throw InputError("There are more members in " + what + " than the limit of " +
                         withCommas(limits::kGroupMembers) + ".");
      }
    }
    levels.push_back(std::move(level));
    bound.emplace_back(*this, range.name, 0);
  }
  return Members(std::move(levels));
}

const Members& Scope::membersOf(Entry& entry) {
  if (entry.membersStatus == Entry::Status::Known) return entry.members;
  Defining defining(*this, entry, -1, entry.membersStatus);
  if (const Json* range = entry.json->find("for")) {
    const Within within(*this, &entry, -1);
    placedAt(*range, [&] {
      if (!range->is(Json::Kind::String)) throw InputError("`for` is text such as \"i in 0..n-1\".");
      const Lowering lowering(*this, *range);
      const std::vector<IndexRange> ranges = parseRanges(range->text);
      for (const IndexRange& index : ranges) entry.indexNames.push_back(index.name);
      entry.members = enumerate(ranges, "the group " + ticked(entry.name));
      memberTotal_ += entry.members.size();
      if (memberTotal_ > limits::kScenarioMembers) {
        throw InputError("With " + ticked(entry.name) + " the groups have more members than the limit of " +
                         withCommas(limits::kScenarioMembers) + " in all.");
      }
    });
  }
  defining.finish();
  return entry.members;
}

Expr Scope::lower(const Json& value) {
  if (value.is(Json::Kind::Number) || value.is(Json::Kind::Boolean)) return value.number;
  if (!value.is(Json::Kind::String)) {
    throw PlacedError(value, "This must be a number or a formula, not " + value.kindName() + ".");
  }
  const Lowering lowering(*this, value);
  return placedAt(value, [&] { return lower(syntaxOf(value)); });
}

bool Scope::hasTooManyMembers() const { return memberTotal_ > limits::kScenarioMembers; }

std::int64_t Scope::totalWork() const { return work + graph_.work; }

bool Scope::expandSum(const Json& formula, const Syntax& sum, PartialSum& partial) {
  constexpr std::int64_t kSlice = 100'000;
  const Within within(*this, nullptr, -1);
  const Lowering lowering(*this, formula);
  terms_ = partial.termCount;
  formulaStart_ -= partial.work;
  const bool complete = placedAt(formula, [&] {
    if (!addTerms(sum, partial.terms, totalWork() + kSlice)) return false;
    expandedSums_[&sum] = addedUp(std::exchange(partial.terms, {}));
    return true;
  });
  partial.termCount = terms_;
  partial.work = totalWork() - formulaStart_;
  return complete;
}

std::vector<Expr> Scope::lowerForHost(const std::vector<std::string>& formulas, const std::string& range) {
  Entry group;
  if (!range.empty()) {
    const Json written{Json::Kind::String, 0, range};
    const Lowering lowering(*this, written);
    const std::vector<IndexRange> ranges = parseRanges(range);
    for (const IndexRange& index : ranges) group.indexNames.push_back(index.name);
    group.members = enumerate(ranges, "the range");
  }
  std::vector<Json> values(formulas.size());
  for (int i = 0; i < count(formulas); ++i) values[i] = {Json::Kind::String, 0, formulas[i]};
  std::vector<Expr> result;
  for (int member = 0; member < group.members.size(); ++member) {
    const Within within(*this, &group, member);
    for (const Json& value : values) result.push_back(held(lower(value)));
  }
  return result;
}

Selection Scope::selectIn(const Json& value, const Syntax& reference) {
  const Lowering lowering(*this, value);
  return select(reference);
}

Selection Scope::select(const Json& name) {
  return placedAt(name, [&] {
    if (!name.is(Json::Kind::String)) throw InputError("This must be a name, not " + name.kindName() + ".");
    const Syntax& reference = syntaxOf(name);
    if (reference.kind != Syntax::Kind::Reference || !reference.field.empty()) {
      throw InputError("This must be a name, such as `bob` or `node[2]`.");
    }
    const Selection selection = selectIn(name, reference);
    if (selection.entry->section == Section::Bodies) requireRead(selection);
    return selection;
  });
}

Point Scope::point(const Json& value) {
  const auto coordinates = [&](int body, const Json& pair) -> Point {
    requirePair(pair, "[x, y]");
    return {body, lower(pair.items[0]), lower(pair.items[1])};
  };
  const auto named = [&](const Json& name, bool bodyOnly) -> Point {
    if (name.text == "world") return {};
    const Selection selection = select(name);
    Entry& entry = *selection.entry;
    if (entry.section == Section::Beams) {
      throw PlacedError(name, ticked(entry.name) + R"( is a beam. A point of it is {"body": ")" + name.text +
                                  R"(", "along": 0.5}, with a share of its length.)");
    }
    if (entry.section != Section::Bodies && (bodyOnly || entry.section != Section::Points)) {
      throw PlacedError(name, ticked(entry.name) + (bodyOnly ? " is not a body." : " is neither a body nor a point."));
    }
    if (selection.whole) {
      throw PlacedError(name, ticked(entry.name) + " is a group. Name one member, by its indexes in brackets.");
    }
    return placedAt(name, [&] { return pointOf(entry, selection.first); });
  };
  if (value.is(Json::Kind::String)) return named(value, false);
  if (value.is(Json::Kind::Array)) return coordinates(-1, value);
  if (value.find("along") != nullptr) return pointOnBeam(value);
  const Json* body = value.find("body");
  const Json* at = value.find("at");
  if (body == nullptr && at == nullptr) {
    throw PlacedError(value, R"(A point is [x, y], a name, or {"body": "rod", "at": [x, y]}.)");
  }
  const Point origin = body != nullptr ? named(*body, true) : Point();
  return at != nullptr ? coordinates(origin.body, *at) : origin;
}

Point Scope::pointOnBeam(const Json& value) {
  const Json& along = *value.find("along");
  const Json* name = value.find("body");
  const Selection selection = name != nullptr ? select(*name) : Selection();
  if (name == nullptr || selection.entry->section != Section::Beams || value.find("at") != nullptr)
    throw PlacedError(
        along, R"(`along` makes a point of a beam, such as {"body": "blade", "along": 0.5}. A body's takes `at`.)");
  const Entry& entry = *selection.entry;
  if (entry.failed) throw KnownError();
  if (selection.whole)
    throw PlacedError(*name, ticked(entry.name) + " is a group. Name one member, by its indexes in brackets.");
  const Expr share = lower(along);
  requireOnly(share, 0, along);
  const double number = uses.decide(share);
  // A share that is worked out may pass an end by round-off.
  if (!(std::abs(number - 0.5) <= 0.5 + 4 * kEpsilon))
    throw PlacedError(along,
                      "`along` is a share of the beam's length, from 0 to 1, but it is " + shortNumber(number) + ".");
  return {-1, 0, 0, entry.first + selection.first, std::clamp(number, 0.0, 1.0)};
}

Point Scope::pointOf(Entry& entry, int member) {
  if (entry.section == Section::Bodies) return {entry.first + member, 0, 0};
  entry.statuses.resize(entry.members.size());
  entry.points.resize(entry.members.size());
  if (entry.statuses[member] != Entry::Status::Known) {
    Defining defining(*this, entry, member, entry.statuses[member]);
    defineFromFarEnd(entry, member);
    const Within within(*this, &entry, member);
    entry.points[member] = point(entry.value != nullptr ? *entry.value : *entry.json);
    defining.finish();
  }
  return entry.points[member];
}

/// Where each member is defined by its neighbour, the chain is worked out from where it ends, and so is never deep.
void Scope::defineFromFarEnd(Entry& entry, int member) {
  constexpr int kLongChain = 20;
  const auto inEntry = [&](const auto& link) { return link.first == &entry; };
  if (std::count_if(defining_.begin(), defining_.end(), inEntry) != kLongChain) return;
  const int direction = std::find_if(defining_.begin(), defining_.end(), inEntry)->second > member ? 1 : -1;
  for (int other = direction > 0 ? 0 : entry.members.size() - 1; other != member; other += direction) {
    if (entry.statuses[other] != Entry::Status::Unknown) continue;
    entry.section == Section::Points ? void(pointOf(entry, other)) : void(definitionOf(entry, other));
  }
}

Expr Scope::definitionOf(Entry& entry, int member) {
  if (entry.values.empty()) {
    entry.statuses.resize(entry.members.size());
    entry.values.resize(entry.members.size());
  }
  if (entry.statuses[member] == Entry::Status::Known) return adopt(entry.values[member]);
  Defining defining(*this, entry, member, entry.statuses[member]);
  defineFromFarEnd(entry, member);
  const Within within(*this, &entry, member);
  mayDraw_ = entry.section == Section::Params;
  const Json* formula = entry.section == Section::Variables ? entry.json->find("derivative") : entry.value;
  if (formula == nullptr && entry.section != Section::Variables) throw PlacedError(*entry.json, "`value` is missing.");
  const Expr value = formula != nullptr ? lower(*formula) : 0;
  if (formula != nullptr && value.readsOnlyParams()) requireOnly(uses.valueOf(value), 0, *formula);
  if (formula != nullptr) {
    const InputKinds allowed = entry.section == Section::Let ? ~0U : kOfState;
    requireOnly(value, entry.section == Section::Params ? 0 : allowed, *formula);
  }
  if (value.readsOnlyParams()) uses.require(value, -kLargest, kLargest);
  entry.values[member] = value;
  defining.finish();
  return value;
}

Expr Scope::readingOf(Reading::Kind kind, int first, int count) {
  const auto [place, isNew] =
      readingPlaces_.try_emplace({static_cast<int>(kind), first, count}, pendula::count(readings));
  if (isNew) readings.push_back({kind, first, count});
  return graph_.input(InputKind::Reading, place->second);
}

Expr Scope::rateOf(Expr f) {
  const InputKinds changing = inputs.empty() ? kOfAnything & ~bit(InputKind::Param) : kOfAnything;
  return derivativeAlong(f, changing, [&](InputKind kind, int index) -> Expr {
    if (kind == InputKind::Time) return setup_.options.holdsTime ? 0 : 1;
    if (kind == InputKind::Param) return changeOfParam(index, 1);
    if (kind == InputKind::Variable && !inputs.empty() && index <= inputs.back().variable + 2)
      return adopt(scenario_.model.variableRates[index]);
    if (kind == InputKind::Position) return graph_.input(InputKind::Rate, index);
    if (kind == InputKind::Rate) return graph_.input(InputKind::Acceleration, index);
    for (Entry& entry : entries_) {
      const bool owns =
          entry.section == Section::Variables && index >= entry.first && index < entry.first + entry.readCount;
      if (kind == InputKind::Variable && owns) return definitionOf(entry, index - entry.first);
    }
    throw InputError("Only formulas of the time, the positions and the rates have a rate that can be read.");
  });
}

}  // namespace pendula
