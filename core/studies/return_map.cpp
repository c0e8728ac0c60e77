#include "studies/return_map.hpp"

#include <algorithm>

namespace pendula {

ReturnMap::ReturnMap(StudyContext& context, SharedRun run)
    : constraints(*run, context.journal.work),
      context_(context),
      run_(std::move(run)),
      period_(valueIn(run_->instance(), context.specOf(*run_).period)) {}

void ReturnMap::restart(const Numbers& y, const OrbitCut& cut, double measuresFrom) {
  context_.journal.perform([&] {
    if (count(y) != run_->model().stateSize()) throw RunError("The number of coordinates changes with the param.");
    State start = cut.tallies;
    start.time = startTime(cut);
    start.y = y;
    for (const Account account : {Account::Work, Account::Dissipated}) start.y[run_->model().ledgerIndex(account)] = 0;
    run_->restartFrom(start, measuresFrom);
    jolts_.clear();
    context_.journal.work += 2000;
  });
}

Numbers ReturnMap::stateAt(double time) {
  context_.advance(*run_, time);
  return context_.journal.once([&] {
    if (run_->endedAt()) throw RunError("An event with `stop` ends the run, so the motion cannot repeat.");
    for (const Occurrence& passed : run_->takeOccurrences()) jolts_.push_back(passed.time);
    return run_->sample().y;
  });
}

double ReturnMap::nextFiring(double after, double latest) {
  Journal& journal = context_.journal;
  const StudySpec::Section& section = *context_.specOf(*run_).section;
  return journal.once([&] {
    constexpr int kMostSteps = 200'000;
    const std::int64_t firstStep = journal.once([&] { return run_->meter().steps; });
    double& found = journal.once([] { return kNaN; });
    journal.repeat([&] {
      const std::int64_t before = run_->meter().work;
      const Progress progress = run_->advance(latest, 0);
      journal.work += run_->meter().work - before;
      for (const Occurrence& passed : run_->takeOccurrences()) {
        if (passed.time > found) break;
        jolts_.push_back(passed.time);
        if (passed.isContact == section.isContact && passed.item >= section.first &&
            passed.item < section.first + section.count && passed.time > after)
          found = passed.time;
      }
      if (!std::isnan(found)) return false;
      if (progress == Progress::Failed) throw RunError(run_->failure());
      if (progress == Progress::Paused && run_->meter().steps - firstStep < kMostSteps) return true;
      throw RunError(
          ticked(section.name) + " does not fire" + (after > 0 ? " again" : "") +
          ": the motion dies out or goes elsewhere. Change the start or `settle`, or take another `section`.");
    });
    context_.advance(*run_, found);
    return found;
  });
}

Turn ReturnMap::turn(const Numbers& y, double period, const OrbitCut& cut) {
  return context_.journal.once([&] {
    restart(y, cut);
    const double start = startTime(cut);
    Turn result{{}, period_, (cut.periods + (cut.phase > 0 ? 1 : 0)) * period_};
    if (period_ == 0) {
      result.firing = nextFiring(start, 20 * period);
      result.period = result.firing + cut.phase * period;
    }
    result.y = stateAt(start + result.period);
    for (const double time : jolts_) {
      const double phase = (time - result.firing) / result.period;
      result.jolts.push_back(phase - std::floor(phase));
    }
    return result;
  });
}

}  // namespace pendula
