#pragma once

// The recurrences of SeriesTape, for either machine.

#include "formula/series_tape.hpp"

namespace pendula {

/// Σ a[j]·b[k − j] for j from `from` to `to`. Two running sums halve the chain of dependent additions. They start at
/// −0, which adds nothing to any number.
template <class Number, class A, class B>
Number convolve(A a, B b, int k, int from, int to) {
  Number even = -0.0;
  Number odd = -0.0;
  int j = from;
  for (; j < to; j += 2) {
    even = even + a[j] * b[k - j];
    odd = odd + a[j + 1] * b[k - j - 1];
  }
  if (j == to) even = even + a[j] * b[k - j];
  return even + odd;
}

/// Σ j·a[j]·b[k − j] for j from 1 to `to`: k times the term k of the integral of a'·b.
template <class Number, class Series>
Number convolveRate(Series a, Series b, int k, int to) {
  Number sum = -0.0;
  double weight = 1;
  for (int j = 1; j <= to; ++j, weight += 1) sum = sum + weight * a[j] * b[k - j];
  return sum;
}

/// The term k of a², less the products with a[j] for j < `from`.
template <class Number, class Series>
Number squareTerm(Series a, int k, int from) {
  const Number pairs = 2 * convolve<Number>(a, a, k, from, (k - 1) / 2);
  return k % 2 == 0 ? pairs + a[k / 2] * a[k / 2] : pairs;
}

template <class Machine>
void SeriesTape::advance(Machine& machine, int order) {
  using N = typename Machine::Number;
  const int k = order;
  const double inverse = 1.0 / k;
  double* terms = terms_.data();
  for (const Rule& rule : rules_) {
    machine.mayPause();
    const auto f = machine.at(terms + rule.out);
    const auto a = machine.at(terms + rule.a);
    const auto b = machine.at(terms + rule.b);
    if (rule.kind == Kind::Sum) {
      f[k] = a[k] + rule.q * b[k];
      continue;
    }
    const auto g = machine.at(terms + rule.helper);
    switch (rule.kind) {
      case Kind::Sum: break;
      case Kind::Signed: f[k] = rule.p * a[k]; break;
      case Kind::Scale: f[k] = machine.at(&rule.p)[0] * a[k]; break;
      case Kind::Times: f[k] = a[k] * b[0]; break;
      case Kind::Over: f[k] = a[k] / b[0]; break;
      // The newest terms come last, so that the rest need not wait for them.
      case Kind::Mul: f[k] = convolve<N>(a, b, k, 1, k - 1) + (a[0] * b[k] + a[k] * b[0]); break;
      case Kind::Div: f[k] = (a[k] - convolve<N>(b, f, k, 1, k)) / b[0]; break;
      case Kind::Square: f[k] = squareTerm<N>(a, k, 1) + 2 * a[0] * a[k]; break;
      case Kind::Power: {  // a·f' = p·a'·f
        const N rest = machine.at(&rule.p)[0] * convolveRate<N>(a, f, k, k) - convolveRate<N>(f, a, k, k - 1);
        const N term = rest * inverse / a[0];
        f[k] = machine.ifZero(rest, machine.ifZero(a[k], 0, term), term);
        break;
      }
      case Kind::Sqrt: {  // f² = a; a length that stays 0 has the series 0
        const N rest = a[k] - squareTerm<N>(f, k, 1);
        f[k] = machine.ifZero(rest, 0, rest / (2 * f[0]));
        break;
      }
      case Kind::Exp: f[k] = convolveRate<N>(a, f, k, k) * inverse; break;
      case Kind::Log: f[k] = (a[k] - convolveRate<N>(f, a, k, k - 1) * inverse) / a[0]; break;
      case Kind::Wave: {  // f' = p·g·a' and g' = q·f·a'
        N ofG = -0.0;
        N ofF = -0.0;
        double weight = 1;
        for (int j = 1; j <= k; ++j, weight += 1) {
          const N rate = weight * a[j];
          ofG = ofG + rate * g[k - j];
          ofF = ofF + rate * f[k - j];
        }
        f[k] = rule.p * inverse * ofG;
        g[k] = rule.q * inverse * ofF;
        break;
      }
      case Kind::Tangent:  // f' = g·a' with g = 1 + p·f²
        f[k] = convolveRate<N>(a, g, k, k) * inverse;
        g[k] = rule.p * squareTerm<N>(f, k, 0);
        break;
      case Kind::ArcSine:  // g·f' = p·a' with g² = 1 − a²
        f[k] = (rule.p * a[k] - convolveRate<N>(f, g, k, k - 1) * inverse) / g[0];
        g[k] = -(squareTerm<N>(a, k, 0) + squareTerm<N>(g, k, 1)) / (2 * g[0]);
        break;
      case Kind::ArcTangent:  // g·f' = a' with g = 1 + a²
        f[k] = (a[k] - convolveRate<N>(f, g, k, k - 1) * inverse) / g[0];
        g[k] = squareTerm<N>(a, k, 0);
        break;
      case Kind::Angle: {  // g·f' = b·a' − a·b' with g = a² + b²
        const N turning = convolveRate<N>(a, b, k, k) - convolveRate<N>(b, a, k, k);
        f[k] = (turning - convolveRate<N>(f, g, k, k - 1)) * inverse / g[0];
        g[k] = squareTerm<N>(a, k, 0) + squareTerm<N>(b, k, 0);
        break;
      }
      case Kind::Spline: {  // f = f₀ + g₀·d + g₁·d² + g₂·d³ with d = a − a₀; from order 3 on, g holds d²
        const N squared = k > 1 ? squareTerm<N>(a, k, 1) : N(0);
        if (k > 2) g[k] = squared;
        const N cubed = k > 2 ? a[1] * a[1] * a[k - 2] + convolve<N>(g, a, k, 3, k - 1) : N(0);
        f[k] = g[0] * a[k] + g[1] * squared + g[2] * cubed;
        break;
      }
      case Kind::Select: f[k] = machine.ifZero(a[0], g[k], b[k]); break;
    }
  }
}

}  // namespace pendula
