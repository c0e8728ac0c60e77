#include "typeset/typeset.hpp"

#include "base/text.hpp"
#include "typeset/derivation.hpp"

namespace pendula {
namespace {

constexpr int kMostCoordinates = 30;
constexpr int kMostItems = 100;
constexpr std::int64_t kMostWork = 3'000'000;

struct Chapter {
  const char* title;
  tex::Lines (tex::Derivation::*lines)();
  const char* note;
};

const std::array<Chapter, 7> kChapters{{
    {"Lagrangian", &tex::Derivation::lagrangian, ""},
    {"Constraints", &tex::Derivation::constraints, "Each f is held at 0 by its multiplier λ."},
    {"Equations of motion", &tex::Derivation::motion, ""},
    {"Gaps", &tex::Derivation::gaps, "A gap g has the normal force N; R is the friction against the sliding speed u."},
    {"Impact equations", &tex::Derivation::impacts,
     "Δ is the jump over an impact. P, S and Λ are the impulses of N, R and λ; P is 0 where the gap is open."},
    {"Events", &tex::Derivation::events, "Each acts where its formula crosses 0, if its condition holds."},
    {"Values", &tex::Derivation::values, ""},
}};

bool isSmall(const Scenario& scenario) {
  const Model& model = scenario.model;
  const int items = std::max({count(model.bodies), count(model.variableRates), count(model.constraints),
                              count(model.contactRules), count(model.events)});
  return model.coordinateCount() <= kMostCoordinates && items <= kMostItems && model.batches.empty() &&
         scenario.loadingWork < kMostWork;
}

std::string noteOf(const Chapter& chapter, const Model& model, const tex::Lines& lines) {
  std::string note = chapter.note;
  const auto mentions = [&](const char* text) {
    return std::any_of(lines.begin(), lines.end(),
                       [&](const auto& line) { return line.find(text) != std::string::npos; });
  };
  if (&chapter == kChapters.data() && !model.bodies.empty())
    note = "A body's x and y are those of its centre of mass, and θ is its angle.";
  if (mentions("\\mathbf{p}")) {
    note +=
        " p₁ and p₂ are the nearest points of two outlines, with the normal n and the tangent t there. Their forces "
        "add up to the terms C of the equations of motion.";
  }
  return note;
}

}  // namespace

std::vector<TypesetPart> typeset(const Instance& instance) {
  const Scenario& scenario = *instance.scenario;
  const int size = scenario.model.coordinateCount();
  if (size == 0 && scenario.model.variableGroups.empty()) return {};
  if (!isSmall(scenario)) {
    return {{"Equations of motion",
             {},
             "This model is too large to write out" +
                 (size > kMostCoordinates ? ": it has " + withCommas(size) + " coordinates, and up to " +
                                                withCommas(kMostCoordinates) + " are written."
                                          : ".")}};
  }
  tex::Derivation derivation(instance);
  std::vector<TypesetPart> parts;
  for (const Chapter& chapter : kChapters) {
    try {
      derivation.writer.renew();
      const tex::Lines lines = (derivation.*chapter.lines)();
      if (!lines.empty()) parts.push_back({chapter.title, lines, noteOf(chapter, scenario.model, lines)});
    } catch (const std::runtime_error&) {
      parts.push_back({chapter.title, {}, "This part is too large to write out."});
    }
  }
  return parts;
}

}  // namespace pendula
