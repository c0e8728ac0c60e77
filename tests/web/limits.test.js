import assert from "node:assert/strict";
import { test } from "node:test";
import { HEAVY, PAST_LIMITS } from "../support/excess.js";
import { watchMemory } from "../support/memory.js";

const memory = watchMemory();
const { InputError, RunError, load } = await import("../../dist/lib/index.js");

test("each scenario past a limit is refused by that limit, at a place, in little memory", async () => {
  (await load({})).dispose(); // starts the engine, which a text that is too long never reaches
  for (const [name, make] of Object.entries(PAST_LIMITS)) {
    const error = await load(make()).then(
      () => assert.fail(`${name} loaded`),
      (refusal) => refusal,
    );
    assert.ok(error instanceof InputError, name);
    assert.match(error.message, /limit/, name);
    assert.ok(error.messages[0].line > 0 || name === "a text of 9 MB", `${name}: ${error.message}`);
    assert.ok(memory().byteLength < 400 * 2 ** 20, name);
  }
});

// Each of these would take minutes, so the outcome does not depend on the machine's speed.
test("a step that outlasts the patience ends that simulation, and no other", async () => {
  const other = await load({ coordinates: { x: { value: 1, acceleration: "-x" } } });
  // No pair is within the cutoff at the start, and all 4.5 million are at the end of the first step.
  const collapse = {
    bodies: { b: { for: "i in 1..3000", position: ["i", 0], velocity: ["-0.9999*i", 0] } },
    forces: { p: { type: "pair", energy: "sum(j, 1, 2000, sin(j*r)/j^3)", cutoff: 0.5 } },
    run: { method: "verlet", step: 1 },
  };
  const heavy = await load(collapse, { patience: 1000 });
  const isOverrun = (error) => error instanceof RunError && /more than 1 s/.test(error.message);
  await assert.rejects(heavy.seek(1), isOverrun);
  assert.throws(() => heavy.read("x"), isOverrun);
  heavy.dispose();
  other.advanceTo(1);
  assert.ok(Math.abs(other.read("x") - Math.cos(1)) < 1e-10);
  other.dispose();
});

test("loading that outlasts the patience is a refusal", async () => {
  for (const name of ["200 gravitations of 5,000", "a drawing of a billion terms"]) {
    await assert.rejects(load(HEAVY[name](), { patience: 100 }), { name: "InputError", message: /more than 0.1 s/ });
  }
});

test("patience must be a positive number", async () => {
  for (const patience of [0, -1, NaN, "5"]) await assert.rejects(load({}, { patience }), /patience is a number/);
});
