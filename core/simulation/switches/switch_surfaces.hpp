#pragma once

#include <map>
#include <vector>

#include "dynamics/equations.hpp"
#include "model/state.hpp"

namespace pendula {

/// The surfaces in the space of states on which the switches' arguments are 0. Each is compiled when it is first
/// needed.
class SwitchSurfaces {
 public:
  SwitchSurfaces(const Model& model, const Equations& equations) : model_(model), equations_(equations) {}

  [[nodiscard]] Expr argumentOf(int index) const {
    return model_.graph->exprOf((*model_.graph)[equations_.switches[index]].a);
  }
  /// Whether forces act on the argument's first derivative, and not only on its second.
  [[nodiscard]] bool isOfRates(int index) const;

  double value(int index, const State& state);
  /// The first derivative of the argument that forces act on. `inputs` has the accelerations.
  double drift(int index, const Inputs& inputs);
  /// How large the argument would be if each component that it reads had its scale.
  double scale(int index, const State& state);
  /// For two arguments that are both 0 at this state: 1 or −1 if their gradients are parallel or opposite, and else 0.
  double orientation(int first, int second, const State& state);
  /// Takes the round-off out of an argument of the rates that should be 0, by a change of one component.
  void snap(int index, const State& state, double time, Values y);

 private:
  struct Surface {
    Tape drift;
    Tape gradient;                ///< the argument, then its partial derivatives
    std::vector<int> components;  ///< of y, that those are by; -1 for the time
  };

  Surface& surfaceOf(int index);
  const Surface& evaluate(int index, const State& state, double time, ConstValues y);

  const Model& model_;
  const Equations& equations_;
  std::map<int, Surface> surfaces_;
};

}  // namespace pendula
