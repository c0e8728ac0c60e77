#pragma once

#include "contact/rigid/contact_finder.hpp"
#include "contact/rigid/mode_choice.hpp"
#include "contact/rigid/overlaps.hpp"

namespace pendula {

/// Brings a state in line with its rigid contacts, at the start and between steps.
class ContactResolver {
 public:
  explicit ContactResolver(RigidContext& context);

  /// As ContactLaw::start().
  void start(State& state);
  /// As ContactLaw::settle(). `samples` is how often the step's search solved for the forces.
  void settle(State& state, bool found, int samples);

 private:
  void followEvents(State& state);
  /// Lists what touches, with its rows and islands, and without overlap. False if nothing does.
  bool findContacts(State& state, bool atStart);
  void measure(const State& state);
  void chooseAllAxes();
  void resolve(State& state);
  void countStalls(State& state, bool found, int impacts);
  void countWork(State& state, int solves);
  void leaveToTimeStepping(State& state, int contacts);

  RigidContext& context_;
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
