#include "contact/rigid/impacts.hpp"

#include "base/failure.hpp"
#include "contact/rigid/separating_axes.hpp"

namespace pendula {
namespace {

/// Rounds that go on for longer than this count as endless. Two contacts may take 10,000, as when a heavy block
/// drives a light one against a wall; larger islands cost more and get fewer, but enough to cross them a few times.
int mostRounds(int contacts) { return 100 + 4 * contacts + 40000 / (contacts * contacts); }

/// Energies that differ by this fraction are equal to round-off.
constexpr double kEnergyRoundOff = 1e-14;

bool isClosing(double speed, const ContactKinematics& kinematics) { return speed < -kinematics.speedTolerance[0] / 16; }

}  // namespace

void Impacts::begin() {
  records_.assign(set_.size(), {});
  rounds_ = 0;
}

void Impacts::note(int contact, double impulse) {
  records_[contact].impulse += impulse;
  records_[contact].struck = true;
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
  if (any) islands_.applyImpulses(state, true);
  return any;
}

void Impacts::estimateClosingAccelerations(Island& island) {
  islands_.loadAccelerations(island);
  island.solution.reset(island.size());
  for (int i = 0; i < island.size(); ++i) island.solution.modes[i] = set_.contacts[island.members[i]].mode;
  island.solver.system.factor(island.problem, island.solution);
  island.solver.system.solve(island.problem, island.solution);
  closingAcceleration_.resize(island.size());
  for (int i = 0; i < island.size(); ++i) {
    // A body that rattles in a tight place is thrown back by the opposite contact, whichever way the forces
    // press.
    const double least = context_.isChattering() ? island.problem.scale : 0;
    const double rate = std::clamp(island.solution.rate[normalRow(i)], -1e3 * island.problem.scale, -least);
    // The upper limit is for the persistent forces near a jam, which are no guide.
    closingAcceleration_[i] = std::fmax(0.0, -rate / island.weights[normalRow(i)]);
  }
}

void Impacts::resolveIsland(const State& state, Island& island, bool bouncing) {
  estimateClosingAccelerations(island);
  islands_.loadSpeeds(island, speeds_);
  for (int round = 0, last = 0; last < 4; ++round) {
    if (round > 0) chooseSeparatingAxes(context_, set_, island, speeds_);
    // Once contacts are hit again, a rebound at one is undone by the force that presses on any other.
    if (round == island.size() + 1) {
      std::fill(closingAcceleration_.begin(), closingAcceleration_.end(),
                *std::max_element(closingAcceleration_.begin(), closingAcceleration_.end()));
    }
    const Round kind = planRound(state, island, round, bouncing);
    if (kind == Round::None) break;
    if (kind == Round::Last) ++last;
    ++rounds_;
    const bool isExact = solveRound(island);
    for (int j = 0; j < island.rows(); ++j) {
      island.push[j] += island.solution.force[j];
      speeds_[j] = island.solution.rate[j] + (j % 2 == 0 ? rebounds_[j / 2] : 0);
    }
    // What is still closing is so in a dependent row, which no further round could change.
    if (!isExact || maxAbs(island.solution.force) == 0) break;
  }
  for (int i = 0; i < island.size(); ++i) {
    records_[island.members[i]].impulse += island.weights[normalRow(i)] * island.push[normalRow(i)];
  }
}

/// Chooses who takes part, and how fast each is to leave.
Impacts::Round Impacts::planRound(const State& state, Island& island, int round, bool bouncing) {
  FrictionProblem& problem = island.problem;
  rebounds_.assign(island.size(), 0);
  // Euler's method gains speed in flight, so a rebound that lasts only a few of its steps would never end.
  const double briefest = state.method == Method::Euler ? 4 * context_.model.settings.step : 0;
  bool closes = false;
  bool brisk = false;
  for (int i = 0; i < island.size(); ++i) {
    const Contact& contact = set_.contacts[island.members[i]];
    const ContactKinematics& kinematics = set_[island.members[i]];
    const double speed = speeds_[normalRow(i)] / island.weights[normalRow(i)];
    if (!contact.binds || !isClosing(speed, kinematics)) continue;
    closes = true;
    if (-speed <= kinematics.speedTolerance[0] ||
        square(speed) <= 4 * closingAcceleration_[i] * kinematics.margins.slack)
      continue;
    brisk = true;

    if (-speed > kGrazingAngle * kinematics.speedScale[0]) records_[island.members[i]].struck = true;
    const double rebound = bouncing ? -speed * context_.model.contactRules[contact.rule].restitution : 0;
    // A body that rattles in a tight place rises no further than it did since the last blow.
    const bool rattles =
        context_.isChattering() && rebound * (state.time - state.rigid.settledAt) < kinematics.margins.height;
    if (square(rebound) >= 2 * closingAcceleration_[i] * kinematics.margins.height &&
        rebound >= briefest * closingAcceleration_[i] && !rattles) {
      rebounds_[i] = rebound * island.weights[normalRow(i)];
    }
  }
  if (!closes) return Round::None;

  // The last round takes every contact and lets none rebound, so that none is left closing.
  const bool last = !brisk || round >= mostRounds(island.size());
  if (last) std::fill(rebounds_.begin(), rebounds_.end(), 0);
  for (int i = 0; i < island.size(); ++i) {
    const Contact& contact = set_.contacts[island.members[i]];
    const ContactKinematics& kinematics = set_[island.members[i]];
    const bool takesPart =
        contact.binds &&
        (last || contact.isPersistent() || isClosing(speeds_[normalRow(i)] / island.weights[normalRow(i)], kinematics));
    problem.contacts[i].closed = kinematics.friction > 0 ? Mode::Sticks : Mode::Forward;
    if (!takesPart) problem.contacts[i].closed = Mode::Open;
    for (const int j : {normalRow(i), slidingRow(i)})
      problem.slack[j] = island.weights[j] * kinematics.speedTolerance[j % 2] / 32;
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
  return std::abs(loss) <= kEnergyRoundOff * terms ? 0 : loss;
}

/// Where the round would gain energy, or has no solution, its restitutions are lowered until it does not.
bool Impacts::solveRound(Island& island) {
  double high = 1;
  double lossHigh = lossAt(island, high, false);
  if (lossHigh >= 0) return true;
  double low = 0;
  double lossLow = lossAt(island, low, false);
  const bool isExact = lossLow > -kInfinity;
  if (!isExact) {
    // Rows that count as dependent may still differ, and disagree about the bodies' speeds by as much.
    double fastest = 0;
    for (int j = 0; j < island.rows(); ++j)
      fastest = std::max(fastest, island.weights[j] * set_[island.members[j / 2]].speedScale[j % 2]);
    for (double& slack : island.problem.slack) slack += 2 * kDependentAngle * fastest;
    lossLow = lossAt(island, low, false);
  }
  if (lossLow == -kInfinity) {
    const auto hardest = std::min_element(speeds_.begin(), speeds_.end()) - speeds_.begin();
    throw context_.jamOf(set_.contacts[island.members[hardest / 2]]);
  }
  best_ = island.solution;
  const double enough = kEnergyRoundOff * lossLow;
  for (int step = 0, kept = 0; step < 60 && isExact && lossLow > enough && high - low > kEnergyRoundOff; ++step) {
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
  return isExact;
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
      struck = struck || records_[to].struck;
      hit.impulse += records_[to].impulse;
      moment += records_[to].impulse * contact.point.closest.first;
    }
    if (!struck) continue;
    hit.point = hit.impulse > 0 ? moment / hit.impulse : lead.point.closest.first;
    Tally& tally = state.contactTallies[lead.rule];
    tally = {tally.count + 1, state.time, hit.impulse};
    context_.news.hits.push_back(hit);
    ++impacts;
  }
  return impacts;
}

}  // namespace pendula
