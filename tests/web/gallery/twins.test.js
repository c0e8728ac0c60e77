// Systems that the gallery writes in two ways. All are chaotic, so they are compared while round-off is still small.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { loadExample, sample } from "../../support/examples.js";

/** `pairs` are formulas of the first example and of the second. Gives the first, at the time `to`. */
async function compare(t, names, pairs, { to, within }) {
  const [first, second] = await Promise.all(names.map((name) => loadExample(t, name)));
  for (const [one, other] of pairs) assertNear(sample(first, one, { to }), sample(second, other, { to }), within, one);
  return first;
}

test("the die as bodies and the die with 16 typed gaps agree, knock for knock", async (t) => {
  const places = { "cup.x": "X", "cup.y": "Y", "cup.angle": "Θ", "die.x": "x", "die.y": "y", "die.angle": "θ" };
  const pairs = [...Object.entries(places), ["die.spin", "θ'"], ["knock.count", "knock.count"]];
  const sim = await compare(t, ["die-in-cup", "die-in-cup-lagrangian"], pairs, { to: 3, within: 1e-6 });
  assert.ok(sim.read("knock.count") >= 8);
});

test("the billiard as a contact and as an event agree", async (t) => {
  const pairs = Object.entries({ "ball.x": "x", "ball.y": "y", "bounce.count": "bounce.count" });
  const sim = await compare(t, ["billiard", "billiard-event"], pairs, { to: 5, within: 1e-8 });
  assert.ok(sim.read("bounce.count") >= 10);
});

test("the double pendulum's multipliers are the reactions of its pins", async (t) => {
  const reactions = ["top.fx", "top.fy", "hinge.fx", "hinge.fy"].map((force, i) => [force, `F${i + 1}.multiplier`]);
  const pairs = [["upper.angle", "θ0"], ["lower.angle", "θ1"], ...reactions];
  await compare(t, ["double-pendulum", "double-pendulum-lagrangian"], pairs, { to: 4, within: 1e-6 });
});
