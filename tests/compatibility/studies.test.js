// A user's program, which touches every public name of the studies. It is never edited to make it pass.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { load, StudyError } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";

// x'' = F·cos(t) − 4x − 0.2x', whose first peak is exp(−0.1·T).
const path = fileURLToPath(new URL("scenarios/studies.json", import.meta.url));
const T = (2 * Math.PI) / Math.sqrt(3.99);

test("the library", async () => {
  const sim = await load(readFileSync(path));
  const { signal } = new AbortController();
  const last = async (name, get) => (await sim.study(name, { get, signal, onProgress() {} })).rows.at(-1);
  assert.deepEqual(sim.description.studies[2], { name: "bode", type: "response", input: "F", output: "x" });

  const { params, values, stable, branch, point } = await last("rest", ["x"]);
  assert.deepEqual([params, stable, branch, point], [{ F: 2 }, true, 0, ""]);
  assertNear(values, [0.5]);
  const { omega, frequency, damping } = await last("swing");
  assertNear([omega, frequency, damping], [2, 1 / Math.PI, 0.05]);
  const { gain, phase } = await last("bode");
  assertNear([gain, phase], [1 / Math.hypot(12, 0.8), -Math.atan2(0.8, -12)]);
  const { period, multiplier } = await last("driven");
  assertNear([period, multiplier], [2 * Math.PI, Math.exp(-0.2 * Math.PI)], 1e-7);
  assertNear((await last("chaos")).exponent, 0, 0.1);
  for (const name of ["aim", "least", "most"]) assertNear((await last(name)).params.A, Math.exp(0.1 * T), 1e-6);
  const { name, type, columns, table, warnings, rows } = await sim.study("best");
  assert.deepEqual([name, type, columns, warnings], ["best", "fit", ["k", "k.error", "c", "c.error", "rms"], []]);
  assert.deepEqual(table, [[rows[0].params.k, rows[0].errors.k, rows[0].params.c, rows[0].errors.c, rows[0].rms]]);
  const failure = await sim.study("cycle").catch((error) => error);
  assert.ok(failure instanceof StudyError && failure.partial.rows.length === 0);

  const study = sim.startStudy("modes", { get: ["x", "2*x"], normalize: "largest" });
  while (!study.advance(5));
  assertNear([study.progress, study.result().rows[0].values], [1, [0.5, 1]]);
  const resting = await study.simulationAt(0);
  assertNear(resting.read("x"), 0);
  for (const each of [resting, study]) each.dispose();

  const { states, A, B, C, D, D1, D2 } = await sim.linearSystem({ inputs: ["F"], outputs: ["x"], signal });
  assert.deepEqual(states, ["x", "x'"]);
  assertNear([A, B, C, D, D1, D2].flat(2), [0, 1, -4, -0.2, 0, 1, 1, 0, 0, 0, 0]);
  sim.dispose();
});

test("the command line", async () => {
  const { header, rows } = await pendula(["study", path, "swing", "--get", "x", "--set", "k=9", "--jobs", "1"]);
  assert.equal(header, "omega,frequency,damping,x");
  assertNear(rows, [[3, 1.5 / Math.PI, 0.1 / 3, 1]]);
});
