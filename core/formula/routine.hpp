#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace pendula {

/// Where an array lies. Compiled code gets a list of these at each call, so it serves any run of the same formulas.
struct Storage {
  template <class Item>
  Storage(const std::vector<Item>& items)  // NOLINT(google-explicit-constructor): lists of them are written as lists
      : start(items.data()), bytes(items.size() * sizeof(Item)) {}

  const void* start;
  std::size_t bytes;
};

/// Arithmetic without branches is written once, as a template of its machine. This one does it; a Tracer records it.
struct Interpreter {
  using Number = double;
  template <class Item>
  static Item* at(Item* address) {
    return address;
  }
  static double ifZero(double test, double then, double otherwise) { return test == 0 ? then : otherwise; }
  static void mayPause() {}
};

/// A piece of arithmetic that is interpreted until it has done enough work to pay for compiling it to WebAssembly.
/// Work and code are shared among all routines of one structure, such as those of a sweep. Both ways give the same
/// bits.
class Routine {
 public:
  using Function = void (*)(const Storage* arrays, void* context);
  /// Makes a module's export "f" callable, in the place of `spare` unless that is null. Null if the host forbids it.
  using Linker = Function (*)(const std::string& module, Function spare);
  /// Without one, as in the native build, all is interpreted. A host that sets it has one thread.
  static inline Linker linker = nullptr;

  /// Counts a run of about this many operations. Returns the compiled code, or null if it is to be interpreted.
  /// `structure` gives bytes that are equal only where `module` would be.
  template <class Structure, class Module>
  Function forRun(std::int64_t operations, Structure structure, Module module) {
    if (function_ == nullptr && --runsToReview_ == 0) review(operations, structure, module);
    return function_;
  }

 private:
  struct Shared;
  using Bytes = std::function<std::string()>;

  void review(std::int64_t operations, const Bytes& structure, const Bytes& module);

  Function function_ = nullptr;
  std::int64_t runsToReview_ = 4;
  std::shared_ptr<Shared> shared_;
};

}  // namespace pendula
