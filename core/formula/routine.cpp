#include "formula/routine.hpp"

#include <map>
#include <utility>

namespace pendula {
namespace {

/// Below this a call costs as much as it saves. Above that, code without loops no longer fits the processor's caches.
constexpr std::int64_t kFewestOperations = 16;
constexpr std::int64_t kMostOperations = 40'000;

/// Compiling costs about as much as this many interpreted runs, and this many operations on top.
constexpr std::int64_t kRunsPerCompilation = 1000;
constexpr std::int64_t kOperationsPerCompilation = 300'000;

constexpr std::int64_t kRunsBetweenReviews = 64;
constexpr std::size_t kMostRemembered = 64;

}  // namespace

struct Routine::Shared {
  std::int64_t runs = 0;
  Function function = nullptr;
};

void Routine::review(std::int64_t operations, const Bytes& structure, const Bytes& module) {
  if (linker == nullptr || operations < kFewestOperations || operations > kMostOperations) return;
  static std::map<std::string, std::shared_ptr<Shared>> known;
  static std::vector<Function> spares;
  if (shared_) {
    shared_->runs += kRunsBetweenReviews;
  } else {
    for (auto at = known.begin(); known.size() >= kMostRemembered && at != known.end();) {
      const bool isInUse = at->second.use_count() > 1;
      if (!isInUse && at->second->function != nullptr) spares.push_back(at->second->function);
      at = isInUse ? std::next(at) : known.erase(at);
    }
    std::shared_ptr<Shared>& entry = known[structure()];
    if (!entry) entry = std::make_shared<Shared>();
    shared_ = entry;
    shared_->runs += 4;
  }
  if (shared_->function == nullptr && (shared_->runs - kRunsPerCompilation) * operations > kOperationsPerCompilation) {
    shared_->function = linker(module(), spares.empty() ? nullptr : spares.back());
    if (shared_->function == nullptr) linker = nullptr;
    if (!spares.empty()) spares.pop_back();
  }
  function_ = shared_->function;
  runsToReview_ = kRunsBetweenReviews;
}

}  // namespace pendula
