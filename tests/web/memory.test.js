import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../web/engine/core.ts";
import { load } from "../../web/engine/load.ts";
import { assertNear } from "../support/assertions.js";
import { caseText } from "../support/command.js";
import { oscillator } from "../support/scenarios.js";

const heapInUse = async () => (await Core.get()).module.heapInUse();

test("loading and disposing 10,000 times leaves the heap where it was", async () => {
  const scenarios = [oscillator, ...["motion-double-pendulum", "motion-spring", "rest-bouncing-ball"].map(caseText)];
  const refused = ["bad-misspelt-key", "bad-syntax", "bad-cycle"].map(caseText);
  async function cycle(count) {
    for (let i = 0; i < count; i++) {
      const sim = await load(scenarios[i % scenarios.length]);
      sim.probe(["energy.total"]).record({ every: 0.01 });
      sim.advanceTo(0.02);
      assert.throws(() => sim.read("nope"));
      sim.dispose();
      if (i % 10 === 0) await assert.rejects(load(refused[i % refused.length]));
    }
  }
  await cycle(100); // static tables are made on first use
  const before = await heapInUse();
  await cycle(10_000);
  // A leak of the smallest block in one load of a hundred would be 1,600 bytes.
  assertNear(await heapInUse(), before, 256, "the heap in use");
});

test("a cancelled load frees what it had made", async () => {
  const before = await heapInUse();
  await assert.rejects(load(caseText("swarm-lattice"), { signal: AbortSignal.timeout(20) }), { name: "TimeoutError" });
  assertNear(await heapInUse(), before, 4096, "the heap in use");
});

test("running out of memory is a message, and other simulations go on", async () => {
  const bystander = await load(oscillator);
  const held = [];
  const dust = { bodies: { dust: { for: "i in 1..400000", position: ["i", 0] } } };
  await assert.rejects(async () => {
    while (held.length < 500) held.push(await load(dust));
  }, /not enough memory/);
  for (const sim of held) sim.dispose();
  bystander.advanceTo(1);
  assertNear(bystander.read("x"), Math.cos(1));
  (await load(dust)).dispose();
});

test("a trap in the core is a message, and the next load gets a new core", async () => {
  const [core, victim] = [await Core.get(), await load(oscillator)];
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  assert.throws(() => core.call(trap), /load the scenario again/);
  assert.throws(() => victim.advanceTo(1), /load the scenario again/);
  victim.dispose();
  assert.equal((await load(oscillator)).read("x"), 1);
});
