import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";
import { blowUp, endless, orbit } from "../support/scenarios.js";

/** Euler lags by g·h·t/2 here, and so by 0.05 at t = 1. */
const fall = { gravity: [0, -10], bodies: { stone: {} }, run: { method: "euler", step: 0.01 } };

test("verify gives the horizon, and leaves the run where it is", async (t) => {
  const sim = await load(fall);
  t.after(() => sim.dispose());
  sim.advanceTo(0.5);
  const { time, ...rest } = await sim.verify({ distance: 0.05 });
  assertNear(time, 1, 0.011);
  assert.deepEqual(rest, { distance: 0.05, trustedToEnd: false, reason: "parted" });
  assert.equal(sim.time, 0.5);
  assert.equal((await sim.verify({ until: 0.9, distance: 0.05 })).trustedToEnd, true);
  for (const options of [{ distance: 0 }, { until: Infinity }]) await assert.rejects(sim.verify(options), InputError);
});

test("verify can be cancelled", async (t) => {
  const sim = await load(endless);
  t.after(() => sim.dispose());
  await assert.rejects(sim.verify({ signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
});

test("--verify reports each run, also one that stops", async () => {
  const swept = await pendula(["run", "-", "--verify"], { input: { ...orbit, sweep: { r: [1, 2] } } });
  assert.match(swept.stderr, /10 s, the end .* 0\.002 .*r = 1\)\n.*10 s, the end .* 0\.004 .*r = 2\)/);
  const stopped = await pendula(["run", "-", "--verify"], { input: blowUp });
  assert.equal(stopped.status, 3);
  assert.match(stopped.stderr, /trust horizon: 1 s: .*cannot go on/);
  assert.equal((await pendula(["run", "-", "--verify", "--distance", "0"], { input: orbit })).status, 2);
});

test("the deepest nesting fits the stack, and deeper is refused", async () => {
  const nested = (name, depth) => "sin(".repeat(depth) + name + ")".repeat(depth);
  const chain = (count, depth) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`a${i}`, nested(i + 1 < count ? `a${i + 1}` : "x", depth)]),
    );
  const scenario = (definitions) => ({ coordinates: { x: { value: 1 } }, let: definitions, lagrangian: "x'^2/2 - a0" });
  for (const [count, depth] of [
    [5, 195],
    [195, 4],
  ]) {
    const sim = await load(scenario(chain(count, depth)));
    let expected = 1;
    for (let i = 0; i < count * depth; i++) expected = Math.sin(expected);
    assertNear(sim.read("a0"), expected);
    assert.ok(sim.equations().length > 0);
    sim.dispose();
  }
  for (const [count, depth] of [
    [1, 20_000],
    [50, 150],
    [5000, 1],
  ])
    await assert.rejects(load(scenario(chain(count, depth))), { name: "InputError", message: /limit/ });
});
