// The binary format is that of the WebAssembly Core Specification 1.0, chapter 5.
#include "formula/tracer.hpp"

#include <cmath>
#include <cstring>
#include <functional>
#include <stdexcept>

#include "base/numbers.hpp"

namespace pendula {
namespace {

enum Opcode : std::uint8_t {
  kEnd = 0x0B,
  kCall = 0x10,
  kCallIndirect = 0x11,
  kChoose = 0x1B,
  kLocalGet = 0x20,
  kLocalSet = 0x21,
  kI32Load = 0x28,
  kF64Load = 0x2B,
  kF64Store = 0x39,
  kI32Const = 0x41,
  kF64Const = 0x44,
  kF64Eq = 0x61,
  kF64Neg = 0x9A,
  kF64Sqrt = 0x9F,
  kF64Add = 0xA0,
  kF64Sub = 0xA1,
  kF64Mul = 0xA2,
  kF64Div = 0xA3,
};

constexpr std::uint8_t kI32 = 0x7F;
constexpr std::uint8_t kF64 = 0x7C;
/// Every function takes the list of arrays and the context. The arrays' starts are its next locals.
constexpr int kFirstArrayLocal = 2;

std::string bytesOf(std::initializer_list<std::uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

/// LEB128. The last byte leaves bit 6 clear, so that it reads the same as a signed and as an unsigned number.
void appendLeb(std::string& bytes, std::size_t value) {
  for (; value >= 0x40; value >>= 7U) bytes += static_cast<char>(0x80U | (value & 0x7FU));
  bytes += static_cast<char>(value);
}

std::string leb(std::size_t value) {
  std::string bytes;
  appendLeb(bytes, value);
  return bytes;
}

void append(std::string& code, Opcode opcode, std::size_t immediate) {
  code += static_cast<char>(opcode);
  appendLeb(code, immediate);
}

std::string sized(const std::string& bytes) { return leb(bytes.size()) + bytes; }

bool isLiteral(Traced a, double value) {
  return a.tracer == nullptr && a.literal == value && std::signbit(a.literal) == std::signbit(value);
}

template <class Operation>
Traced combineTraced(Opcode opcode, Traced a, Traced b, Operation operation) {
  Tracer* tracer = a.tracer != nullptr ? a.tracer : b.tracer;
  return tracer != nullptr ? tracer->apply(opcode, {a, b}) : Traced(operation(a.literal, b.literal));
}

}  // namespace

// Only what is exact for every operand is left out: −0 + x, 1·x and x/1.
Traced operator+(Traced a, Traced b) {
  if (isLiteral(a, -0.0)) return b;
  return isLiteral(b, -0.0) ? a : combineTraced(kF64Add, a, b, std::plus<>());
}
Traced operator-(Traced a, Traced b) { return combineTraced(kF64Sub, a, b, std::minus<>()); }
Traced operator*(Traced a, Traced b) {
  if (isLiteral(a, -1)) return -b;
  return isLiteral(a, 1) ? b : combineTraced(kF64Mul, a, b, std::multiplies<>());
}
Traced operator/(Traced a, Traced b) { return isLiteral(b, 1) ? a : combineTraced(kF64Div, a, b, std::divides<>()); }
Traced operator-(Traced a) { return a.tracer != nullptr ? a.tracer->apply(kF64Neg, {a}) : Traced(-a.literal); }
Traced squareRoot(Traced a) {
  return a.tracer != nullptr ? a.tracer->apply(kF64Sqrt, {a}) : Traced(std::sqrt(a.literal));
}

void Tracer::push(Traced value) {
  if (value.tracer != nullptr) {
    append(code_, kLocalGet, value.local);
    return;
  }
  code_ += bytesOf({kF64Const}) + std::string(sizeof(double), '\0');
  std::memcpy(&code_[code_.size() - sizeof(double)], &value.literal, sizeof(double));
}

Traced Tracer::popToLocal() {
  const int local = kFirstArrayLocal + count(arrays_) + localCount_++;
  append(code_, kLocalSet, local);
  return {this, local};
}

Traced Tracer::apply(std::uint8_t opcode, std::initializer_list<Traced> operands) {
  for (const Traced operand : operands) push(operand);
  code_ += bytesOf({opcode});
  return popToLocal();
}

Traced Tracer::ifZero(Traced test, Traced then, Traced otherwise) {
  for (const Traced operand : {then, otherwise, test, Traced(0)}) push(operand);
  code_ += bytesOf({kF64Eq, kChoose});
  return popToLocal();
}

std::uint32_t Tracer::pushArrayOf(const double* address) {
  for (int i = 0; i < count(arrays_); ++i) {
    const auto offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(arrays_[i].start);
    if (offset >= arrays_[i].bytes) continue;
    append(code_, kLocalGet, kFirstArrayLocal + i);
    return static_cast<std::uint32_t>(offset);
  }
  throw std::logic_error("A routine uses an array that it has not listed.");
}

Traced Tracer::load(const double* address) {
  if (const auto known = stored_.find(address); known != stored_.end()) return known->second;
  const std::uint32_t offset = pushArrayOf(address);
  code_ += bytesOf({kF64Load, 3}) + leb(offset);
  return popToLocal();
}

void Tracer::store(const double* address, Traced value) {
  const std::uint32_t offset = pushArrayOf(address);
  push(value);
  code_ += bytesOf({kF64Store, 3}) + leb(offset);
  stored_[address] = value;
}

void Tracer::call(void (*function)(void*, int), int argument) {
  code_ += bytesOf({kLocalGet, 1, kI32Const}) + leb(argument);
  code_ += bytesOf({kI32Const}) + leb(reinterpret_cast<std::uintptr_t>(function)) + bytesOf({kCallIndirect, 0, 0});
}

void Tracer::startFunction() {
  code_.clear();
  stored_.clear();
  localCount_ = 0;
  for (int i = 0; i < count(arrays_); ++i) {
    code_ += bytesOf({kLocalGet, 0, kI32Load, 2}) + leb(i * sizeof(Storage));
    append(code_, kLocalSet, kFirstArrayLocal + i);
  }
}

void Tracer::endFunction() {
  const std::string locals = leb(2) + leb(arrays_.size()) + bytesOf({kI32}) + leb(localCount_) + bytesOf({kF64});
  functions_.push_back(locals + code_ + bytesOf({kEnd}));
}

void Tracer::mayPause() {
  constexpr int kLocalsOfFunction = 1500;
  if (localCount_ < kLocalsOfFunction) return;
  endFunction();
  startFunction();
}

std::string Tracer::module() {
  endFunction();
  std::string bodies;
  std::string callsAll = leb(0);
  for (int i = 0; i < count(functions_); ++i) {
    bodies += sized(functions_[i]);
    callsAll += bytesOf({kLocalGet, 0, kLocalGet, 1, kCall}) + leb(i);
  }
  const std::size_t total = functions_.size() + 1;
  const std::string types = bytesOf({1, 0x60, 2, kI32, kI32, 0});
  const std::string imports = leb(2) + sized("core") + sized("memory") + bytesOf({2, 0, 0}) +  //
                              sized("core") + sized("table") + bytesOf({1, 0x70, 0, 0});
  const std::string exports = leb(1) + sized("f") + bytesOf({0}) + leb(total == 2 ? 0 : total - 1);
  return bytesOf({0, 'a', 's', 'm', 1, 0, 0, 0}) + bytesOf({1}) + sized(types) + bytesOf({2}) + sized(imports) +
         bytesOf({3}) + sized(leb(total) + std::string(total, '\0')) + bytesOf({7}) + sized(exports) + bytesOf({10}) +
         sized(leb(total) + bodies + sized(callsAll + bytesOf({kEnd})));
}

}  // namespace pendula
