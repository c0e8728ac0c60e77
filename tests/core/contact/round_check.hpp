#pragma once

// What must hold in any GeneratedScene, whatever its motion is.

#include <array>

#include "contact/generated_scene.hpp"
#include "support/loading.hpp"

namespace pendula::testing {

enum class Verdict {
  Right,
  Refused,  ///< its bodies start deep in each other, so it is no scene
  Warned,
  Stopped,
  Stalled,
  Wrong,  ///< and nothing said so
};

struct RoundResult {
  Verdict verdict = Verdict::Right;
  std::string reason;
  /// By sample: the velocities and spins, as they would be without the Placement.
  std::vector<std::vector<double>> rates;
};

inline constexpr int kRoundSamples = 64;

/// What the samples so far have shown.
struct RoundPast {
  double dissipated = 0;
  std::array<bool, 3> wentRound{};  ///< by body: it has been beside the floor, and so may swing under it
};

/// Why the present state cannot be right, or "".
inline std::string faultOf(Simulation& run, const GeneratedScene& scene, bool soft, Placement placement,
                           RoundPast& past) {
  const auto exceeds = [&](const std::string& formula, double most) { return !(run.read(formula) <= most); };
  const auto told = [&](const std::string& formula) { return formula + " is " + shortNumber(run.read(formula)); };
  // The scenes hold up to a few hundred joules.
  const double energyTolerance = soft ? 1e-4 : 1e-6;
  if (exceeds("abs(energy.error)", energyTolerance)) return told("energy.error");
  if (exceeds("-energy.dissipated", energyTolerance - past.dissipated)) return "energy is gained";
  if (exceeds("-hit.gap", soft ? scene.softDepth : 1e-8)) return told("hit.gap");
  past.dissipated = run.read("energy.dissipated");
  for (int body = 0; body < scene.bodies; ++body) {
    const std::string name = "b" + std::to_string(body);
    const Vec2 position = Vec2{run.read(name + ".x"), run.read(name + ".y")} - placement.shift;
    if (std::abs(position.x) >= scene.floorHalfWidth && position.y < 0) past.wentRound[body] = true;
    if (!past.wentRound[body] && position.y < -2.1) return name + " is below the floor";
  }
  return "";
}

inline RoundResult runGenerated(const GeneratedScene& scene, bool soft, Placement placement = {}) {
  constexpr std::int64_t kWorkPerSample = 300'000'000;
  Loader loader(scene.text);
  loader.resume();
  const std::unique_ptr<Simulation> run = loader.take();
  if (!run) return {Verdict::Refused, errorsOf(loader)};
  if (run->read("hit.gap") < -1e-8) return {Verdict::Refused, "it starts with an overlap"};
  // Soft contact takes any start, even that of a wall which runs through the vertices of another body.
  if (soft) {
    Loader rigid(scene.textWithRigidContact());
    rigid.resume();
    if (!rigid.take()) return {Verdict::Refused, errorsOf(rigid)};
  }
  run->takeWarnings();
  RoundResult result;
  RoundPast past;
  for (int sample = 0; sample <= kRoundSamples; ++sample) {
    // Off the round times, at which impacts would make a sample's value depend on round-off.
    const double time = scene.duration * (sample + 0.0123) / kRoundSamples;
    const auto end = [&](Verdict verdict, const std::string& reason) {
      return RoundResult{verdict, "by t = " + shortNumber(time) + ": " + reason, result.rates};
    };
    const Progress progress = run->advance(time, kWorkPerSample);
    if (progress == Progress::Failed) return end(Verdict::Stopped, run->failure());
    if (const std::vector<Message> warnings = run->takeWarnings(); !warnings.empty())
      return end(Verdict::Warned, warnings[0].text);
    if (progress == Progress::Paused) return end(Verdict::Stalled, "it is at " + shortNumber(run->time(), 12));
    if (const std::string fault = faultOf(*run, scene, soft, placement, past); !fault.empty())
      return end(Verdict::Wrong, fault);
    std::vector<double>& rates = result.rates.emplace_back();
    for (int body = 0; body < scene.bodies; ++body) {
      const std::string name = "b" + std::to_string(body);
      rates.insert(rates.end(), {placement.mirror * run->read(name + ".vx"), run->read(name + ".vy"),
                                 placement.mirror * run->read(name + ".spin")});
    }
  }
  return result;
}

/// The first sample at which two runs part at a stroke, or −1. Chaos and unstable balances part them too, but they
/// multiply round-off step by step; a tie that round-off has decided does it at once.
inline int firstSuddenDifference(const RoundResult& a, const RoundResult& b) {
  for (int sample = 0; sample < std::min(count(a.rates), count(b.rates)); ++sample) {
    double difference = 0;
    for (int k = 0; k < count(a.rates[sample]); ++k)
      difference = std::max(difference, std::abs(a.rates[sample][k] - b.rates[sample][k]));
    if (difference > 1e-2) return sample;
    if (difference > 1e-9) break;
  }
  return -1;
}

}  // namespace pendula::testing
