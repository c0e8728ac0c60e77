#pragma once

#include <span>
#include <string>
#include <vector>

namespace pendula {

/// The index tuples of a group, such as `i in 0..n, j in 0..i`, numbered in order. It stores ranges, not members.
class Members {
 public:
  /// The values that one index takes while those before it are held.
  struct Range {
    int low = 0;
    int size = 0;
    int first = 0;  ///< the number of its first value among all values of this index

    bool operator==(const Range&) const = default;
  };

  /// A lone entry: one member, no index.
  Members() = default;
  explicit Members(std::vector<std::vector<Range>> levels) : levels_(std::move(levels)) {}

  [[nodiscard]] int rank() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] int size() const;
  /// The member's number, or -1.
  [[nodiscard]] int find(std::span<const int> indexes) const;
  /// Fills in rank() indexes.
  void indexesOf(int member, std::span<int> indexes) const;
  /// Such as "[2,5]"; empty for a lone entry.
  [[nodiscard]] std::string suffix(int member) const;

  bool operator==(const Members&) const = default;

 private:
  std::vector<std::vector<Range>> levels_;
};

/// A named entry, whose members are the items first, first + 1, … of one of the model's lists.
struct Group {
  std::string name;
  Members members;
  int first = 0;
};

/// The name of an item of the list that `groups` covers.
std::string nameIn(std::span<const Group> groups, int item);

}  // namespace pendula
