#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "formula/routine.hpp"

namespace pendula {

class Tracer;

/// A number of the code that is being written: a local of the WebAssembly function, or else a literal.
struct Traced {
  Traced(double value = 0) : literal(value) {}  // NOLINT(google-explicit-constructor): it stands in for a double
  Traced(Tracer* owner, int index) : tracer(owner), local(index) {}

  Tracer* tracer = nullptr;
  int local = 0;
  double literal = 0;
};

// Recording is rare, and inlined it would be the largest code of the binary.
[[gnu::noinline]] Traced operator+(Traced a, Traced b);
[[gnu::noinline]] Traced operator-(Traced a, Traced b);
[[gnu::noinline]] Traced operator*(Traced a, Traced b);
[[gnu::noinline]] Traced operator/(Traced a, Traced b);
[[gnu::noinline]] Traced operator-(Traced a);
[[gnu::noinline]] Traced squareRoot(Traced a);

/// The machine that records arithmetic as a WebAssembly module for a Routine, one instruction for each operation and in
/// the same order, so that the module rounds as the Interpreter does.
class Tracer {
 public:
  using Number = Traced;

  /// Stands for a `double&`.
  struct Reference {
    Tracer* tracer;
    const double* address;

    operator Traced() const { return tracer->load(address); }  // NOLINT(google-explicit-constructor)
    void operator=(Traced value) const { tracer->store(address, value); }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the number, as a reference does
    void operator=(const Reference& other) const { tracer->store(address, other); }
  };
  /// Stands for a `double*`.
  struct Pointer {
    Tracer* tracer;
    const double* address;

    Reference operator[](int index) const { return {tracer, address + index}; }
  };

  /// All addresses must lie in these.
  explicit Tracer(std::span<const Storage> arrays) : arrays_(arrays) { startFunction(); }

  Pointer at(const double* address) { return {this, address}; }
  [[gnu::noinline]] Traced ifZero(Traced test, Traced then, Traced otherwise);
  /// Records a call of `function` with the routine's context. It may write only what has not been stored before.
  void call(void (*function)(void* context, int argument), int argument);
  /// Says that no Traced is in use, so a new function may begin. Long ones take too long to optimise.
  void mayPause();
  /// One instruction on numbers.
  [[gnu::noinline]] Traced apply(std::uint8_t opcode, std::initializer_list<Traced> operands);

  std::string module();

 private:
  [[gnu::noinline]] Traced load(const double* address);
  [[gnu::noinline]] void store(const double* address, Traced value);
  /// Pushes the start of the array that holds the address, and returns the offset from there.
  std::uint32_t pushArrayOf(const double* address);
  void push(Traced value);
  Traced popToLocal();
  void startFunction();
  void endFunction();

  std::span<const Storage> arrays_;
  std::vector<std::string> functions_;
  std::string code_;
  int localCount_ = 0;
  std::unordered_map<const double*, Traced> stored_;
};

}  // namespace pendula
