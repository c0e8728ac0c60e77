import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { load } from "../../dist/lib/index.js";
import { root } from "../../scripts/shell.js";

const folder = join(root, "web/examples");

export const exampleNames = readdirSync(folder).map((file) => basename(file, ".json"));
export const exampleText = (name) => readFileSync(join(folder, `${name}.json`), "utf8");

/** Loads an example for the time of the test `t`. */
export async function loadExample(t, name, options) {
  const sim = await load(exampleText(name), options);
  t.after(() => sim.dispose());
  return sim;
}

export function readAt(sim, time, formula) {
  sim.advanceTo(time);
  return sim.read(formula);
}

/** The formula's values at evenly spaced times, both ends included. */
export function sample(sim, formula, { from = 0, to = sim.description.duration, count = 200 } = {}) {
  return Array.from({ length: count + 1 }, (_, i) => readAt(sim, from + ((to - from) * i) / count, formula));
}

/** Bisects for the time at which a condition, false at `from` and true at `to`, turns true. Leaves `sim` there. */
export function timeWhen(sim, condition, from, to) {
  for (let i = 0; i < 45; i++) {
    const middle = (from + to) / 2;
    if (readAt(sim, middle, condition)) to = middle;
    else from = middle;
  }
  sim.advanceTo(to);
  return to;
}
