import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { sweepRuns } from "../../../dist/lib/index.js";
import { exampleNames, exampleText, loadExample } from "../../support/examples.js";

// Bounds on |energy.error|, as a share of the most energy that was in motion or had been dissipated.
const ADAPTIVE = 1e-9; // the tolerance of 1e-12, over a thousand steps
/** Verlet's energy is off by at most s/(1 − s), s = (ωh/2)², where ω is the fastest frequency. */
const verlet = (ω) => (h) => 1 / ((2 / (ω * h)) ** 2 - 1);
const FIXED_STEP = {
  "harmonic-oscillator": verlet(1.01),
  "chain-wave": verlet(2 * Math.sqrt(10)),
  "lattice-pushed": verlet(2.7),
  "lattice-random": verlet(2.7),
  argon: verlet(25), // two atoms at r = 1
  asteroids: verlet(0.005), // the nearest pass, at r = 0.09 m
  // Moreau's method is of first order in a force that depends on velocity: h times the drag's rate of 4.4/s.
  "galton-board": (h) => 4.4 * h,
};

function energyError(sim) {
  const probe = sim.probe(["energy.error", "energy.kinetic + energy.dissipated"]);
  let [worst, scale] = [0, 0];
  for (let i = 0; i <= 200; i++) {
    sim.advanceTo((sim.description.duration * i) / 200);
    const [error, energy] = probe.read();
    [worst, scale] = [Math.max(worst, Math.abs(error)), Math.max(scale, energy)];
  }
  return worst / scale;
}

for (const name of exampleNames) {
  test(`${name} runs to its end, and keeps its energy`, async (t) => {
    const { description } = await loadExample(t, name);
    for (const { values, options } of sweepRuns(description)) {
      const sim = await loadExample(t, name, options);
      const [error, bound] = [energyError(sim), FIXED_STEP[name]?.(sim.description.step) ?? ADAPTIVE];
      assert.ok(error <= bound, `the error is ${error}, above ${bound}, in the run ${JSON.stringify(values)}`);
      assert.deepEqual(sim.warnings, []);
    }
  });

  test(`${name} is fit for the gallery, and starts at both ends of each slider`, async (t) => {
    const { title, notes, view, plots, params } = parse(exampleText(name));
    assert.ok(title && notes.length > 0 && plots.length > 0 && view.topic && view.still);
    const sliders = Object.entries(params).filter(([, param]) => param.max !== undefined);
    assert.ok(sliders.length > 0);
    for (const [param, { min, max }] of sliders) {
      for (const value of [min, max]) {
        const sim = await loadExample(t, name, { set: { [param]: value } });
        sim.advanceTo(sim.description.duration / 10);
        assert.deepEqual(sim.warnings, [], `at ${param} = ${value}`);
      }
    }
  });
}
