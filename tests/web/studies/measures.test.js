import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { pendula } from "../../support/command.js";
import { ball, oscillator } from "../../support/scenarios.js";
import { loaded } from "../../support/studies.js";

const { sqrt, PI } = Math;
const readAll = (sim, time, names) => (sim.advanceTo(time), names.map((name) => sim.read(name)));

test("measures are exact through impacts and rest, and the same after going back", async (t) => {
  const measures = {
    fastest: { min: "ball.vy" },
    rebound: { max: "ball.vy" },
    path: { integral: "abs(ball.vy)" },
    carried: { integral: "landing.normal" },
    late: { max: "ball.y", from: 1.2, to: 5 },
  };
  const names = Object.keys(measures);
  const sim = await loaded(t, { ...ball, measures });
  const early = readAll(sim, 1.1, names);
  assert.ok(Number.isNaN(early[4]));
  // The flights are 1, 1/4, 1/16, … high, and are over at t = 3.
  const late = readAll(sim, 8, names);
  assertNear(late, [-2, 1, 5 / 3, 10, 0.5], 1e-4);
  assertNear([late[0], late[1], late[2], late[4]], [-2, 1, 5 / 3, 0.5]);
  assert.deepEqual(readAll(sim, 1.1, names), early);
  assert.deepEqual(readAll(sim, 8, names), late);
  assert.deepEqual(readAll(await loaded(t, { ...ball, measures }), 8, names), late);
});

test("every method measures a sine", async (t) => {
  const measures = { size: { rms: "x" }, low: { min: "x''" }, T: { period: "x" }, share: { mean: "x > 0.5" } };
  for (const [method, within] of Object.entries({ taylor: 1e-10, dop853: 1e-9, rk4: 1e-8, verlet: 1e-5 })) {
    const sim = await loaded(t, { ...oscillator, measures }, { method });
    assertNear(readAll(sim, 6 * PI, Object.keys(measures)), [sqrt(0.5), -1, 2 * PI, 1 / 3], within, method);
  }
});

test("a narrow pulse is not missed, and a constant has no period", async (t) => {
  const measures = {
    peak: { max: "exp(-((t - 3.3)/1e-4)^2)" },
    area: { integral: "exp(-((t - 3.3)/1e-4)^2)" },
    T: { period: "x^2 + x'^2" },
  };
  const [peak, area, period] = readAll(await loaded(t, { ...oscillator, measures }), 30, Object.keys(measures));
  assertNear([peak, 1e4 * area], [1, sqrt(PI)], 1e-8);
  assert.ok(Number.isNaN(period));
});

test("a run prints its measures unless it is told what to get", async () => {
  const measures = { peak: { for: "i in 1..2", max: "i*x" } };
  const { header, rows } = await pendula(["run", "-", "--at", "1"], { input: { ...oscillator, measures } });
  assert.equal(header, "t,x,energy.total,peak[1],peak[2]");
  assertNear(rows[0].slice(-2), [1, 2]);
});
