#pragma once

#include "contact/rigid/impacts.hpp"
#include "contact/rigid/projection.hpp"

namespace pendula {

/// Decides which of the contacts that are at rest carry force in the coming step, and which of those stick.
class ModeChoice {
 public:
  enum class Outcome {
    Chosen,
    RatesChanged,  ///< the rates had to change first, so impacts and modes are to be looked at again
  };

  ModeChoice(RigidContext& context, ContactSet& set, Islands& islands, ContactProjection& projection, Impacts& impacts)
      : context_(context), set_(set), islands_(islands), projection_(projection), impacts_(impacts) {}

  /// Writes the modes into the set. It needs the free accelerations, the set measured and the islands built.
  /// Without `capturing`, a contact that is opening stays open, however slowly it does.
  Outcome choose(State& state, bool capturing);
  /// The same where nothing may change but the modes. Contacts that are closing stay open.
  void chooseAtStart();

 private:
  bool solve(Island& island);
  void poseProblem(Island& island);
  void store(const Island& island);
  bool capture(Island& island);
  bool breakJam(Island& island);

  RigidContext& context_;
  ContactSet& set_;
  Islands& islands_;
  ContactProjection& projection_;
  Impacts& impacts_;
  std::vector<char> tried_;
  std::vector<double> speeds_;
};

}  // namespace pendula
