// Generated smooth models keep their answer when they are rescaled, moved, respelt or padded with idle bodies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { seeded } from "../support/random.js";

const SEEDS = Number(process.env.PENDULA_SEEDS) || 16;
const DURATION = 2;

/** Three particles on round numbers, with springs, a link, a push in pulses, dry friction and a repulsion. */
function draw(seed) {
  const random = seeded(seed);
  const pick = (...choices) => random.pick(choices);
  const pair = (...choices) => [pick(...choices), pick(...choices)];
  return {
    positions: [
      [-1, 0],
      [1, pick(0, 0.25)],
      [pick(-1, 0, 1), 2],
    ],
    velocities: [[pick(1, 2), 0], pair(0, -1), [0, 0]],
    masses: [1, pick(1, 2), pick(0.5, 1)],
    stiffness: pick(0, 1, 4),
    damping: pick(0, 0.5),
    gravity: pick(0, -1),
    friction: pick(0, 0.5, 3),
    pulse: pick(0, 5),
    hasLink: pick(false, true),
  };
}

/** Lengths are in units of `unit` metres, and all is moved by `far` of them. */
function scenarioOf(model, { unit = 1, far = 0, respelt = false, idle = 0 }) {
  const place = (point) => point.map((x) => (x + far) * unit);
  const bodies = Object.fromEntries(
    ["a", "b", "c"].map((name, i) => [
      name,
      {
        mass: model.masses[i],
        position: place(model.positions[i]),
        velocity: model.velocities[i].map((v) => v * unit),
      },
    ]),
  );
  if (idle > 0) bodies.idle = { for: `i in 1..${idle}`, position: [`(${far} + 10*i)*u`, `(${far} + 50)*u`] };
  const [onA, onB] = respelt
    ? ["-mu*(a.vx - b.vx)/abs(b.vx - a.vx)", "if(b.vx < a.vx, mu, -mu)"]
    : ["-mu*sign(a.vx - b.vx)", "mu*sign(a.vx - b.vx)"];
  const forces = {
    repulsion: { type: "pair", energy: respelt ? "(r - u)*(r - u)*20" : "20*(u - r)^2", cutoff: "u" },
    spring: { type: "spring", between: ["b", "c"], stiffness: model.stiffness, damping: model.damping, length: "2*u" },
    rubA: { type: "force", on: "a", value: [onA, 0] },
    rubB: { type: "force", on: "b", value: [onB, 0] },
    push: { type: "force", on: "c", value: [`${model.pulse}*u*${respelt ? "(1 - cos(t)^2)^40" : "sin(t)^80"}`, 0] },
  };
  const joints = model.hasLink ? { arm: { type: "link", between: [place([model.positions[2][0], 3]), "c"] } } : {};
  return { params: { u: unit, mu: model.friction * unit }, gravity: [0, model.gravity * unit], bodies, forces, joints };
}

async function positionsOf(model, variant) {
  const sim = await load(scenarioOf(model, variant));
  try {
    sim.advanceTo(DURATION);
    assert.deepEqual(sim.warnings, [], JSON.stringify(variant));
    const { unit = 1, far = 0 } = variant;
    return ["a.x", "a.y", "b.x", "b.y", "c.x", "c.y"].map((formula) => sim.read(formula) / unit - far);
  } finally {
    sim.dispose();
  }
}

const VARIANTS = [{ unit: 1e-12 }, { unit: 1e9 }, { far: 1000 }, { respelt: true }, { idle: 20 }];

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`model ${seed}`, async () => {
    const model = draw(seed);
    const plain = await positionsOf(model, {});
    for (const variant of VARIANTS)
      assertNear(await positionsOf(model, variant), plain, variant.far ? 1e-6 : 1e-8, JSON.stringify(variant));
  });
}
