import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { answer, disc, floor, g, gravity, joint, loaded, on, rod, rowsOf, spring } from "../../support/studies.js";

const { sin, cos, cosh, sinh, sqrt, hypot, atan2, PI } = Math;
const response = (input, output, omega) => ({ type: "response", input, output, omega });

/** `build` makes the scenario with a formula wherever the input stands. The run has 1e-5·sin(ω·t) there. */
async function assertAsInRun(t, build, outputs, omega, settle) {
  const small = 1e-5;
  const runs = await Promise.all([small, -small].map((size) => loaded(t, build(`(${size}*sin(${omega}*t))`))));
  for (const output of outputs) {
    const [{ gain, phase }] = await rowsOf({ ...build("u"), params: { u: 0 } }, response("u", output, [omega]));
    for (const time of [settle, settle + PI / 2 / omega]) {
      const [up, down] = runs.map((run) => (run.advanceTo(time), run.read(output)));
      assertNear((up - down) / (2 * small), gain * sin(omega * time + phase), 1e-5 * gain, output);
    }
  }
}

test("a shaken pivot moves a linkage, and loads its joints, as in a run", (t) =>
  assertAsInRun(
    t,
    (u) => ({
      gravity,
      bodies: { arm: rod(1, [0, -0.5], -PI / 2), bob: { position: [0, -2] } },
      joints: { pivot: joint("pin", [u, 0], on("arm", -0.5)), cord: joint("link", on("arm", 0.5), "bob") },
      forces: { air: { type: "drag", linear: 4 } },
    }),
    ["bob.x", "arm.spin", "bob.ax", "pivot.fx"],
    3,
    25,
  ));

test("a floor that is shaken sideways rolls a wheel as in a run", (t) =>
  assertAsInRun(
    t,
    (u) => ({
      gravity,
      bodies: { floor: { ...floor, position: [u, 0] }, wheel: disc(0.5, [0, 0.5]) },
      forces: { coil: spring([-2, 0.5], "wheel", 20, 2, { damping: 4 }) },
      contacts: { hit: { restitution: 0, friction: 1 } },
    }),
    ["wheel.x", "wheel.spin", "coil.tension"],
    2,
    15,
  ));

test("a motor's angle and a controller's target drive as in a run", async (t) => {
  const shaft = (u) => ({
    bodies: { hub: disc(1, [0, 0]), rim: disc(2, [0, 0]) },
    joints: { motor: joint("pin", [0, 0], "hub", { angle: u }), bearing: joint("pin", [0, 0], "rim") },
    forces: { coupling: joint("torsion", "hub", "rim", { stiffness: 30, angle: 0, damping: 8 }) },
  });
  await assertAsInRun(t, shaft, ["rim.angle", "motor.torque"], 4, 12);
  const servo = (u) => ({
    coordinates: { x: { acceleration: `11*(${u} - x) - 6*x' + 6*z` } },
    variables: { z: { derivative: `${u} - x` } },
  });
  await assertAsInRun(t, servo, ["x", "z"], 2, 20);
});

test("an input may be a stiffness, a mass, or gravity", async () => {
  const scenario = {
    params: { k: 50, m: 2, g },
    gravity: [0, "-g"],
    bodies: { bob: { mass: "m", position: [0, -1] } },
    forces: { coil: spring([0, 0], "bob", "k", 1, { damping: 3 }) },
  };
  const [size, lag] = [hypot(50 - 2 * 16, 12), atan2(12, 50 - 2 * 16)];
  for (const [input, force] of Object.entries({ k: (2 * g) / 50, m: -g, g: -2 })) {
    const [{ gain, phase }] = await rowsOf(scenario, response(input, "bob.y", [4]));
    assertNear(
      [gain * cos(phase), gain * sin(phase)],
      [(force * cos(lag)) / size, (-force * sin(lag)) / size],
      1e-8,
      input,
    );
  }
});

test("a cantilever's tip has the receptance of the exact beam", async () => {
  const scenario = {
    params: { F: 0 },
    beams: { bar: { from: [0, 0], to: [1, 0], mass: 1, bending: 1, axial: 1e6 } },
    points: { tip: { body: "bar", along: 1 } },
    joints: { wall: joint("weld", [0, 0], { body: "bar", along: 0 }) },
    forces: { push: { type: "force", on: "tip", value: [0, "F"] } },
  };
  for (const { omega, gain, phase } of await rowsOf(scenario, response("F", "tip.y", { from: 1, to: 30, count: 5 }))) {
    const b = sqrt(omega);
    const exact = (sin(b) * cosh(b) - cos(b) * sinh(b)) / (b ** 3 * (1 + cos(b) * cosh(b)));
    assertNear((gain * cos(phase)) / exact, 1, 1e-3);
  }
});

test("the phase runs on past −π", async () => {
  const scenario = {
    params: { u: 0 },
    variables: { x: { for: "i in 0..4", derivative: "if(i == 0, u, x[max(i - 1, 0)]) - x[i]" } },
  };
  for (const { omega, gain, phase } of await rowsOf(scenario, response("u", "x[4]", { from: 0.1, to: 100, count: 12 })))
    assertNear([gain * hypot(1, omega) ** 5, phase], [1, -5 * Math.atan(omega)]);
});

test("a resonance without damping has no steady answer", async () => {
  const scenario = { params: { F: 0 }, coordinates: { x: { acceleration: "F - 4*x" } } };
  const error = await answer(scenario, response("F", "x", [1, 2, 3])).catch((error) => error);
  assert.match(error.message, /omega = 2 .*Add damping/);
  assertNear(error.partial.table, [[1, 1 / 3, 0]]);
});

test("a cart and pole have the textbook's A, B, C and D", async (t) => {
  const sim = await loaded(t, {
    params: { F: 0 },
    coordinates: { x: { force: "F" }, θ: 0 },
    lagrangian: "3*x'^2/2 + x'*θ'*cos(θ) + θ'^2/2 - 10*cos(θ)",
  });
  const { states, A, B, C, D } = await sim.linearSystem({ inputs: ["F"], outputs: ["x + sin(θ)", "x''"] });
  assert.deepEqual(states, ["x", "θ", "x'", "θ'"]);
  assertNear(A, [
    [0, 0, 1, 0],
    [0, 0, 0, 1],
    [0, -5, 0, 0],
    [0, 15, 0, 0],
  ]);
  assertNear(
    [B, C, D],
    [
      [[0], [0], [0.5], [-0.5]],
      [
        [1, 1, 0, 0],
        [0, -5, 0, 0],
      ],
      [[0], [0.5]],
    ],
    1e-8,
  );
});

test("joints leave only the free coordinates among the states", async (t) => {
  const sim = await loaded(t, {
    params: { T: 0 },
    gravity,
    bodies: { arm: rod(1, [0, -0.5], -PI / 2) },
    joints: { pivot: joint("pin", [0, 0], on("arm", -0.5)) },
    forces: { motor: { type: "torque", on: "arm", value: "T" } },
  });
  const { states, A, B, C } = await sim.linearSystem({ inputs: ["T"], outputs: ["arm.x"] });
  assert.deepEqual(states, ["arm.angle", "arm.angle'"]);
  assertNear(
    [A, B, C],
    [
      [
        [0, 1],
        [-1.5 * g, 0],
      ],
      [[0], [3]],
      [[0.5, 0]],
    ],
  );
});
