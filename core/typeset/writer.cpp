#include "typeset/writer.hpp"

namespace pendula::tex {
namespace {

/// So that a weight reads m g L.
Rank rankOfConstant(const Name& name) {
  if (name.letter == "g" || name.letter == "G") return Rank::Gravity;
  return name.letter.size() == 1 && name.letter.find_first_of("mMIk") == 0 ? Rank::Mass : Rank::Param;
}

const char* commandOf(Op op) {
  switch (op) {
    case Op::Exp: return "\\exp";
    case Op::Log: return "\\ln";
    case Op::Sin: return "\\sin";
    case Op::Cos: return "\\cos";
    case Op::Tan: return "\\tan";
    case Op::Asin: return "\\arcsin";
    case Op::Acos: return "\\arccos";
    case Op::Atan: return "\\arctan";
    case Op::Sinh: return "\\sinh";
    case Op::Cosh: return "\\cosh";
    case Op::Tanh: return "\\tanh";
    default: return "\\operatorname{sgn}";
  }
}

}  // namespace

Writer::Writer(const Scenario& scenario) : scenario_(scenario), graph_(*scenario.model.graph) {
  const Model& model = scenario.model;
  for (int index = 0; index < model.coordinateCount(); ++index) {
    const std::string written = model.coordinateName(index);
    const std::size_t dot = written.find('.');
    const std::string part = written.substr(dot + 1);
    const bool ofBody = dot != std::string::npos;
    coordinates_.push_back(unique(
        ofBody ? labelled(part == "angle" ? "\\theta" : part, written.substr(0, dot)) : nameOf(written), written));
  }
  for (const Group& group : model.variableGroups) {
    for (int member = 0; member < group.members.size(); ++member) {
      const std::string written = group.name + group.members.suffix(member);
      variables_[group.first + member] = unique(nameOf(written), written);
    }
  }
  for (const NamedConstant& constant : scenario.constants) {
    const Name name = constant.letter.empty() ? nameOf(constant.name) : labelled(constant.letter, constant.name);
    constants_.push_back({unique(name, constant.name).text(), rankOfConstant(name)});
  }
}

/// `theta1` and `θ_1` are two things, and must not look alike.
Name Writer::unique(Name name, const std::string& written) {
  if (taken_[name.text()]++ > 0) name = {verbatim(written), ""};
  return name;
}

Expr Writer::symbol(const Name& name, Rank rank) {
  Name own = name;
  while (taken_[own.text()]++ > 0) own.letter = "\\tilde{" + own.letter + "}";
  symbols_.push_back({own.text(), rank});
  return graph_.input(Source::Argument, count(symbols_));
}

std::vector<std::string> Writer::values() const {
  std::vector<std::string> lines;
  for (int i = 0; i < count(constants_); ++i) {
    if (constants_[i].used) lines.push_back(constants_[i].text + " = " + number(scenario_.constants[i].value));
  }
  return lines;
}

void Writer::renew() { allowances_ = {100'000, 150'000, 50'000}; }

std::optional<std::string> Writer::attempt(Expr f, Expands expands) {
  std::int64_t& allowance = allowances_[static_cast<int>(expands)];
  algebra_.allowance = allowance;
  std::optional<std::string> text;
  try {
    if (allowance > 0) text = shown(convert(f, expands));
  } catch (const TooLarge&) {
    text.reset();
  }
  allowance = algebra_.allowance;
  return text;
}

/// Multiplying out lets terms cancel, and leaving it keeps k (r − l)² whole. A textbook multiplies out rates and
/// angles, so the other two forms have to be clearly shorter.
std::string Writer::write(Expr f) {
  constexpr std::size_t kBrackets = 13;  // they are long in TeX, and short on the page
  std::optional<std::string> best = attempt(f, Expands::RatesAndAngles);
  if (auto all = attempt(f, Expands::All); all && (!best || all->size() + kBrackets < best->size())) best = all;
  if (auto none = attempt(f, Expands::None); none && (!best || 2 * none->size() < best->size())) best = none;
  if (!best) throw TooLarge();
  return *best;
}

Sum Writer::convert(Expr f, Expands expands) {
  if (f.isConstant()) return constantSum(f.value());
  std::map<int, Sum> known;
  for (const int node : graph_.reach({&f, 1})) known[node] = convertNode(graph_[node], known, expands);
  return known[f.node()];
}

Sum Writer::convertInput(Source source, int index) {
  if (source == Source::Time) return algebra_.atom(Rank::Position, {"t"});
  if (source == Source::Variable) return algebra_.atom(Rank::Position, {variable(index).text()});
  if (source == Source::Argument) {
    const Symbol& own = symbols_[index - 1];
    return algebra_.atom(own.rank, {own.text, "", {}, false, own.rank == Rank::Acceleration ? 2 : 0});
  }
  const int dots = (source == Source::Rate ? 1 : 0) + (source == Source::Acceleration ? 2 : 0);
  return algebra_.atom(static_cast<Rank>(static_cast<int>(Rank::Position) + dots),
                       {coordinates_[index].text(dots), "", {}, false, dots});
}

Sum Writer::enclosed(const std::string& text, bool constant) {
  if (text.size() > 4000) throw TooLarge();
  return algebra_.atom(Rank::Function, {text, "", {}, constant});
}

/// Comparisons, `min` and `max` reach the graph as signs.
Sum Writer::convertSwitch(const Node& node, const std::map<int, Sum>& known) {
  const auto signedBy = [&](int index) { return graph_[index].op == Op::Sign ? graph_[index].a : -1; };
  const auto isPositive = [&](int index) {
    const Node& test = graph_[index];
    const int below = test.op == Op::Sign ? test.a : (test.op == Op::Neg ? signedBy(test.a) : -1);
    return below < 0 ? shown(known.at(index)) + " > 0"
                     : shown(known.at(below)) + (test.op == Op::Neg ? " < 0" : " > 0");
  };
  if (node.op == Op::Positive) return enclosed("\\left[" + isPositive(node.a) + "\\right]", node.sources == 0);
  const Node& test = graph_[node.a];
  std::string condition;
  if (test.op == Op::Positive) {
    condition = isPositive(test.a);
  } else if (test.op == Op::Add && signedBy(test.a) >= 0 && graph_[test.b].op == Op::Square &&
             graph_[test.b].a == test.a) {
    condition = isPositive(test.a);
  } else {
    condition = shown(known.at(test.op == Op::Sign ? test.a : node.a)) + " \\ne 0";
  }
  return enclosed("\\begin{cases} " + shown(known.at(node.b)) + " & " + condition + " \\\\ " + shown(known.at(node.c)) +
                      " & \\text{otherwise} \\end{cases}",
                  node.sources == 0);
}

Sum Writer::convertNode(const Node& node, const std::map<int, Sum>& known, Expands expands) {
  if (node.op == Op::Constant) return constantSum(node.value);
  if (node.op == Op::Input) return convertInput(static_cast<Source>(node.a), node.b);
  if (const int named = namedConstantOf(node); named >= 0) {
    constants_[named].used = true;
    return algebra_.atom(constants_[named].rank, {constants_[named].text, "", {}, true});
  }
  Sum a = known.at(node.a);
  const Sum b = operandCount(node.op) > 1 ? known.at(node.b) : Sum();
  const auto factor = [&](const Sum& sum) {
    return expands == Expands::All || (expands != Expands::None && algebra_.hasRateOrAngle(sum))
               ? sum
               : algebra_.bracketed(sum);
  };
  const auto isSignOf = [&](int sign, int of) { return graph_[sign].op == Op::Sign && graph_[sign].a == of; };
  switch (node.op) {
    case Op::Add:
    case Op::Sub: algebra_.add(a, b, node.op == Op::Add ? 1 : -1); return a;
    case Op::Shift:
      // The least number that there is only guards a division.
      if (node.value != std::numeric_limits<double>::min()) algebra_.add(a, constantSum(node.value));
      return a;
    case Op::Neg: return algebra_.times(constantSum(-1), a);
    case Op::Scale: return algebra_.times(constantSum(node.value), a);
    case Op::Mul:
      if (isSignOf(node.b, node.a)) return enclosed("\\left|" + shown(a) + "\\right|", node.sources == 0);
      return algebra_.times(factor(a), factor(b));
    case Op::Div: return algebra_.times(factor(a), algebra_.power(b, -1));
    case Op::Square: return algebra_.times(factor(a), factor(a));
    case Op::Power: return algebra_.power(a, node.value);
    case Op::Sqrt: return algebra_.power(a, 0.5);
    case Op::Atan2:
      return enclosed("\\operatorname{atan2}" + inBrackets(shown(a) + ", " + shown(b)), node.sources == 0);
    case Op::Floor: return enclosed("\\left\\lfloor " + shown(a) + "\\right\\rfloor", node.sources == 0);
    case Op::Positive:
    case Op::Select: return convertSwitch(node, known);
    default: return algebra_.function(commandOf(node.op), a);
  }
}

}  // namespace pendula::tex
