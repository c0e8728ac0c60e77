#include "studies/least_squares.hpp"

#include <algorithm>

namespace pendula {

VariedParams::VariedParams(const StudyContext& context) : names(context.spec.vary) {
  for (const std::string& name : names) {
    const ParamView& param = paramViewOf(context.base, name);
    low.push_back(param.min.value_or(-kInfinity));
    high.push_back(param.max.value_or(kInfinity));
    start.push_back(std::clamp(param.value, low.back(), high.back()));
    const double range = high.back() - low.back();
    usual.push_back(start.back() != 0 ? std::abs(start.back()) : range > 0 && range < kInfinity ? range / 10 : 1);
  }
}

ParamValues VariedParams::named(const Numbers& values) const {
  ParamValues params;
  for (int i = 0; i < count(names); ++i) params.emplace_back(names[i], values[i]);
  return params;
}

Numbers VariedParams::clamped(Numbers values) const {
  for (int i = 0; i < count(names); ++i) values[i] = std::clamp(values[i], low[i], high[i]);
  return values;
}

Numbers VariedParams::scalesAt(const Numbers& values) const {
  Numbers scales = usual;
  for (int i = 0; i < count(names); ++i) scales[i] = std::max(std::abs(values[i]), usual[i] / 4);
  return scales;
}

std::string VariedParams::describeBounds(const Numbers& values) const {
  std::vector<std::string> held;
  for (int i = 0; i < count(names); ++i) {
    if (values[i] == low[i] || values[i] == high[i])
      held.push_back(ticked(names[i]) + (values[i] == low[i] ? " is at its `min`" : " is at its `max`"));
  }
  return held.empty() ? "" : listOf(held) + ".";
}

Numbers differenceOf(const Residuals& residuals, const VariedParams& varied, const Numbers& params,
                     const Numbers& value, int which, double step) {
  std::string failure = "The range of " + ticked(varied.names[which]) + " leaves it no room to vary.";
  const auto changeAt = [&](double offset) -> std::optional<Numbers> {
    Numbers moved = params;
    moved[which] += offset;
    if (moved[which] < varied.low[which] || moved[which] > varied.high[which]) return std::nullopt;
    try {
      return sumOf(residuals(moved), -1, value);
    } catch (const RunError& error) {
      failure = error.what();
      return std::nullopt;
    }
  };
  const std::optional<Numbers> above = changeAt(step);
  const std::optional<Numbers> below = changeAt(-step);
  if (above && below) return scaledBy(0.5 / step, sumOf(*above, -1, *below));
  const double signedStep = above ? step : -step;
  const std::optional<Numbers>& near = above ? above : below;
  const std::optional<Numbers> far = near ? changeAt(2 * signedStep) : std::nullopt;
  if (!near || !far) throw RunError(failure);
  return scaledBy(2 / signedStep, sumOf(*near, -0.25, *far));
}

Matrix correlationsOf(const std::vector<Numbers>& jacobian, Numbers& lengths) {
  lengths.clear();
  for (const Numbers& column : jacobian) lengths.push_back(lengthOf(column) > 0 ? lengthOf(column) : 1);
  Matrix products;
  products.reshape(count(jacobian), count(jacobian));
  for (int i = 0; i < count(jacobian); ++i) {
    for (int j = 0; j < count(jacobian); ++j)
      products[i][j] = innerProduct(jacobian[i], jacobian[j]) / lengths[i] / lengths[j];
  }
  return products;
}

namespace {

/// Minimises |r + J·δ|² + damping·c·|δ/scales|², where c is the largest squared effect of a param at its scale. A param
/// that presses against its bound is held.
Numbers dampedStep(const LeastSquares& at, const VariedParams& varied, double damping) {
  const Numbers scales = varied.scalesAt(at.params);
  Numbers lengths;
  Matrix system = correlationsOf(at.jacobian, lengths);
  double strongest = 0;
  for (int i = 0; i < count(scales); ++i) strongest = std::max(strongest, lengthOf(at.jacobian[i]) * scales[i]);
  Numbers downhill(scales.size());
  for (int i = 0; i < count(scales); ++i) {
    downhill[i] = -innerProduct(at.jacobian[i], at.residuals) / lengths[i];
    system[i][i] += damping * square(strongest / (lengths[i] * scales[i])) + 1e-13;
    if (at.params[i] != (downhill[i] > 0 ? varied.high[i] : varied.low[i])) continue;
    for (int j = 0; j < count(scales); ++j) system[i][j] = system[j][i] = i == j ? 1 : 0;
    downhill[i] = 0;
  }
  Numbers step = RankRevealingLu(system, 0).solve(downhill);
  for (int i = 0; i < count(step); ++i) step[i] /= lengths[i];
  return step;
}

Numbers predictedResiduals(const LeastSquares& at, const Numbers& step) {
  Numbers predicted = at.residuals;
  for (int i = 0; i < count(step); ++i) addScaled(predicted, step[i], at.jacobian[i]);
  return predicted;
}

}  // namespace

LeastSquares minimiseSquares(StudyContext& context, const Residuals& residuals, const VariedParams& varied,
                             const Numbers& start, bool rough) {
  const int mostRounds = rough ? 8 : 200;
  const double accuracy = rough ? 1e-3 : std::max(1e-12, 10 * context.tolerance);
  const double difference = std::cbrt(std::max(context.tolerance, 1e-16)) / 10;
  const LeastSquares first{start, residuals(start)};
  return context.journal.iterate(first, [&](LeastSquares& at) {
    const Numbers scales = varied.scalesAt(at.params);
    for (int i = count(at.jacobian); i < count(start); ++i)
      at.jacobian.push_back(differenceOf(residuals, varied, at.params, at.residuals, i, difference * scales[i]));
    const double cost = innerProduct(at.residuals, at.residuals);
    const Numbers full = dampedStep(at, varied, 0);
    // What a step could still gain, the residuals' own error may hide.
    const double toGain = lengthOf(sumOf(predictedResiduals(at, full), -1, at.residuals));
    at.converged = sizeAgainst(full, scales) <= accuracy || toGain <= 1e-8 * std::sqrt(cost);
    if (at.converged || ++at.rounds > mostRounds) return false;

    Numbers step = dampedStep(at, varied, at.damping);
    step = scaledBy(std::min(1.0, (rough ? 0.5 : 2) / sizeAgainst(step, scales)), step);
    const Numbers trial = varied.clamped(sumOf(at.params, 1, step));
    Numbers found;
    try {
      found = residuals(trial);
    } catch (const RunError&) {
      found.assign(1, kInfinity);
    }
    if (innerProduct(found, found) < cost) {
      at = {trial, found, {}, false, at.damping / 10, at.rounds};
      return true;
    }
    at.damping = std::max(10 * at.damping, 1e-6);
    const bool isNoise = sizeAgainst(full, scales) <= 1e3 * accuracy || toGain <= 1e-4 * std::sqrt(cost);
    at.converged = isNoise && !rough;
    return !at.converged && sizeAgainst(step, scales) > accuracy;
  });
}

}  // namespace pendula
