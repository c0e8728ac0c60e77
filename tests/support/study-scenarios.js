// Small systems whose studies have answers in closed form.
const dot = (x, y = 0) => [{ type: "dot", at: [x, y], size: 8 }];

/** x'' + c·x' + k·x = F: it rests at F/k, and its gain is 1/|k − ω² + i·c·ω|. */
export const shaken = {
  params: { k: { value: 4, min: 1, max: 25 }, c: 0.4, F: 2 },
  coordinates: { x: { value: 1, acceleration: "F - c*x' - k*x" } },
  run: { duration: 10 },
  view: { x: [-2, 2], y: [-1, 1] },
  draw: dot("x"),
  plots: ["x"],
};

/** x = 0 loses its stability at r = 0 to x = ±√r. */
export const pitchfork = {
  params: { r: { value: -1, min: -1, max: 1 } },
  coordinates: { x: { value: 0, acceleration: "r*x - x^3 - x'" } },
  view: { x: [-2, 2], y: [-1, 1] },
  draw: dot("x"),
};

/** A bob of 2 kg on a link of length L, let go from the angle a. */
export const hanging = {
  params: { a: { value: 1, min: 0.5, max: 2.5 }, L: { value: 1, min: 0.5, max: 4, unit: "m" } },
  gravity: [0, -9.81],
  bodies: { bob: { mass: 2, position: ["L*sin(a)", "-L*cos(a)"] } },
  joints: { arm: { type: "link", between: [[0, 0], "bob"] } },
  run: { duration: 12 },
  view: { x: [-2, 2], y: [-2, 1] },
};

/** The period of a pendulum, 2π·√(L/g)/AGM(1, cos(a/2)). */
export function periodOf(angle, length = 1) {
  let [arithmetic, geometric] = [1, Math.cos(angle / 2)];
  for (let k = 0; k < 8; k++)
    [arithmetic, geometric] = [(arithmetic + geometric) / 2, Math.sqrt(arithmetic * geometric)];
  return (2 * Math.PI * Math.sqrt(length / 9.81)) / arithmetic;
}

/** More runs than play at once. Each has the dots x = v·t at t = 0, 1 and 2. */
export const manyRuns = {
  params: { v: 1 },
  coordinates: { x: { value: 0, rate: "v", acceleration: 0 } },
  sweep: { v: { from: 1, to: 271, count: 271 } },
  plots: [{ type: "scatter", title: "All", x: "v", y: "x", every: 1 }],
  run: { duration: 2.5 },
};
