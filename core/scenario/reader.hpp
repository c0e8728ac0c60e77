#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "scenario/member.hpp"

namespace pendula {

/// Reads Scenario::text into the rest of the scenario, a member at a time.
class Reader {
 public:
  /// How much of the scenario to read. Other values for a compiled scenario need only the Setup.
  enum class Extent { Setup, Whole };

  /// A scenario that has its `root` is not parsed again.
  Reader(Scenario& scenario, const LoadOptions& options, Diagnostics& diagnostics, Extent extent = Extent::Whole);

  /// Does a small piece of the work. False when none is left.
  bool step();
  /// The work done so far.
  [[nodiscard]] std::int64_t work() const;

 private:
  using ReadMember = void (*)(Member&);
  /// Called until it returns false.
  using Task = std::function<bool()>;

  /// How far a group has been read, and what had been spent after its first member.
  struct Cursor {
    int next = -1;
    std::int64_t work = 0;
    int nodes = 0;
  };

  void parse();
  void declareEntries();
  void planSetup();
  void planModel();
  void then(std::function<void()> action);
  /// Reads each member of each entry of a section. `place` gives an entry its place in the model's list; a second
  /// pass over a section has none. `wanted` is asked when an entry's turn comes.
  void thenEach(Section section, ReadMember read, const std::function<void(Entry&)>& place = {},
                const std::function<bool(const Entry&)>& wanted = {});
  bool readMembers(Entry& entry, ReadMember read, Cursor& cursor, bool counts);
  void refuseIfBoundToExceed(const Entry& entry, const Cursor& cursor) const;
  void thenCountMembers();
  void thenEstimateWork();
  /// Drops the tasks after the present one.
  void giveUp() { tasks_.resize(1); }
  /// Since the first error.
  [[nodiscard]] std::int64_t workSinceFirstError() const { return work() - workAtFirstError_; }
  /// Works out the large sums of a formula in slices. If that fails, `owner` has failed.
  void thenExpandSums(const Json* formula, Entry* owner);
  void layOutState();
  void finishModel();

  ReadContext context_;
  Scenario& scenario_;
  Model& model_;
  Extent extent_;
  std::deque<Task> tasks_;
  bool lagrangianFailed_ = false;
  bool countsShapes_ = false;
  std::int64_t workAtFirstError_ = 0;
};

}  // namespace pendula
