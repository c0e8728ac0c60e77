#include "contact/rigid/impacts.hpp"

#include "base/failure.hpp"
#include "contact/rigid/meetings.hpp"

namespace pendula {
namespace {

/// Rounds that go on for longer than this count as endless. Two contacts may take 10,000, as when a heavy block
/// drives a light one against a wall; larger islands cost more and get fewer, but enough to cross them a few times.
int mostRounds(int contacts) { return 100 + 4 * contacts + 40000 / (contacts * contacts); }

bool isClosing(double speed, const Measured& measured) { return speed < -measured.still[0] / 16; }

}  // namespace

void Impacts::begin() { blows_.assign(set_.size(), {}); }

void Impacts::note(int contact, double impulse) {
  blows_[contact].impulse += impulse;
  blows_[contact].struck = true;
}

bool Impacts::resolve(State& state, bool bouncing) {
  bool any = false;
  for (Island& island : islands_.all()) {
    std::fill(island.push.begin(), island.push.end(), 0);
    const auto closes = [&](int i) { return set_.contacts[i].binds && isClosing(set_[i].speed[0], set_[i]); };
    if (std::none_of(island.members.begin(), island.members.end(), closes)) continue;
    resolveIsland(state, island, bouncing);
    any = true;
  }
  if (any) islands_.kick(state, true);
  return any;
}

void Impacts::estimatePressing(Island& island) {
  islands_.loadAccelerations(island);
  island.solution.reset(island.size());
  for (int i = 0; i < island.size(); ++i) island.solution.modes[i] = set_.contacts[island.members[i]].mode;
  island.solver.system.factor(island.problem, island.solution, true);
  island.solver.system.solve(island.problem, island.solution);
  pressing_.resize(island.size());
  for (int i = 0; i < island.size(); ++i) {
    // A body that rattles in a tight spot is thrown back by the opposite contact, whichever way the forces press.
    const double least = stage_.isChattering() ? island.problem.scale : 0;
    const double rate = std::clamp(island.solution.rate[normalRow(i)], -1e3 * island.problem.scale, -least);
    // The upper limit is for the lasting forces near a jam, which are no guide.
    pressing_[i] = std::fmax(0.0, -rate / island.weights[normalRow(i)]);
  }
}

void Impacts::resolveIsland(const State& state, Island& island, bool bouncing) {
  estimatePressing(island);
  islands_.loadSpeeds(island, speeds_);
  for (int round = 0, last = 0; last < 4; ++round) {
    if (round > 0) chooseWays(stage_, set_, island, speeds_);
    // Once contacts are hit again, a rebound at one is undone by the force that presses on any other.
    if (round == island.size() + 1) {
      std::fill(pressing_.begin(), pressing_.end(), *std::max_element(pressing_.begin(), pressing_.end()));
    }
    const Round kind = planRound(state, island, round, bouncing);
    if (kind == Round::None) break;
    if (kind == Round::Last) ++last;
    solveRound(island);
    for (int j = 0; j < island.rows(); ++j) {
      island.push[j] += island.solution.force[j];
      speeds_[j] = island.solution.rate[j] + (j % 2 == 0 ? rebounds_[j / 2] : 0);
    }
  }
  for (int i = 0; i < island.size(); ++i) {
    blows_[island.members[i]].impulse += island.weights[normalRow(i)] * island.push[normalRow(i)];
  }
}

/// Chooses who takes part, and how fast each is to leave.
Impacts::Round Impacts::planRound(const State& state, Island& island, int round, bool bouncing) {
  FrictionProblem& problem = island.problem;
  rebounds_.assign(island.size(), 0);
  // Euler's method gains speed in flight, so a rebound that lasts only a few of its steps would never end.
  const double briefest = state.method == Method::Euler ? 4 * stage_.model.settings.step : 0;
  bool closes = false;
  bool brisk = false;
  for (int i = 0; i < island.size(); ++i) {
    const Contact& contact = set_.contacts[island.members[i]];
    const Measured& measured = set_[island.members[i]];
    const double speed = speeds_[normalRow(i)] / island.weights[normalRow(i)];
    if (!contact.binds || !isClosing(speed, measured)) continue;
    closes = true;
    if (-speed <= measured.still[0] || square(speed) <= 4 * pressing_[i] * measured.margins.slack) continue;
    brisk = true;
    // Where one feature takes over from another, their normals differ by the margins.
    if (-speed > 1e-9 * measured.pace[0]) blows_[island.members[i]].struck = true;
    const double rebound = bouncing ? -speed * stage_.model.contactRules[contact.rule].restitution : 0;
    if (square(rebound) >= 2 * pressing_[i] * measured.margins.height && rebound >= briefest * pressing_[i]) {
      rebounds_[i] = rebound * island.weights[normalRow(i)];
    }
  }
  if (!closes) return Round::None;

  // The last round takes every contact and lets none rebound, so that none is left closing.
  const bool last = !brisk || round >= mostRounds(island.size());
  if (last) std::fill(rebounds_.begin(), rebounds_.end(), 0);
  for (int i = 0; i < island.size(); ++i) {
    const Contact& contact = set_.contacts[island.members[i]];
    const Measured& measured = set_[island.members[i]];
    const bool takesPart = contact.binds && (last || contact.lasts() ||
                                             isClosing(speeds_[normalRow(i)] / island.weights[normalRow(i)], measured));
    problem.contacts[i].closed = measured.friction > 0 ? Mode::Sticks : Mode::Forward;
    if (!takesPart) problem.contacts[i].closed = Mode::Open;
    for (const int j : {normalRow(i), slidingRow(i)}) problem.slack[j] = island.weights[j] * measured.still[j % 2] / 32;
  }
  return last ? Round::Last : Round::Bouncing;
}

double Impacts::lossAt(Island& island, double share, bool warm) {
  FrictionProblem& problem = island.problem;
  problem.free = speeds_;
  for (int i = 0; i < island.size(); ++i) problem.free[normalRow(i)] -= share * rebounds_[i];
  problem.scale = 0;
  for (int i = 0; i < island.size(); ++i) {
    if (problem.contacts[i].closed != Mode::Open) problem.scale = std::max(problem.scale, -problem.free[normalRow(i)]);
  }
  if (!island.solver.solveImpact(problem, island.solution, warm)) return -kInfinity;
  double loss = 0;
  double terms = 0;
  for (int j = 0; j < island.rows(); ++j) {
    const double after = island.solution.rate[j] + (j % 2 == 0 ? share * rebounds_[j / 2] : 0);
    loss -= island.solution.force[j] * (speeds_[j] + after) / 2;
    terms += std::abs(island.solution.force[j] * speeds_[j]);
  }
  return std::abs(loss) <= 1e-14 * terms ? 0 : loss;
}

/// Where the round would gain energy, or has no solution, its restitutions are lowered until it does not.
void Impacts::solveRound(Island& island) {
  double high = 1;
  double lossHigh = lossAt(island, high, false);
  if (lossHigh >= 0) return;
  double low = 0;
  double lossLow = lossAt(island, low, false);
  // Contacts that count as redundant may differ in direction by 1e-6, and so disagree about the bodies' speeds.
  for (int widening = 0; widening < 4 && lossLow == -kInfinity; ++widening) {
    for (double& slack : island.problem.slack) slack *= 60;
    lossLow = lossAt(island, low, false);
  }
  if (lossLow == -kInfinity) {
    const auto hardest = std::min_element(speeds_.begin(), speeds_.end()) - speeds_.begin();
    throw RunError(stage_.nameOf(set_.contacts[island.members[hardest / 2]]) +
                   " cannot be kept apart: there is no room to give way.");
  }
  best_ = island.solution;
  const double enough = 1e-14 * lossLow;
  for (int step = 0, kept = 0; step < 60 && lossLow > enough && high - low > 1e-14; ++step) {
    // A body that is wedged in has no solution for any rebound.
    if (lossHigh == -kInfinity && high - low < 0.1) break;
    double share = low + (high - low) * lossLow / (lossLow - lossHigh);
    if (!(share > low && share < high)) share = (low + high) / 2;
    const double loss = lossAt(island, share, true);
    if (loss >= 0) {
      low = share;
      lossLow = loss;
      best_ = island.solution;
      if (kept > 0) lossHigh /= 2;
      kept = 1;
    } else {
      high = share;
      lossHigh = loss;
      if (kept < 0) lossLow /= 2;
      kept = -1;
    }
  }
  island.solution = best_;
  for (double& rebound : rebounds_) rebound *= low;
}

int Impacts::tally(State& state) {
  int impacts = 0;
  for (int from = 0, to = 0; from < set_.size(); from = to) {
    const Contact& lead = set_.contacts[from];
    Hit hit{lead.rule};
    Vec2 moment;
    bool struck = false;
    for (; to < set_.size(); ++to) {
      const Contact& contact = set_.contacts[to];
      if (contact.gap != lead.gap || contact.first != lead.first || contact.second != lead.second) break;
      struck = struck || blows_[to].struck;
      hit.impulse += blows_[to].impulse;
      moment += blows_[to].impulse * contact.site.touch.first;
    }
    if (!struck) continue;
    hit.point = hit.impulse > 0 ? moment / hit.impulse : lead.site.touch.first;
    Tally& tally = state.contactTallies[lead.rule];
    tally = {tally.count + 1, state.time, hit.impulse};
    stage_.context.news.hits.push_back(hit);
    ++impacts;
  }
  return impacts;
}

}  // namespace pendula
