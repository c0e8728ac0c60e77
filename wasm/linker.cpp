// Lets the core run the code that it writes; see Routine.
#include <emscripten.h>
#include <emscripten/bind.h>

#include <cstdint>

#include "formula/routine.hpp"

// A function pointer is an index into the core's table. The new module shares that table and the memory.
// clang-format off
EM_JS(std::uintptr_t, addToTable, (const char* bytes, std::size_t size, std::uintptr_t spare), {
  try {
    const module = new WebAssembly.Module(HEAPU8.slice(bytes, bytes + size));
    const instance = new WebAssembly.Instance(module, {"core": {"memory": wasmMemory, "table": wasmTable}});
    const index = spare || wasmTable.grow(1);
    wasmTable.set(index, instance.exports["f"]);
    return index;
  } catch (refusal) {
    return 0;
  }
});
// clang-format on

namespace pendula::wasm {
namespace {

Routine::Function link(const std::string& module, Routine::Function spare) {
  const std::uintptr_t index = addToTable(module.data(), module.size(), reinterpret_cast<std::uintptr_t>(spare));
  return reinterpret_cast<Routine::Function>(index);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

EMSCRIPTEN_BINDINGS(linker) { Routine::linker = link; }

}  // namespace pendula::wasm
