import { load } from "../../dist/lib/index.js";

/** Loads a scenario for the time of the test `t`. */
export async function loaded(t, scenario, options) {
  const sim = await load(scenario, options);
  t.after(() => sim.dispose());
  return sim;
}

/** The result of a study, which is a name or the entry itself. */
export async function answer(scenario, study, get = [], options = {}) {
  const isName = typeof study === "string";
  const sim = await load(isName ? scenario : { ...scenario, studies: { it: study } }, options);
  try {
    return await sim.study(isName ? study : "it", { get });
  } finally {
    sim.dispose();
  }
}

export const rowsOf = async (...asked) => (await answer(...asked)).rows;
export const omegasOf = async (scenario, count = 20) =>
  (await rowsOf(scenario, { type: "modes", count })).map(({ omega }) => omega);

/** The params at the special points of a kind, in the order found. */
export const pointsOf = (rows, kind) =>
  rows.filter(({ point }) => point === kind).map(({ params }) => Object.values(params)[0]);

// Parts of scenarios.
export const g = 9.81;
export const gravity = [0, -g];
export const on = (body, x, y = 0) => ({ body, at: [x, y] });
export const joint = (type, first, second, more) => ({ type, between: [first, second], ...more });
export const spring = (first, second, stiffness, length, more) =>
  joint("spring", first, second, { stiffness, length, ...more });
export const disc = (radius, position, more) => ({ shape: { type: "circle", radius }, position, ...more });
export const box = (width, height, position, more) => ({ shape: { type: "box", width, height }, position, ...more });
export const rod = (length, position, angle, more) => ({ shape: { type: "rod", length }, position, angle, ...more });
export const floor = { shape: { type: "line" } };
