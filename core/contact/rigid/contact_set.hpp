#pragma once

#include <array>
#include <vector>

#include "contact/rigid/stage.hpp"
#include "dynamics/row.hpp"

namespace pendula {

/// A contact at one instant.
struct Measured {
  std::array<Row, 2> rows;  ///< normal and sliding; the latter is empty without friction
  std::array<double, 2> speed{};
  std::array<double, 2> pace{};   ///< the sum of the sizes of each speed's terms
  std::array<double, 2> still{};  ///< a speed that is as good as 0
  std::array<double, 2> room{};   ///< as from roomOf()
  double friction = 0;
  double unit = 1;  ///< how much the gap changes with a unit of the coordinates
  Margins margins;
};

/// Contacts, with their rows.
class ContactSet {
 public:
  explicit ContactSet(Stage& stage) : stage_(stage) {}

  void takeLasting(const State& state);
  /// Moves the sites to y, and writes their rows. The biases need Dynamics::evaluate() at the same instant.
  /// False if a gap has no value there, or a site on a curve has ceased to be.
  bool measure(double time, ConstValues y);
  /// Brings the speeds up to date after the rates in y have changed.
  void measureSpeeds(ConstValues y);

  [[nodiscard]] int size() const { return count(contacts); }
  [[nodiscard]] const Measured& operator[](int contact) const { return measured_[contact]; }
  [[nodiscard]] double gapOf(int contact) const { return contacts[contact].site.touch.distance; }

  std::vector<Contact> contacts;

 private:
  bool measureSite(Contact& contact, ConstValues y, Measured& measured);
  void measureGap(Contact& contact, double time, ConstValues y, Measured& measured);

  Stage& stage_;
  std::vector<Measured> measured_;
};

/// The greatest speed in an enforced row that can be the method's error, and not a kink in a curve or a drive.
double mostDrift(const Stage& stage, const Measured& measured, int row);

/// How much a typed gap changes with a unit of the coordinates, and its margins.
std::pair<double, Margins> marginsOfGap(const Stage& stage, const Row& normal, ConstValues y);

}  // namespace pendula
