#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "scenario/member.hpp"

namespace pendula {

/// Reads Scenario::text into the rest of the scenario, a member at a time.
class Reader {
 public:
  Reader(Scenario& scenario, const LoadOptions& options, Diagnostics& diagnostics);

  /// Does a small piece of the work. False when none is left.
  bool step();
  /// The work done so far.
  [[nodiscard]] std::int64_t work() const;

 private:
  using ReadMember = void (*)(Member&);
  /// Called until it returns false.
  using Task = std::function<bool()>;

  void parse();
  void declareEntries();
  void plan();
  void then(std::function<void()> action);
  /// Reads each member of each entry of a section. `place` gives an entry its place in the model's list; a second
  /// pass over a section has none.
  void thenEach(Section section, ReadMember read, const std::function<void(Entry&)>& place = {},
                const std::function<bool(const Entry&)>& wanted = {});
  bool readMembers(Entry& entry, ReadMember read, int& next, bool counts);
  void layOutState();
  void finishModel();

  ReadContext context_;
  Scenario& scenario_;
  Model& model_;
  std::deque<Task> tasks_;
};

}  // namespace pendula
