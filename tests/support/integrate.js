/** The classical Runge–Kutta method, from t = 0. */
export function integrate(rates, start, end, steps) {
  const h = end / steps;
  let y = start;
  const toward = (slope, share) => y.map((value, i) => value + share * h * slope[i]);
  for (let n = 0; n < steps; n++) {
    const a = rates(n * h, y);
    const b = rates((n + 0.5) * h, toward(a, 0.5));
    const c = rates((n + 0.5) * h, toward(b, 0.5));
    const d = rates((n + 1) * h, toward(c, 1));
    y = toward(
      a.map((_, i) => a[i] + 2 * b[i] + 2 * c[i] + d[i]),
      1 / 6,
    );
  }
  return y;
}
