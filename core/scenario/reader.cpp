#include "scenario/reader.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formula/calculus.hpp"
#include "scenario/sections.hpp"

namespace pendula {
namespace {

constexpr int kFormat = 1;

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
  return section == Section::Bodies || section == Section::Joints || section == Section::Forces ||
         section == Section::Contacts || section == Section::Events;
}

}  // namespace

Reader::Reader(Scenario& scenario, const LoadOptions& options, Diagnostics& diagnostics)
    : context_{scenario, diagnostics, options}, scenario_(scenario), model_(scenario.model) {
  model_.variableRates.resize(2);
  context_.variables.resize(2);
  then([this] { parse(); });
}

std::int64_t Reader::work() const { return scenario_.scope.work + model_.graph->work; }

bool Reader::step() {
  if (tasks_.empty() || context_.diagnostics.errorCount() > limits::kMessages) return false;
  bool again = false;
  try {
    again = tasks_.front()();
  } catch (const InputError& error) {
    context_.diagnostics.report(error, nullptr);
  }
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
  checkDuplicateKeys(json, context_.diagnostics);
  ObjectReader root(context_, json);
  root.checkKeys({"params", "let", "points", "coordinates", "variables", "bodies", "joints", "forces", "constraints",
                  "contacts", "events", "gravity", "lagrangian", "run", "sweep"},
                 {"format", "title", "notes", "view", "draw", "plots", "$schema"});
  scenario_.title = root.text(root["title"]);
  for (const Json& section : json.items) {
    const bool named = std::find(kSectionNames.begin(), kSectionNames.end(), section.key) != kSectionNames.end();
    if (section.is(Json::Kind::Object) || (!named && section.key != "run" && section.key != "sweep")) continue;
    throw PlacedError(section,
                      ticked(section.key) + " must be an object, {\"name\": …}, not " + section.kindName() + ".");
  }
  declareEntries();
  plan();
}

void Reader::declareEntries() {
  for (int index = 0; index < count(kSectionNames); ++index) {
    const Json* section = scenario_.root->find(kSectionNames[index]);
    if (section == nullptr) continue;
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

/// The order is that of need: constants, then the state's layout, then what acts on it, then what only looks at it.
void Reader::plan() {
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

  then([this] { applyOverrides(context_); });
  then([this] { readSeed(context_); });
  thenEach(Section::Params, readParam);
  then([this] { readRun(context_); });
  then([this] { readSweep(context_); });

  thenEach(Section::Coordinates, readCoordinateStart, listed(model_.coordinateGroups, model_.mass));
  thenEach(Section::Variables, readVariableStart, listed(model_.variableGroups, model_.variableRates));
  thenEach(Section::Bodies, readBody, listed(model_.bodyGroups, model_.bodies));
  then([this] { layOutState(); });

  then([this] { readGravity(context_); });
  thenEach(Section::Forces, readSpring, at(scenario_.springs), isSpring);
  thenEach(Section::Joints, readJoint, constraining(scenario_.joints));
  thenEach(Section::Constraints, readConstraint, constraining(model_.constraints));
  thenEach(Section::Contacts, readContact, listed(model_.contactGroups, model_.contactRules));
  // An action may read any event's count, its own too, so all events get their places first.
  thenEach(
      Section::Events, [](Member& member) { member.model.events.emplace_back(); },
      listed(model_.eventGroups, model_.events));

  thenEach(Section::Let, readLet);
  thenEach(Section::Points, readPoint);
  thenEach(Section::Forces, readForce, at(scenario_.applied), [=](const Entry& entry) { return !isSpring(entry); });
  thenEach(Section::Coordinates, readCoordinateForce);
  thenEach(Section::Variables, readVariableRate);
  thenEach(Section::Events, readEvent);
  then([this] { finishModel(); });
}

void Reader::thenEach(Section section, ReadMember read, const std::function<void(Entry&)>& place,
                      const std::function<bool(const Entry&)>& wanted) {
  for (Entry& entry : scenario_.scope.entries()) {
    if (entry.section != section || (wanted && !wanted(entry))) continue;
    tasks_.emplace_back([this, &entry, read, place, next = -1]() mutable {
      try {
        if (entry.failed) return false;
        if (next < 0) {
          scenario_.scope.membersOf(entry);
          if (place) place(entry);
          next = 0;
        }
        return readMembers(entry, read, next, static_cast<bool>(place));
      } catch (const InputError& error) {
        context_.diagnostics.report(error, entry.json);
        entry.failed = true;
        return false;
      }
    });
  }
}

bool Reader::readMembers(Entry& entry, ReadMember read, int& next, bool counts) {
  constexpr std::int64_t kSlice = 20'000;
  constexpr int kWorkOfMember = 50;
  const std::int64_t until = work() + kSlice;
  for (; next < entry.members.size(); ++next) {
    if (work() > until) return true;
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
  model_.lagrangian = root.formula(root["lagrangian"], kOfState);
  model_.potential = sumOf(std::move(context_.potential));
  model_.elastic = sumOf(std::move(context_.elastic));
  std::sort(scenario_.params.begin(), scenario_.params.end(),
            [](const auto& a, const auto& b) { return a.offset < b.offset; });
  finishContacts(context_);
}

}  // namespace pendula
