#include "model/contacts.hpp"

#include <algorithm>

#include "base/numbers.hpp"

namespace pendula {
namespace {

bool holds(const std::vector<ContactPairs::Span>& spans, int body) {
  return std::any_of(spans.begin(), spans.end(),
                     [body](ContactPairs::Span span) { return body >= span.first && body < span.last; });
}

}  // namespace

std::uint64_t ContactPairs::key(int a, int b) {
  return static_cast<std::uint64_t>(std::min(a, b)) << 32U | static_cast<std::uint64_t>(std::max(a, b));
}

ContactPairs::Cover ContactPairs::coverOf(int a, int b) const {
  if (!namedOfBody_.empty()) {
    for (const int index : namedOfBody_[namedOfBody_[a].size() < namedOfBody_[b].size() ? a : b]) {
      const Sides& sides = named_[index];
      if (holds(sides.first, a) && holds(sides.second, b)) return {sides.rule, false};
      if (holds(sides.first, b) && holds(sides.second, a)) return {sides.rule, true};
    }
  }
  if (!joined_.empty() && joined_.count(key(a, b)) != 0) return {};
  return {otherwise_, false};
}

void ContactPairs::index(int bodyCount) {
  namedOfBody_.assign(named_.empty() ? 0 : bodyCount, {});
  for (int index = 0; index < count(named_); ++index) {
    for (const std::vector<Span>* side : {&named_[index].first, &named_[index].second}) {
      for (const Span span : *side) {
        for (int body = span.first; body < span.last; ++body) {
          std::vector<int>& list = namedOfBody_[body];
          if (list.empty() || list.back() != index) list.push_back(index);
        }
      }
    }
  }
  bodies_.clear();
  for (int body = 0; body < bodyCount; ++body) {
    if (otherwise_ >= 0 || (!named_.empty() && !namedOfBody_[body].empty())) bodies_.push_back(body);
  }
}

}  // namespace pendula
