#include "model/members.hpp"

#include <algorithm>

namespace pendula {

int Members::size() const {
  if (levels_.empty()) return 1;
  return levels_.back().empty() ? 0 : levels_.back().back().first + levels_.back().back().size;
}

int Members::find(std::span<const int> indexes) const {
  int number = 0;
  for (int level = 0; level < rank(); ++level) {
    const Range& range = levels_[level][number];
    if (indexes[level] < range.low || indexes[level] >= range.low + range.size) return -1;
    number = range.first + indexes[level] - range.low;
  }
  return number;
}

void Members::indexesOf(int member, std::span<int> indexes) const {
  for (int level = rank() - 1; level >= 0; --level) {
    const std::vector<Range>& ranges = levels_[level];
    const auto after = std::upper_bound(ranges.begin(), ranges.end(), member,
                                        [](int number, const Range& range) { return number < range.first; });
    indexes[level] = (after - 1)->low + member - (after - 1)->first;
    member = static_cast<int>(after - 1 - ranges.begin());
  }
}

std::string Members::suffix(int member) const {
  std::vector<int> indexes(levels_.size());
  indexesOf(member, indexes);
  std::string text;
  for (const int index : indexes) text += (text.empty() ? "[" : ",") + std::to_string(index);
  return text.empty() ? text : text + "]";
}

std::string nameIn(std::span<const Group> groups, int item) {
  for (const Group& group : groups) {
    const int member = item - group.first;
    if (member >= 0 && member < group.members.size()) return group.name + group.members.suffix(member);
  }
  return "";
}

}  // namespace pendula
