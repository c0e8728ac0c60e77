// The part of Scope that looks ahead at a value, for the work estimate.

#include "scenario/functions.hpp"
#include "scenario/scope.hpp"

namespace pendula {

std::optional<double> Scope::peek(const Syntax& node, PeekRecord& peeked) {
  constexpr int kMostNodes = 200;
  int allowance = kMostNodes;
  const double value = peekAt(node, peeked.locals, allowance);
  peeked.nodes += kMostNodes - allowance;
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

double Scope::peekAt(const Syntax& node, std::uint64_t& locals, int& allowance) {
  if (--allowance < 0) return kNaN;
  if (node.kind == Syntax::Kind::Number) return node.number;
  if (node.kind == Syntax::Kind::Reference) {
    if (!node.operands.empty() || !node.field.empty()) return kNaN;
    for (int i = count(locals_) - 1; i >= base_; --i) {
      if (locals_[i].name != node.name) continue;
      locals |= bitOfLocal(i);
      return locals_[i].value.value();
    }
    if (node.name == "pi") return kPi;
    const Entry* entry = find(node.name);
    if (entry == nullptr || entry->section > Section::Let || entry->value == nullptr ||
        entry->json->find("for") != nullptr)
      return kNaN;
    if (!entry->value->is(Json::Kind::String)) return entry->value->number;
    const Within within(*this, entry, -1);
    try {
      return peekAt(syntaxOf(*entry->value), locals, allowance);
    } catch (const InputError&) {
      return kNaN;
    }
  }
  const Function* function =
      node.kind == Syntax::Kind::Call && tableEntry(node.name) == nullptr ? functionNamed(node.name) : nullptr;
  const bool isPlainCall = function != nullptr && function - kFunctions.data() > kNormal;
  if (node.operands.empty() || node.kind == Syntax::Kind::Rate || (node.kind == Syntax::Kind::Call && !isPlainCall))
    return kNaN;
  Expr result = peekAt(node.operands[0], locals, allowance);
  for (int i = 1; i < count(node.operands) && !std::isnan(result.value()); ++i) {
    const double next = peekAt(node.operands[i], locals, allowance);
    if (std::isnan(next) || (isPlainCall && function->ofTwo == nullptr)) return kNaN;
    result = isPlainCall ? function->ofTwo(result, next) : combine(node.operators[i - 1], result, next);
  }
  if (std::isnan(result.value())) return kNaN;
  if (node.kind == Syntax::Kind::Negate) return -result.value();
  if (node.kind == Syntax::Kind::Not) return result.is(0) ? 1 : 0;
  return (isPlainCall && function->ofOne != nullptr ? function->ofOne(result) : result).value();
}

}  // namespace pendula
