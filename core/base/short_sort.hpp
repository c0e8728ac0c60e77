#pragma once

#include <utility>
#include <vector>

namespace pendula {

/// A stable sort by rising key, for short lists. It allocates nothing, and takes far less code than std::sort.
template <class Item, class Key>
void sortShort(std::vector<Item>& items, Key key) {
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t k = next; k > 0 && key(items[k]) < key(items[k - 1]); --k) std::swap(items[k], items[k - 1]);
  }
}

}  // namespace pendula
