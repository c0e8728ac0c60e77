#pragma once

#include <optional>
#include <string>

#include "contact/rigid/projection.hpp"

namespace pendula {

/// Parts the overlaps of a state that did not come from a step: the start, or what an event's action has made.
class Overlaps {
 public:
  Overlaps(RigidContext& context, ContactSet& set, Islands& islands, ContactProjection& projection)
      : context_(context), set_(set), islands_(islands), projection_(projection) {}

  /// Says what is wrong if an overlap is deep, or if there is no room to part it. With `warn`, a warning names those
  /// that were parted. It uses the set as it likes.
  std::optional<std::string> part(State& state, bool warn);

 private:
  struct Overlap {
    Contact contact;
    double depth = 0;
    double slight = 0;  ///< the most that may be parted
  };

  void survey(const State& state);
  void collectNearContacts(const State& state);
  [[nodiscard]] std::string describe(const Overlap& overlap) const;

  RigidContext& context_;
  ContactSet& set_;
  Islands& islands_;
  ContactProjection& projection_;
  std::vector<Overlap> overlaps_;
  double deepest_ = 0;  ///< between bodies
};

}  // namespace pendula
