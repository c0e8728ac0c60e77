// For clang-tidy alone, which reads the bindings as if for the host: what Embind's headers take for granted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

using std::nullptr_t;

// Embind binds both `long` and the 64-bit types, which are the same on the host.
namespace emscripten {
using int64_t = long long;
using uint64_t = unsigned long long;
}  // namespace emscripten
