#pragma once

#include <algorithm>
#include <utility>

namespace pendula {

/// A stable sort by rising key, for short lists. It allocates nothing, and takes far less code than std::sort.
template <class Items, class Key>
void sortShort(Items& items, Key key) {
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t k = next; k > 0 && key(items[k]) < key(items[k - 1]); --k) std::swap(items[k], items[k - 1]);
  }
}

/// A sort by rising key for lists of any length, in a tenth of the code of std::sort. It is not stable.
template <class Items, class Key>
void sortCompactly(Items&& items, Key key) {
  constexpr std::size_t kShort = 16;
  if (items.size() <= kShort) return sortShort(items, key);
  const auto isLower = [&](const auto& a, const auto& b) { return key(a) < key(b); };
  if (std::is_sorted(items.begin(), items.end(), isLower)) return;
  std::make_heap(items.begin(), items.end(), isLower);
  std::sort_heap(items.begin(), items.end(), isLower);
}

}  // namespace pendula
