#include "scenario/named_constants.hpp"

#include "scenario/scenario.hpp"

namespace pendula {

Expr namedConstant(Scenario& scenario, const NamedConstant& constant) {
  std::vector<NamedConstant>& known = scenario.constants;
  constexpr int kMostNames = 500;
  if (!scenario.keepsNames) return constant.value;
  int place = 0;
  while (place < count(known) && (known[place].name != constant.name || known[place].letter != constant.letter))
    ++place;
  if (place == kMostNames) return constant.value;
  if (place == count(known)) known.push_back(constant);
  Graph& graph = *scenario.model.graph;
  const int value = graph.nodeOf(constant.value);
  return graph.make(Op::Add, value, graph.nodeOf(0), place);
}

Expr folded(Expr f) {
  if (f.isConstant() || f.sources() != 0) return f;
  Tape tape(std::span(&f, 1));
  tape.run(Inputs());
  return tape[0];
}

}  // namespace pendula
