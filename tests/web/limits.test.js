import assert from "node:assert/strict";
import { test } from "node:test";
import { HEAVY, PAST_LIMITS } from "../support/excess.js";
import { watchMemory } from "../support/memory.js";

const memory = watchMemory();
const { InputError, RunError, load } = await import("../../dist/lib/index.js");

test("each scenario past a limit is refused by that limit, at a place, in little memory", async () => {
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
  const scenario = { ...HEAVY["100,000 events"](), run: { method: "rk4", step: 100 } };
  const heavy = await load(
    { ...scenario, events: { e: { for: "i in 1..2000", when: "sin(1e3*i*t)" } } },
    { patience: 500 },
  );
  const isOverrun = (error) => error instanceof RunError && /more than 0.5 s/.test(error.message);
  await assert.rejects(heavy.seek(100), isOverrun);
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
