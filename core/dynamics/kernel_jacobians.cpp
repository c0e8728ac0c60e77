#include "dynamics/kernel_jacobians.hpp"

#include <array>

#include "formula/calculus.hpp"

namespace pendula {

// Each force here is p(r)·d, for an offset d of length r. Its derivative by d is p·I + (p'/r)·d·dᵀ.

KernelJacobians::KernelJacobians(const Model& model, Meter& meter) : model_(model), meter_(meter) {
  for (const PairBatch& batch : model.batches.pairs) {
    const Expr slope = derivative(batch.energy, InputKind::Argument);
    pairDerivatives_.emplace_back(std::array{slope, derivative(slope, InputKind::Argument)});
  }
}

Vec2 KernelJacobians::positionOf(int index) const {
  return model_.batches.vectorAt(index, y_.first(model_.mass.size()));
}

Vec2 KernelJacobians::velocityOf(int index) const {
  return model_.batches.vectorAt(index, y_.subspan(model_.mass.size(), model_.mass.size()), true);
}

void KernelJacobians::addBlock(int row, int column, int firstColumn, double sign, const Block& block) {
  if (std::max(row, column) >= model_.coordinateCount()) return;
  const std::array u{block.u.x, block.u.y};
  const std::array v{block.v.x, block.v.y};
  for (int i = 0; i < 2; ++i) {
    for (int j = 0; j < 2; ++j)
      entries_->push_back({row + i, firstColumn + column + j, sign * ((i == j ? block.scalar : 0) + u[i] * v[j])});
  }
  meter_.work += 10;
}

void KernelJacobians::addPair(int first, int second, int firstColumn, const Block& block) {
  for (const int row : {first, second}) {
    for (const int column : {first, second}) addBlock(row, column, firstColumn, row == column ? -1 : 1, block);
  }
}

/// p = k·(1 − L/r) + c·(d·d')/r².
void KernelJacobians::addSprings() {
  const SpringBatch& springs = model_.batches.springs;
  for (int i = 0; i < count(springs.first); ++i) {
    const Vec2 d = positionOf(springs.second[i]) - positionOf(springs.first[i]);
    const double inverse = d == Vec2() ? 0 : 1 / dot(d, d);
    const double restShare = springs.length[i] * std::sqrt(inverse);
    Block byOffset{springs.stiffness[i] * (1 - restShare), d, (springs.stiffness[i] * restShare * inverse) * d};
    if (!springs.damping.empty()) {
      const Vec2 rate = velocityOf(springs.second[i]) - velocityOf(springs.first[i]);
      const double damping = springs.damping[i] * inverse;
      byOffset.scalar += damping * dot(d, rate);
      byOffset.v += damping * (rate - (2 * dot(d, rate) * inverse) * d);
      addPair(springs.first[i], springs.second[i], model_.rateIndex(0), {0, d, damping * d});
    }
    addPair(springs.first[i], springs.second[i], 0, byOffset);
  }
}

/// p = strength/r³.
void KernelJacobians::addInverseSquares() {
  const auto blockOf = [](double strength, Vec2 d) {
    const double p = strength / (dot(d, d) * norm(d));
    return Block{p, d, (-3 * p / dot(d, d)) * d};
  };
  for (const CentralBatch& batch : model_.batches.central) {
    for (const int body : batch.bodies)
      addBlock(body, body, 0, -1, blockOf(batch.strength * model_.mass[body], batch.centre - positionOf(body)));
  }
  for (const GravitationBatch& batch : model_.batches.gravitation) {
    for (int i = 0; i < count(batch.bodies); ++i) {
      for (int j = 0; j < i; ++j) {
        const Vec2 d = positionOf(batch.bodies[j]) - positionOf(batch.bodies[i]);
        addPair(batch.bodies[i], batch.bodies[j], 0, blockOf(batch.constant * batch.masses[i] * batch.masses[j], d));
      }
    }
  }
}

/// p = V'(r)/r.
void KernelJacobians::addPairPotential(const PairBatch& batch, Tape& derivatives) {
  const auto add = [&](int i, int j) {
    const Vec2 d = positionOf(batch.bodies[j]) - positionOf(batch.bodies[i]);
    const double r = norm(d);
    if (!(r < batch.cutoff)) return;
    derivatives.run(r);
    const double p = derivatives[0] / r;
    addPair(batch.bodies[i], batch.bodies[j], 0, {p, d, ((derivatives[1] - p) / (r * r)) * d});
  };
  if (batch.cutoff == kInfinity) {
    for (int i = 0; i < count(batch.bodies); ++i) {
      for (int j = 0; j < i; ++j) add(j, i);
    }
    return;
  }
  std::vector<Box> boxes;
  for (const int body : batch.bodies) boxes.push_back(Box::around(positionOf(body), batch.cutoff / 2));
  for (const IndexPair pair : broadPhase_.overlapping(boxes)) add(pair.first, pair.second);
}

void KernelJacobians::append(ConstValues y, std::vector<Triplet>& entries) {
  y_ = y;
  entries_ = &entries;
  addSprings();
  addInverseSquares();
  for (int i = 0; i < count(pairDerivatives_); ++i) addPairPotential(model_.batches.pairs[i], pairDerivatives_[i]);
  // Drag is p·v, with p = −(linear + quadratic·|v|).
  for (const DragBatch& batch : model_.batches.drag) {
    for (const int body : batch.bodies) {
      const Vec2 v = velocityOf(body);
      const double speed = norm(v);
      const Block block{batch.linear + batch.quadratic * speed, v, (speed > 0 ? batch.quadratic / speed : 0) * v};
      addBlock(body, body, model_.rateIndex(0), -1, block);
    }
  }
}

}  // namespace pendula
