#pragma once

#include <cmath>
#include <cstring>

namespace pendula {

/// Two doubles in one SIMD register, in the spelling that GCC and Clang share on every target.
using Lanes = double __attribute__((vector_size(16)));

inline Lanes loadLanes(const double* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void storeLanes(double* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline void addLanes(double* to, Lanes lanes) { storeLanes(to, loadLanes(to) + lanes); }

inline Lanes sqrtLanes(Lanes lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_sqrt_f64x2(lanes);
#else
  return Lanes{std::sqrt(lanes[0]), std::sqrt(lanes[1])};
#endif
}

inline Lanes maxLanes(Lanes a, Lanes b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_pmax_f64x2(a, b);
#else
  return a < b ? b : a;
#endif
}

inline Lanes minLanes(Lanes a, Lanes b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_pmin_f64x2(a, b);
#else
  return b < a ? b : a;
#endif
}

/// (a·b, c·d), for four vectors in the plane.
inline Lanes twoDots(Lanes a, Lanes b, Lanes c, Lanes d) {
  const Lanes first = a * b;
  const Lanes second = c * d;
  return Lanes{first[0], second[0]} + Lanes{first[1], second[1]};
}

}  // namespace pendula
