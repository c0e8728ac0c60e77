#include "typeset/writer.hpp"

#include "formula/direction.hpp"
#include "formula/table.hpp"

namespace pendula::tex {
namespace {

/// So that a weight reads m g L.
Rank rankOfConstant(const Name& name) {
  if (name.letter == "g" || name.letter == "G") return Rank::Gravity;
  return name.letter.size() == 1 && name.letter.find_first_of("mMIk") == 0 ? Rank::Mass : Rank::Param;
}

bool isOfParams(const Node& node) { return (node.inputKinds & ~bit(InputKind::Param)) == 0; }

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

Writer::Writer(const Instance& instance, Graph& graph)
    : instance_(instance), graph_(graph), nextConstant_(count(instance.model->params)) {
  const Model& model = *instance.model;
  for (int index = 0; index < model.coordinateCount(); ++index) {
    const std::string written = model.coordinateName(index);
    const std::size_t dot = written.find('.');
    // A beam's coordinates end in the number of their node.
    const std::size_t node = std::min(written.find('[', dot), written.size());
    const std::string part = written.substr(dot + 1, node - dot - 1);
    const bool ofBody = dot != std::string::npos;
    coordinates_.push_back(
        unique(ofBody ? labelled(part == "angle" ? "\\theta" : part, written.substr(0, dot) + written.substr(node))
                      : nameOf(written),
               written));
  }
  for (const Group& group : model.variableGroups) {
    for (int member = 0; member < group.members.size(); ++member) {
      const std::string written = group.name + group.members.suffix(member);
      variables_[group.first + member] = unique(nameOf(written), written);
    }
  }
  constexpr int kMostNamedMembers = 500;
  for (const Entry& entry : instance.scenario->scope.entries()) {
    for (int member = 0; entry.section == Section::Params && member < std::min(entry.members.size(), kMostNamedMembers);
         ++member) {
      const std::string written = entry.memberName(member);
      const int index = entry.firstParam + member;
      constants_[index] = {unique(nameOf(written), written).text(), rankOfConstant(nameOf(written)),
                           model.params[index]};
    }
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
  return graph_.input(InputKind::Argument, count(symbols_));
}

Expr Writer::constant(const Name& name, double value) {
  constants_[nextConstant_] = {unique(name, name.letter + name.subscript).text(), rankOfConstant(name), value};
  return graph_.input(InputKind::Param, nextConstant_++);
}

std::vector<std::string> Writer::values() const {
  std::vector<std::string> lines;
  for (const auto& [index, constant] : constants_) {
    if (constant.used) lines.push_back(constant.text + " = " + number(constant.value));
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

/// A param without a name, such as a link's length at the start, is written as its value.
Sum Writer::convertParam(int index) {
  const auto found = constants_.find(index);
  if (found == constants_.end()) return constantSum(instance_.model->params[index]);
  found->second.used = true;
  return algebra_.atom(found->second.rank, {found->second.text, "", {}, true});
}

Sum Writer::convertInput(InputKind kind, int index) {
  if (kind == InputKind::Param) return convertParam(index);
  if (kind == InputKind::Time) return algebra_.atom(Rank::Position, {"t"});
  if (kind == InputKind::Variable) return algebra_.atom(Rank::Position, {variable(index).text()});
  if (kind == InputKind::Argument) {
    const Symbol& own = symbols_[index - 1];
    return algebra_.atom(own.rank, {own.text, "", {}, false, own.rank == Rank::Acceleration ? 2 : 0});
  }
  const int dots = (kind == InputKind::Rate ? 1 : 0) + (kind == InputKind::Acceleration ? 2 : 0);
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
  if (node.op == Op::Positive) return enclosed("\\left[" + isPositive(node.a) + "\\right]", isOfParams(node));
  const Node& test = graph_[node.a];
  if (isSpeedSwitch(test)) return known.at(node.b);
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
                  isOfParams(node));
}

Sum Writer::convertNode(const Node& node, const std::map<int, Sum>& known, Expands expands) {
  if (node.op == Op::Constant) return constantSum(node.value);
  if (node.op == Op::Input) return convertInput(static_cast<InputKind>(node.a), node.b);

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
      if (isSignOf(node.b, node.a)) return enclosed("\\left|" + shown(a) + "\\right|", isOfParams(node));
      return algebra_.times(factor(a), factor(b));
    case Op::Div: return algebra_.times(factor(a), algebra_.power(b, -1));
    case Op::Square: return algebra_.times(factor(a), factor(a));
    case Op::Power: return algebra_.power(a, node.value);
    case Op::Sqrt: return algebra_.power(a, 0.5);
    case Op::Atan2: return enclosed("\\operatorname{atan2}" + inBrackets(shown(a) + ", " + shown(b)), isOfParams(node));
    case Op::Floor: return enclosed("\\left\\lfloor " + shown(a) + "\\right\\rfloor", isOfParams(node));
    case Op::Spline: {
      const Table::Derivative& spline = Table::behind(node.value);
      const std::string name = "{" + nameOf(spline.table->name()).text() + "}" + std::string(spline.order, '\'');
      return enclosed(name + inBrackets(shown(known.at(graph_[node.b].a))), isOfParams(node));
    }
    case Op::Positive:
    case Op::Select: return convertSwitch(node, known);
    default: return algebra_.function(commandOf(node.op), a);
  }
}

}  // namespace pendula::tex
