#pragma once

#include <array>
#include <vector>

#include "contact/rigid/rigid_context.hpp"
#include "dynamics/row.hpp"

namespace pendula {

/// A contact at one instant.
struct ContactKinematics {
  std::array<Row, 2> rows;  ///< normal and sliding; the latter is empty without friction
  std::array<double, 2> speed{};
  std::array<double, 2> speedScale{};      ///< the sum of the sizes of each speed's terms
  std::array<double, 2> speedTolerance{};  ///< a speed that is as good as 0

  double friction = 0;
  double unit = 1;  ///< how much the gap changes with a unit of the coordinates
  Margins margins;
};

/// Contacts, with their rows.
class ContactSet {
 public:
  explicit ContactSet(RigidContext& context) : context_(context) {}

  void takePersistent(const State& state);
  /// Moves the contact points to y, and writes their rows. The biases need Dynamics::evaluate() at the same instant.
  /// False if a gap has no value there, or a contact point on a curve has ceased to be.
  bool measure(double time, ConstValues y);
  /// Brings the speeds up to date after the rates in y have changed.
  void measureSpeeds(ConstValues y);

  [[nodiscard]] int size() const { return count(contacts); }
  [[nodiscard]] const ContactKinematics& operator[](int contact) const { return kinematics_[contact]; }
  [[nodiscard]] double gapOf(int contact) const { return contacts[contact].point.gap(); }

  std::vector<Contact> contacts;

 private:
  bool measurePoint(Contact& contact, ConstValues y, ContactKinematics& kinematics);
  void measureGap(Contact& contact, double time, ConstValues y, ContactKinematics& kinematics);

  RigidContext& context_;
  std::vector<ContactKinematics> kinematics_;
};

/// The greatest speed in an enforced row that can be the method's error, and not a kink in a curve or a drive.
double mostDrift(const RigidContext& context, const ContactKinematics& kinematics, int row);

/// How much a typed gap changes with a unit of the coordinates, and its margins.
std::pair<double, Margins> marginsOfGap(const RigidContext& context, const Row& normal, ConstValues y);

}  // namespace pendula
