#pragma once

#include "contact/rigid/contact_finder.hpp"
#include "contact/rigid/mode_choice.hpp"
#include "contact/rigid/overlaps.hpp"

namespace pendula {

/// Brings a state in line with its rigid contacts, at the start and between steps.
class Settler {
 public:
  explicit Settler(Stage& stage);

  /// As ContactLaw::start().
  void start(State& state);
  /// As ContactLaw::settle().
  void settle(State& state, bool found);

 private:
  void followEvents(State& state);
  /// Lists what touches, with its rows and islands, and without overlap. False if nothing does.
  bool findContacts(State& state, bool atStart);
  void measure(const State& state);
  void chooseAllWays();
  void resolve(State& state);
  void keepPace(State& state, bool found, int impacts);
  void weighCrowd(State& state);
  void giveUpCrowd(State& state, int contacts);

  Stage& stage_;
  ContactSet set_;
  Islands islands_;
  ContactFinder finder_;
  ContactProjection projection_;
  Impacts impacts_;
  ModeChoice modes_;
  Overlaps overlaps_;
  std::vector<double> speeds_;
  std::vector<double> before_;
};

}  // namespace pendula
