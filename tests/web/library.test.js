import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, load, RunError, sweepRuns } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { caseText } from "../support/command.js";
import { blowUp, endless, oscillator } from "../support/scenarios.js";

/** Loads for the time of a test. */
async function loadFor(t, ...args) {
  const sim = await load(...args);
  t.after(() => sim.dispose());
  return sim;
}

test("text, bytes and objects load alike", async (t) => {
  const text = JSON.stringify(oscillator);
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const scenario of [oscillator, text, `\uFEFF${text}`, Buffer.from(text), utf16, Buffer.from(utf16).swap16()]) {
    const sim = await loadFor(t, scenario, { set: { A: 2, w: "6/2" } });
    sim.advanceTo(8);
    assert.equal(sim.time, 8);
    assertNear(sim.read("x"), 2 * Math.cos(24));
  }
});

test("the method and its step can be changed", async (t) => {
  const sim = await loadFor(t, oscillator, { method: "euler", step: 0.25 });
  sim.advanceTo(0.5);
  assert.equal(sim.method, "euler");
  assertNear(sim.read("x"), 1 - 0.25 ** 2, 1e-15);
  assert.equal(sim.stats().rejectedSteps, 0);
});

test("every way of getting to a time gives the same bits", async (t) => {
  const ways = [
    (sim) => sim.advanceTo(20),
    (sim) => sim.seek(20),
    (sim) => [30, 3, 20].forEach((time) => sim.advanceTo(time)),
    (sim) => Array.from({ length: 1201 }, (_, frame) => sim.advanceTo(frame / 60)),
    (sim) => {
      sim.profiling = true;
      while (!sim.advanceToward(20, 0));
    },
  ];
  const results = new Set();
  for (const way of ways) {
    const sim = await loadFor(t, caseText("motion-double-pendulum"));
    await way(sim);
    results.add(sim.read("lower.angle"));
  }
  assert.equal(results.size, 1);
});

test("mistakes in the motion and in the picture are reported together, in place", async () => {
  const text = '{\n  "title": "𝜔",\n  "bodies": { "bob": { "mass": -1 } },\n  "view": { "folow": "bob" }\n}';
  const error = await load(text).catch((refusal) => refusal);
  assert.ok(error instanceof InputError);
  const found = error.messages.map(({ line, offset, length }) => [line, text.slice(offset, offset + length)]);
  assert.deepEqual(found, [
    [3, "-1"],
    [4, '"folow"'],
  ]);
  assert.match(error.message, /line 3, column 32 \(bodies\.bob\.mass\)/);
});

test("what JSON would lose in silence is refused", async () => {
  await assert.rejects(load({ params: { L: NaN } }), /"L" is NaN/);
  await assert.rejects(load({ params: { L: () => 1 } }), /"L" is a function/);
  await assert.rejects(load(Promise.resolve({})), /Promise/);
  await assert.rejects(load(undefined), /text or an object/);
  await assert.rejects(load(oscillator, { set: { w: undefined } }), /set\.w/);
  await assert.rejects(load(oscillator, { set: { W: 1 } }), /W/);
  await assert.rejects(load(oscillator, { w: 1 }), /unknown option "w"/);
  await assert.rejects(load(Buffer.from('{\n"title": "caf\xe9"}', "latin1")), /line 2.*UTF-8/);
});

test("a bad formula or time is refused, and does no harm", async (t) => {
  const sim = await loadFor(t, { ...oscillator, let: { θ: "x" } });
  assert.throws(
    () => sim.read("θ + nope"),
    (error) => error instanceof InputError && error.messages[0].offset === 4,
  );
  assert.throws(() => sim.read(3), InputError);
  for (const time of [-1, NaN, Infinity, "1", undefined]) assert.throws(() => sim.advanceTo(time), InputError);
  for (const every of [-1, NaN]) assert.throws(() => sim.probe(["x"]).record({ every }), InputError);
  sim.advanceTo(1);
  assertNear(sim.read("θ"), Math.cos(1));
});

test("a run that cannot go on keeps its past", async (t) => {
  const sim = await loadFor(t, blowUp);
  assert.throws(() => sim.advanceTo(2), RunError);
  assertNear(sim.time, 1, 1e-3);
  sim.advanceTo(0.5);
  assertNear(sim.read("x"), 2);
});

test("an event that stops the run tells when", async (t) => {
  const sim = await loadFor(t, { ...oscillator, events: { zero: { when: "x", stop: true } } });
  assert.equal(sim.endedAt, null);
  sim.advanceTo(5);
  assertNear([sim.endedAt, sim.read("x'")], [Math.PI / 2, -1]);
});

test("loading and seeking let the event loop turn, and can be cancelled", async (t) => {
  const soon = () => {
    const controller = new AbortController();
    setTimeout(() => controller.abort());
    return { signal: controller.signal };
  };
  const sim = await loadFor(t, endless);
  assert.equal(sim.advanceToward(1000, 1), false);
  await assert.rejects(sim.seek(1000, soon()), { name: "AbortError" });
  assertNear(sim.read("x"), Math.cos(sim.time));
  await assert.rejects(load(caseText("swarm-lattice"), soon()), { name: "AbortError" });
});

test("a probe reads a range, and a recorder misses no row of a long stretch", async (t) => {
  const sim = await loadFor(t, oscillator);
  assert.deepEqual([...sim.probe(["i", "i*x"], "i in 1..2").read()], [1, 1, 2, 2]);
  const probe = sim.probe(["x"]);
  const [dense, zeros] = [probe.record({ every: 2 ** -15 }), probe.record({ on: "zero" })];
  sim.advanceTo(8);
  const rows = dense.take();
  assert.equal(rows.length, dense.width * (8 * 2 ** 15 + 1));
  for (let at = 0; at < rows.length; at += 2 * 1001)
    assertNear([rows[at], rows[at + 1]], [at / 2 ** 16, Math.cos(at / 2 ** 16)]);
  assertNear(
    zeros.take(),
    [0.5, 1.5, 2.5].flatMap((turns) => [turns * Math.PI, 0]),
  );
});

test("a sweep lists its runs, the last name changing fastest", async (t) => {
  const swept = { ...oscillator, sweep: { w: [1, 2], method: ["rk4", "taylor"] } };
  const runs = sweepRuns((await loadFor(t, swept)).description, { set: { A: 3 } });
  assert.deepEqual(
    runs.map(({ values }) => Object.values(values).join()),
    ["rk4,1", "rk4,2", "taylor,1", "taylor,2"],
  );
  const sim = await loadFor(t, swept, runs[1].options);
  sim.advanceTo(1);
  assert.equal(sim.method, "rk4");
  assertNear(sim.read("x"), 3 * Math.cos(2));
});

test("a disposed simulation says so", async () => {
  const sim = await load(oscillator);
  const probe = sim.probe(["x"]);
  sim.dispose();
  sim.dispose();
  assert.throws(() => sim.read("x"), /disposed/);
  assert.throws(() => probe.read(), /disposed/);
  probe.dispose();
});

test("restartWith gives a run with other params, and leaves the first as it is", async () => {
  const scenario = { params: { w: 1, a: 1 }, coordinates: { x: { value: "a", acceleration: "-w^2*x" } } };
  const first = await load(scenario, { set: { a: 3 } });
  first.advanceTo(1);
  const second = await first.restartWith({ set: { w: 2 } });
  await assert.rejects(first.restartWith({ set: { v: 2 } }), /`v` is not a param/);
  assert.ok(Math.abs(first.read("x") - 3 * Math.cos(1)) < 1e-11);
  first.dispose();
  assert.equal(second.time, 0);
  assert.equal(second.description.params[0].value, 2);
  second.advanceTo(8);
  assert.ok(Math.abs(second.read("x") - 3 * Math.cos(16)) < 1e-10);
  second.dispose();
});
