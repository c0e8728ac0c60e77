#include "scenario/reader.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/refusals.hpp"
#include "scenario/sections.hpp"
#include "scenario/sum_expansion.hpp"
#include "scenario/work_estimate.hpp"

namespace pendula {
namespace {

constexpr int kFormat = 1;
// After an error, reading goes on only to find others. In time it samples the large groups, and then it ends.
constexpr std::int64_t kWorkAfterErrorUntilSampling = 5'000'000;
constexpr std::int64_t kWorkAfterErrorUntilEnd = 15'000'000;

void checkFormat(const Json& format) {
  const bool isNumeral = !format.text.empty() && format.text.find_first_not_of("0123456789") == std::string::npos;
  const double version = isNumeral ? std::strtod(format.text.c_str(), nullptr) : format.number;
  if (version == kFormat && !format.is(Json::Kind::Boolean)) return;
  if (version > kFormat) {
    throw PlacedError(format, "This scenario has format " + shortNumber(version) + ", and this Pendula reads format " +
                                  std::to_string(kFormat) + ". A newer Pendula is needed.");
  }
  throw PlacedError(format, "`format` must be 1.");
}

bool mustBeObject(Section section) {
  return section == Section::Bodies || section == Section::Beams || section == Section::Joints ||
         section == Section::Forces || section == Section::Contacts || section == Section::Events ||
         section == Section::Measures;
}

}  // namespace

Reader::Reader(Scenario& scenario, const LoadOptions& options, Diagnostics& diagnostics, Extent extent)
    : context_{scenario, diagnostics}, scenario_(scenario), model_(scenario.model), extent_(extent) {
  context_.setup.options = options;
  model_.variableRates.resize(2);
  context_.variables.resize(2);
  then([this] {
    if (!scenario_.root) parse();
    declareEntries();
    planSetup();
    if (extent_ == Extent::Whole) planModel();
  });
}

std::int64_t Reader::work() const { return scenario_.scope.totalWork(); }

bool Reader::step() {
  const int errors = context_.diagnostics.errorCount();
  if (tasks_.empty() || errors > limits::kMessages || workSinceFirstError() > kWorkAfterErrorUntilEnd) return false;
  bool again = false;
  try {
    again = tasks_.front()();
  } catch (const InputError& error) {
    context_.diagnostics.report(error, nullptr);
  }
  if (errors == 0) workAtFirstError_ = work();
  if (!again) tasks_.pop_front();
  return true;
}

void Reader::then(std::function<void()> action) {
  tasks_.emplace_back([action = std::move(action)] {
    action();
    return false;
  });
}

void Reader::parse() {
  scenario_.scope.work += 10 * static_cast<std::int64_t>(scenario_.text.size());
  scenario_.root = parseJson(scenario_.text);
  const Json& json = *scenario_.root;
  if (!json.is(Json::Kind::Object))
    throw PlacedError(json, "A scenario is an object in braces, not " + json.kindName() + ".");
  if (const Json* format = json.find("format")) checkFormat(*format);
  checkWholeText(json, context_.diagnostics);
  ObjectReader root(context_, json);
  root.checkKeys(
      {"params", "let", "points", "coordinates", "variables", "bodies", "beams", "joints", "forces", "constraints",
       "contacts", "events", "tables", "gravity", "lagrangian", "run", "sweep", "measures", "studies"},
      {"format", "title", "notes", "view", "draw", "plots", "$schema"});
  scenario_.title = root.text(root["title"]);
  for (const Json& section : json.items) {
    const bool named = std::find(kSectionNames.begin(), kSectionNames.end(), section.key) != kSectionNames.end();
    const bool isMap =
        named || section.key == "run" || section.key == "sweep" || section.key == "tables" || section.key == "studies";
    if (section.is(Json::Kind::Object) || !isMap) continue;
    root.error(&section, ticked(section.key) + " must be an object, {\"name\": …}, not " + section.kindName() + ".");
  }
}

void Reader::declareEntries() {
  for (int index = 0; index < count(kSectionNames); ++index) {
    const Json* section = scenario_.root->find(kSectionNames[index]);
    if (section == nullptr || !section->is(Json::Kind::Object)) continue;
    // By name, so that the order of the keys does not change a bit of the run.
    std::vector<const Json*> sorted;
    for (const Json& item : section->items) sorted.push_back(&item);
    std::stable_sort(sorted.begin(), sorted.end(), [](const Json* a, const Json* b) { return a->key < b->key; });
    for (const Json* json : sorted) {
      ObjectReader reader(context_, *json);
      reader.attempt(*json, [&] {
        Entry& entry = scenario_.scope.declare(static_cast<Section>(index), *json);
        if (const Json* type = json->find("type")) entry.type = type->text;
        entry.failed = mustBeObject(entry.section) && !json->is(Json::Kind::Object);
        if (entry.failed) throw InputError("This must be an object in braces, not " + json->kindName() + ".");
      });
    }
  }
}

void Reader::planSetup() {
  then([this] { applyOverrides(context_); });
  then([this] { readSeed(context_); });
  thenCountMembers();
  thenEstimateWork();
  thenEach(Section::Params, readParam);
  then([this] { readRun(context_); });
  then([this] { readSweep(context_); });
  then([this] { finishSetup(context_); });
}

/// The order is that of need: the state's layout, then what acts on it, then what only reads it.
void Reader::planModel() {
  const auto listed = [](std::vector<Group>& groups, const auto& list) {
    return [&groups, &list](Entry& entry) {
      entry.first = count(list);
      groups.push_back({entry.name, entry.members, entry.first});
    };
  };
  const auto at = [](const auto& list) { return [&list](Entry& entry) { entry.first = count(list); }; };
  const auto constraining = [this](const auto& list) {
    return [this, &list](Entry& entry) {
      entry.first = count(list);
      const std::vector<Group>& groups = model_.constraintGroups;
      const int owners = groups.empty() ? 0 : groups.back().first + groups.back().members.size();
      model_.constraintGroups.push_back({entry.name, entry.members, owners});
    };
  };
  const auto isSpring = [](const Entry& entry) { return entry.type == "spring"; };

  then([this] { readTables(context_); });
  then([this] { addInputs(context_); });
  thenEach(Section::Bodies, countShape, {}, [this](const Entry&) { return countsShapes_; });
  thenEach(Section::Coordinates, readCoordinateStart, listed(model_.coordinateGroups, model_.mass));
  thenEach(Section::Beams, readBeam, at(scenario_.beams));
  for (const Section section : {Section::Joints, Section::Forces})
    thenEach(section, noteLoadsOnBeams, {}, [this](const Entry&) { return !scenario_.beams.empty(); });
  thenEach(Section::Beams, addBeamCoordinates);
  thenEach(Section::Joints, addPathCoordinate, {},
           [](const Entry& entry) { return entry.type == "track" || entry.type == "roll"; });
  thenEach(Section::Variables, readVariableStart, listed(model_.variableGroups, model_.variableRates));
  thenEach(Section::Bodies, readBody, listed(model_.bodyGroups, model_.bodies));
  then([this] { layOutState(); });

  then([this] { readGravity(context_); });
  thenEach(Section::Beams, addBeamEnergies);
  thenEach(Section::Forces, readSpring, at(scenario_.springs), isSpring);
  thenEach(Section::Joints, readJoint, constraining(scenario_.joints));
  thenEach(Section::Constraints, readConstraint, constraining(model_.constraints));
  thenEach(Section::Contacts, readContact, listed(model_.contactGroups, model_.contactRules));
  // An action may read any event's count, its own too, so all events get their places first.
  thenEach(
      Section::Events, [](Member& member) { member.model.events.emplace_back(); },
      listed(model_.eventGroups, model_.events));

  // So do the measures, which a `let` may read.
  thenEach(
      Section::Measures, [](Member& member) { member.scenario.measures.emplace_back(); }, at(scenario_.measures));

  const auto expandLone = [this](Section section, const auto& formulaOf) {
    for (Entry& entry : scenario_.scope.entries()) {
      if (entry.section == section && entry.json->find("for") == nullptr) thenExpandSums(formulaOf(entry), &entry);
    }
  };
  expandLone(Section::Let, [](const Entry& entry) { return entry.value; });
  thenEach(Section::Let, readLet);
  expandLone(Section::Forces,
             [](const Entry& entry) { return entry.type == "potential" ? entry.json->find("energy") : nullptr; });
  thenEach(Section::Points, readPoint);
  thenEach(Section::Forces, readForce, at(scenario_.applied), [=](const Entry& entry) { return !isSpring(entry); });
  thenEach(Section::Coordinates, readCoordinateForce);
  thenEach(Section::Variables, readVariableRate);
  thenEach(Section::Events, readEvent);
  thenEach(Section::Measures, readMeasure);
  then([this] { readStudies(context_); });
  thenExpandSums(scenario_.root->find("lagrangian"), nullptr);
  then([this] { finishModel(); });
}

void Reader::thenEach(Section section, ReadMember read, const std::function<void(Entry&)>& place,
                      const std::function<bool(const Entry&)>& wanted) {
  for (Entry& entry : scenario_.scope.entries()) {
    if (entry.section != section) continue;
    tasks_.emplace_back([this, &entry, read, place, wanted, cursor = Cursor()]() mutable {
      try {
        if (entry.failed || (wanted && !wanted(entry))) return false;
        if (cursor.next < 0) {
          scenario_.scope.membersOf(entry);
          if (place) place(entry);
          cursor.next = 0;
        }
        return readMembers(entry, read, cursor, static_cast<bool>(place));
      } catch (const InputError& error) {
        context_.diagnostics.report(error, entry.json);
        entry.failed = true;
        return false;
      }
    });
  }
}

/// Counts every group before any is read, so that too many members are refused at once.
void Reader::thenCountMembers() {
  for (Entry& entry : scenario_.scope.entries()) {
    if (entry.failed || entry.json->find("for") == nullptr) continue;
    then([this, &entry] {
      try {
        scenario_.scope.membersOf(entry);
      } catch (const InputError& error) {
        context_.diagnostics.report(error, entry.json);
      }
    });
  }
  then([this] {
    if (scenario_.scope.hasTooManyMembers()) return giveUp();
    countsShapes_ = mayHaveTooManyShapes(scenario_.scope);
  });
}

void Reader::thenEstimateWork() {
  tasks_.emplace_back([this, estimate = WorkEstimate(scenario_.scope), next = 0]() mutable {
    std::deque<Entry>& entries = scenario_.scope.entries();
    Entry* entry = next < count(entries) ? &entries[next++] : nullptr;
    const Json* json = entry != nullptr ? entry->json : scenario_.root->find("lagrangian");
    try {
      if (entry != nullptr && !entry->failed) estimate.add(*entry);
      if (entry == nullptr && json != nullptr) estimate.addFormula(*json);
    } catch (const InputError& error) {
      context_.diagnostics.report(error, json);
      (entry != nullptr ? entry->failed : lagrangianFailed_) = true;
    }
    if (!estimate.isPastTotalLimit()) return entry != nullptr;
    context_.diagnostics.report(InputError(refusals::ofAllOperations()), json);
    giveUp();
    return false;
  });
}

void Reader::thenExpandSums(const Json* formula, Entry* owner) {
  if (formula == nullptr || formula->text.find("sum") == std::string::npos) return;
  tasks_.emplace_back([this, owner, expansion = SumExpansion(scenario_.scope, *formula)]() mutable {
    try {
      return !(owner != nullptr ? owner->failed : lagrangianFailed_) && expansion.step();
    } catch (const InputError&) {
      (owner != nullptr ? owner->failed : lagrangianFailed_) = true;
      throw;
    }
  });
}

/// Extrapolates from the members read so far. The first may have paid for shared definitions, and later ones may cost
/// less, so a group is refused only if it is heading for twice a limit.
void Reader::refuseIfBoundToExceed(const Entry& entry, const Cursor& cursor) const {
  constexpr int kFairSample = 3;
  constexpr std::int64_t kMostWork = limits::kWorkOfOperation * limits::kLoweredOperations;
  const double rest = cursor.next < kFairSample ? 0 : (entry.members.size() - cursor.next) / (cursor.next - 1.0);
  const auto spent = static_cast<double>(work() - cursor.work);
  const double added = model_.graph->size() - cursor.nodes;
  const auto refuse = [&](const std::string& what, std::int64_t limit) {
    throw InputError("Over all members of " + ticked(entry.name) + ", " + what + " pass the limit of " +
                     withCommas(limit) + " operations.");
  };
  if (work() > kMostWork || (spent > kMostWork / 100.0 && spent * rest > 2.0 * kMostWork))
    refuse("the formulas and shapes", limits::kLoweredOperations);
  if (added > limits::kGraphNodes / 10.0 && added * rest > 2.0 * limits::kGraphNodes)
    refuse("the formulas and their derivatives", limits::kGraphNodes);
}

bool Reader::readMembers(Entry& entry, ReadMember read, Cursor& cursor, bool counts) {
  constexpr std::int64_t kSlice = 20'000;
  constexpr int kWorkOfMember = 50;
  const std::int64_t until = work() + kSlice;
  for (int& next = cursor.next; next < entry.members.size(); ++next) {
    if (next == 1) cursor = {next, work(), model_.graph->size()};
    if (work() > until) {
      refuseIfBoundToExceed(entry, cursor);
      if (workSinceFirstError() > kWorkAfterErrorUntilSampling && context_.diagnostics.errorCount() > 0)
        entry.failed = true;
      return true;
    }
    scenario_.scope.work += kWorkOfMember;
    Member member(context_, entry, next);
    read(member);
    // The other members would most likely repeat the mistake.
    if (member.failed()) {
      const bool standsIn = entry.section >= Section::Coordinates && entry.section <= Section::Bodies;
      if (counts && standsIn) entry.readCount = next + 1;
      throw KnownError();
    }
    if (counts) entry.readCount = next + 1;
  }
  return false;
}

void Reader::layOutState() {
  for (std::vector<double>* part : {&context_.positions, &context_.rates, &context_.variables}) {
    model_.start.insert(model_.start.end(), part->begin(), part->end());
    *part = {};
  }
  scenario_.scope.stateIsLaidOut = true;
}

void Reader::finishModel() {
  ObjectReader root(context_, *scenario_.root);
  if (!lagrangianFailed_) model_.lagrangian = root.formula(root["lagrangian"], kOfState);
  model_.lagrangian += sumOf(std::move(context_.kinetic));
  model_.potential = sumOf(std::move(context_.potential));
  model_.elastic = sumOf(std::move(context_.elastic));
  model_.readings = scenario_.scope.readings;
  if (context_.diagnostics.errorCount() == 0) model_.measureLengthUnit();
  model_.forEachFormula([&](Expr& formula) {
    formula = scenario_.scope.held(formula);
    scenario_.formulasReadParams |= formula.reads(InputKind::Param);
  });
  finishContacts(context_);
  scenario_.loadingWork = work();
}

}  // namespace pendula
