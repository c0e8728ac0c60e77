#include "contact/rigid/mode_scan.hpp"

namespace pendula {
namespace {

/// More pieces than this end the step, so that no scan takes long.
constexpr int kMostForcingPieces = 100;
/// The length of time to sample first, before anything is known of the forces.
constexpr double kFirstPiece = 1e-2;

/// The largest parts of the model's formulas that depend on the time or on variables, and not on the motion.
/// Taken alone, they show even where a coordinate that multiplies them is 0.
std::vector<Expr> forcingTermsOf(const Model& model) {
  std::vector<Expr> formulas{model.lagrangian, model.potential, model.elastic};
  for (const Load& load : model.loads) formulas.insert(formulas.end(), {load.size, load.along});
  for (const Constraint& row : model.constraints) formulas.push_back(row.value);
  for (const Gap& gap : model.gaps) formulas.insert(formulas.end(), {gap.gap, gap.slip});
  for (const Drive& drive : model.drives) formulas.insert(formulas.end(), drive.pose.begin(), drive.pose.end());
  const InputKinds clocks = bit(InputKind::Time) | bit(InputKind::Variable);
  std::erase_if(formulas, [&](Expr formula) { return (formula.inputKinds() & clocks) == 0; });
  if (formulas.empty()) return {};

  std::vector<Expr> terms;
  const auto take = [&](Expr part) {
    if (part.inputKinds() != 0 && (part.inputKinds() & ~clocks) == 0) terms.push_back(part);
  };
  Graph& graph = *formulas[0].graph();
  for (const int node : graph.reach(formulas, clocks)) {
    if ((graph[node].inputKinds & ~clocks) == 0) continue;
    for (int k = 0; k < operandCount(graph[node].op); ++k) take(graph.exprOf(graph[node].operand(k)));
  }
  // The whole formulas come too, for a pulse that travels, such as exp(−(x − t)²).
  terms.insert(terms.end(), formulas.begin(), formulas.end());
  return terms;
}

}  // namespace

ModeScan::ModeScan(RigidContext& context, PersistentForces& forces) : context_(context), forces_(forces) {
  const std::vector<Expr> terms = forcingTermsOf(context.model);
  if (!terms.empty()) forcing_ = std::make_unique<FormulaSeries>(context.model, terms, context.meter);
}

std::optional<double> ModeScan::search(const State& state, const DenseOutput& path, double until) {
  y_.resize(state.y.size());
  const auto conditions = [&](double elapsed, std::vector<EventValue>& values) {
    ++report_.samples;
    path.evaluate(elapsed, y_);
    context_.accelerateFreely(state, state.time + elapsed, y_);
    if (!forces_.apply(state, state.time + elapsed, y_)) return false;
    forces_.appendConditions(values);
    return true;
  };
  const double known = state.rigid.smoothLength;
  SampledRootFinder::Limits limits{known > 0 ? known : kFirstPiece, std::min(known, kFirstPiece)};
  std::optional<SampledRootFinder::Outcome> outcome;
  double from = 0;
  double blind = 0;
  for (int piece = 0; from < until && !outcome; ++piece) {
    if (piece == kMostForcingPieces) return from;
    double length = forcing_ ? forcing_->expand(path, from, until - from) : until;
    // Where a series does not exist, as when a term overflows, the pieces grow regardless.
    const double scale = std::max(1.0, state.time + from);
    const bool isBlind = forcing_ && ((*forcing_)[0].size() == 2 || length < 1e-9 * scale);
    blind = isBlind ? std::clamp(4 * blind, 1e-12 * scale, 1e-3 * scale) : 0;
    length = std::max(length, blind);
    const double to = length >= until - from ? until : std::max(from + length, std::nextafter(from, until));
    if (to < until || piece > 0) limits.smooth = 0;
    outcome = rootFinder_.search(std::cref(conditions), from, to, limits, piece > 0);
    from = to;
  }
  // Near a change of mode the pieces are short only because the margins are.
  report_.smoothLength = std::min(limits.piece, 100 * (state.time + until));
  if (outcome && outcome->fallen >= 0) report_.smoothLength = std::max(report_.smoothLength, known / 2);
  return outcome ? std::optional(outcome->time) : std::nullopt;
}

}  // namespace pendula
