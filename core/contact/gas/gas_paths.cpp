#include "contact/gas/gas_paths.hpp"

#include <algorithm>
#include <array>

namespace pendula {

DiscMotion GasPiece::motionAt(int slot, double time) const {
  const auto at = [&](int component) { return valueAt(kPerDisc * slot + component, time); };
  return {{at(0), at(1)}, at(2), {at(3), at(4)}, at(5)};
}

void GasPaths::start(ConstValues y) {
  used_ = 0;
  std::fill(latest_.begin(), latest_.end(), Place());
  for (int disc = 0; disc < gas_.discs; ++disc) {
    const double* q = &y[model_.bodies[gas_.items[disc].body].first];
    const double* rates = q + model_.coordinateCount();
    addFlight(disc, 0, {{q[0], q[1]}, q[2], {rates[0], rates[1]}, rates[2]});
  }
}

GasPiece& GasPaths::add(std::span<const int> discs, double time) {
  if (used_ == pieces_.size()) pieces_.emplace_back();
  for (int slot = 0; slot < count(discs); ++slot) {
    Place& place = latest_[discs[slot]];
    if (place.piece >= 0) pieces_[place.piece].end = time;
    place = {static_cast<int>(used_), slot};
  }
  GasPiece& piece = pieces_[used_++];
  piece.start = time;
  piece.end = piece.nextSize = kInfinity;
  piece.discs.assign(discs.begin(), discs.end());
  piece.pairs.clear();
  return piece;
}

void GasPaths::addFlight(int disc, double time, const DiscMotion& motion) {
  DenseOutput& path = add({&disc, 1}, time).path;
  path.reshape(GasPiece::kPerDisc, 2);
  const int first = model_.bodies[gas_.items[disc].body].first;
  const std::array pose{motion.centre.x, motion.centre.y, motion.angle};
  const std::array rates{motion.velocity.x, motion.velocity.y, motion.spin};
  for (int c = 0; c < 3; ++c) {
    const double acceleration = model_.weight[first + c] / model_.mass[first + c];
    std::copy_n(std::array{pose[c], rates[c], acceleration / 2}.begin(), 3, path[c].begin());
    std::copy_n(std::array{rates[c], acceleration, 0.0}.begin(), 3, path[3 + c].begin());
  }
}

DiscMotion GasPaths::motionOf(int item, double time) const {
  if (item >= gas_.discs) return {gas_.items[item].point};
  return pieces_[latest_[item].piece].motionAt(latest_[item].slot, time);
}

Series GasPaths::trackOf(int item, int component, double time, double length) const {
  if (item >= gas_.discs) return Series(component == 0 ? gas_.items[item].point.x : gas_.items[item].point.y);
  const GasPiece& piece = pieces_[latest_[item].piece];
  const ConstValues terms = piece.path[GasPiece::kPerDisc * latest_[item].slot + component];
  std::array<double, 8> shifted{};  // DOP853's dense output has the degree 7
  const Values polynomial(shifted.data(), terms.size());
  std::copy(terms.begin(), terms.end(), polynomial.begin());
  shiftPolynomial(polynomial, time - piece.start);
  return {polynomial, length};
}

void GasPaths::write(double time, Values y) const {
  for (const GasPiece& piece : pieces()) {
    if (piece.start > time) break;
    if (!piece.pairs.empty())
      y[model_.ledgerIndex(Account::Dissipated)] += piece.valueAt(piece.dissipatedIndex(), time);
    for (int slot = 0; slot < count(piece.discs) && time <= piece.end; ++slot) {
      const int first = model_.bodies[gas_.items[piece.discs[slot]].body].first;
      for (int c = 0; c < 3; ++c) {
        y[first + c] = piece.valueAt(GasPiece::kPerDisc * slot + c, time);
        y[model_.rateIndex(first + c)] = piece.valueAt(GasPiece::kPerDisc * slot + 3 + c, time);
      }
    }
  }
}

}  // namespace pendula
