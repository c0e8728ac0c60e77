// The answers that the examples' studies give, against closed forms or their own equations, stepped here.
import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { exampleText, loadExample, readAt } from "../../support/examples.js";
import { integrate } from "../../support/integrate.js";
import { answer, g, pointsOf } from "../../support/studies.js";

const { sin, cos, sqrt, hypot, PI } = Math;
const rowsOf = async (name, study, get, set) => (await answer(exampleText(name), study, get, { set })).rows;

/** For an oscillator x'' = f(t, x, x') with the slopes of f: its state after a period, and the trace of the monodromy. */
function floquet(force, start, period) {
  const rates = (t, [x, v, a, b, c, d]) => {
    const [f, byX, byV] = force(t, x, v);
    return [v, f, b, byX * a + byV * b, d, byX * c + byV * d];
  };
  const [x, v, a, b, c, d] = integrate(rates, [...start, 1, 0, 0, 1], period, 4000);
  return { end: [x, v], trace: a + d, determinant: a * d - b * c };
}

test("the building sways at the frequencies of a chain with one free end", async () => {
  const modes = await rowsOf("building", "sway", ["slab[1].x", "slab[5].x"]);
  const angles = [1, 3, 5, 7, 9].map((odd) => (odd * PI) / 11);
  assertNear(
    modes.map(({ omega, values }) => [omega, values[1]]),
    angles.map((angle) => [2 * sqrt(1000) * sin(angle / 2), sin(5 * angle) / sin(angle)]),
  );
  const peak = (await rowsOf("building", "quake")).reduce((a, b) => (b.gain > a.gain ? b : a));
  assertNear(peak.omega, modes[0].omega, 0.06);
});

test("the absorber's curve is Den Hartog's, and its peaks are 4.6 high", async () => {
  const rows = await rowsOf("tuned-absorber", "resonance");
  const [μ, f] = [0.1, 1 / 1.1];
  for (const { omega, gain } of rows) {
    const r = omega / 10;
    const loss = 2 * 0.185 * f * r;
    const below = hypot(loss * (r * r - 1 + μ * r * r), μ * f * f * r * r - (r * r - 1) * (r * r - f * f));
    assertNear(gain, hypot(loss, r * r - f * f) / below, 1e-8);
  }
  assertNear(Math.max(...rows.map(({ gain }) => gain)), 4.6, 0.05);
});

test("the column buckles at Euler's load, and bends as the elastica", async (t) => {
  const euler = (PI ** 2 * 10) / 4;
  assertNear(pointsOf(await rowsOf("buckling-column", "path"), "branch"), [euler], 2e-3);
  // With the top at 60°, the load is (2K/π)² times Euler's, where K = K(sin 30°).
  const sim = await loadExample(t, "buckling-column", { set: { P: euler * ((2 * 1.685750354812596) / PI) ** 2 } });
  assertNear(readAt(sim, 20, "pi/2 - top.angle"), PI / 3, 2e-3);
});

test("Duffing's folds are orbits with a multiplier of 1", async () => {
  const rows = await rowsOf("duffing", "resonance", ["x", "x'"]);
  assertNear(pointsOf(rows, "fold"), [1.556, 1.262], 5e-4);
  for (const { params, values, period } of rows.filter(({ point }) => point)) {
    const force = (t, x, v) => [0.3 * cos(params.ω * t) - 0.1 * v - x - 0.5 * x ** 3, -1 - 1.5 * x * x, -0.1];
    const { end, trace, determinant } = floquet(force, values, period);
    assertNear([end, 1 - trace + determinant], [values, 0], 1e-6);
  }
});

test("the pendulum's doublings are orbits with a multiplier of −1, and chaos follows", async () => {
  for (const [study, F] of Object.entries({ first: 1.066, second: 1.079 })) {
    const rows = await rowsOf("road-to-chaos", study, ["θ", "θ'"]);
    assertNear(pointsOf(rows, "doubling"), [F], 5e-4);
    const { params, values, period } = rows.find(({ point }) => point);
    const force = (t, θ, rate) => [params.F * cos((2 * t) / 3) - rate / 2 - sin(θ), -cos(θ), -0.5];
    const { end, trace, determinant } = floquet(force, values, period);
    assertNear([end, 1 + trace + determinant], [values, 0], 1e-6);
  }
  const exponent = async (F) => (await rowsOf("road-to-chaos", "chaos", [], { F }))[0].exponent;
  assert.ok((await exponent(1.2)) > 0.05 && (await exponent(0.95)) < -0.05);
});

test("the walker's step comes back to itself, and it limps past a slope of 0.015", async (t) => {
  const [{ period, stable, values }] = await rowsOf("passive-walker", "gait", ["θ", "θ'", "φ", "φ'"]);
  const rates = (_, [θ, a, φ, b]) => [a, sin(θ - 0.009), b, sin(θ - 0.009) + (a * a - cos(θ - 0.009)) * sin(φ)];
  const [θ, rate, φ] = integrate(rates, values, period, 2000);
  assertNear([-θ, cos(2 * θ) * rate, φ], [values[0], values[1], 2 * θ]);
  assertNear([values[0], period / 100, +stable], [0.2003, 0.0388, 1], 5e-5);
  assertNear(pointsOf(await rowsOf("passive-walker", "steeper"), "doubling"), [0.015], 5e-4);
  for (const [γ, limps] of [
    [0.009, false],
    [0.014, false],
    [0.016, true],
  ]) {
    const sim = await loadExample(t, "passive-walker", { set: { γ } });
    const steps = sim.probe(["θ"]).record({ on: "step" });
    sim.advanceTo(600);
    const angles = steps.take();
    assert.deepEqual([sim.endedAt, Math.abs(angles.at(-1) - angles.at(-3)) > 1e-3], [null, limps], `at γ = ${γ}`);
  }
});

test("the aimed ball lands on the target, and no neighbour of the best angle flies further", async () => {
  const rates = (_, [, , u, v]) => [u, v, -0.01 * hypot(u, v) * u, -0.01 * hypot(u, v) * v - g];
  const range = (degrees, time) => {
    const [x, y, u, v] = integrate(
      rates,
      [0, 0, 40 * cos((degrees * PI) / 180), 40 * sin((degrees * PI) / 180)],
      time,
      2000,
    );
    return Math.abs(y) < 1e-7 ? x - (y * u) / v : range(degrees, time - y / v);
  };
  const shot = async (study, degrees) => (await rowsOf("aiming", study, ["ball.x"], { degrees }))[0];
  const [low, high, far] = [await shot("aim", 25), await shot("aim", 70), await shot("furthest", 25)];
  assertNear([range(low.params.degrees, 3), range(high.params.degrees, 6)], [60, 60], 1e-8);
  assertNear([low.params.degrees, far.params.degrees, far.values[0]], [17.7, 39.5, 79.2], 0.05);
  assert.ok(high.params.degrees > 45);
  for (const off of [-0.01, 0.01]) assert.ok(range(far.params.degrees + off, 5) < far.values[0]);
  assertNear(range(far.params.degrees, 5), far.values[0], 1e-8);
});

test("the fit has the least squares, and finds what the data were made from", async () => {
  const { lab } = parse(exampleText("fit-to-data")).tables;
  const squares = ({ L, c, start }) => {
    let y = [start, 0];
    const rates = (_, [angle, rate]) => [rate, (-g / L) * sin(angle) - c * rate];
    return lab.y.reduce((sum, angle) => sum + ((y = integrate(rates, y, 0.1, 100))[0] - angle) ** 2, 0);
  };
  const [{ params, errors, rms }] = await rowsOf("fit-to-data", "best");
  assertNear(sqrt(squares(params) / 60), rms);
  for (const [name, value] of Object.entries({ L: 0.62, c: 0.3, start: 0.9 })) {
    assertNear(params[name], value, 3 * errors[name], name);
    for (const off of [-0.01, 0.01])
      assert.ok(squares({ ...params, [name]: params[name] + off * errors[name] }) > squares(params));
  }
  assert.ok(errors.L < 0.0015);
});

test("the truss has the forces of the method of sections", async () => {
  const [{ values, stable }] = await rowsOf("truss", "statics", ["top[1].tension", "falling[1].tension"]);
  // Each support carries half of the load and of the seven joints between the two.
  const support = (1007 * g) / 2;
  const moment = 4 * support - (3 + 2 + 1) * g;
  assertNear([values, +stable], [[-moment / 1.5, ((support - 3 * g) * hypot(1, 1.5)) / 1.5], 1], 1e-7);
});

test("the Geneva star turns by quarters, at most 1 + √2 times as fast as its crank", async (t) => {
  const sim = await loadExample(t, "geneva-drive");
  assertNear(readAt(sim, 2 * PI, "fastest"), 1 + sqrt(2), 1e-6);
  assertNear(sim.read("star.angle"), -PI, 1e-4);
});
