#pragma once

#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/watchdog.hpp"

namespace pendula::wasm {

inline double seconds() { return emscripten_get_now() / 1000; }

/// How many seconds a guarded call may take.
inline double patience = kInfinity;

/// A Fault of web/engine/native.ts.
inline emscripten::val fault(const char* kind, const char* text = "", int offset = -1, int length = 0) {
  auto result = emscripten::val::object();
  result.set("fault", kind);
  result.set("text", std::string(text));
  result.set("offset", offset);
  result.set("length", length);
  return result;
}

/// Call only while an exception is being handled.
inline emscripten::val currentFault() {
  try {
    throw;
  } catch (const InputError& error) {
    return fault("input", error.what(), error.offset, error.length);
  } catch (const RunError& error) {
    return fault("run", error.what());
  } catch (const Overrun&) {
    return fault("overrun");
  } catch (const std::bad_alloc&) {
    return fault("memory");
  } catch (const std::length_error&) {
    return fault("memory");
  } catch (const std::exception& error) {
    return fault("internal", error.what());
  }
}

/// Returns a failure as a value: an exception that left WebAssembly would leave the stack pointer where it was thrown.
template <auto function>
struct Guard;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Guard<function> {
  static emscripten::val call(Arguments... arguments) {
    try {
      const Watchdog watchdog(seconds, patience);
      if constexpr (std::is_void_v<Result>) {
        function(std::forward<Arguments>(arguments)...);
        return emscripten::val::undefined();
      } else {
        return emscripten::val(function(std::forward<Arguments>(arguments)...));
      }
    } catch (const std::exception&) {
      return currentFault();
    }
  }
};

template <auto function>
inline constexpr auto guarded = &Guard<function>::call;

}  // namespace pendula::wasm
