import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import {
  answer,
  box,
  disc,
  floor,
  g,
  gravity,
  joint,
  loaded,
  omegasOf,
  on,
  rod,
  rowsOf,
  spring,
} from "../../support/studies.js";

const { sqrt, sin, PI } = Math;
const ratios = (found, expected) => found.map((value, i) => (expected[i] ? value / expected[i] - 1 : value));
async function assertOmegas(scenario, expected, within = 1e-9, count) {
  assertNear(
    ratios(await omegasOf(scenario, count), expected),
    expected.map(() => 0),
    within,
  );
}

test("a small swing in a mode's shape has the mode's period", async (t) => {
  const scenario = {
    params: { a: 0, b: 0 },
    gravity,
    bodies: {
      arm: rod(1, ["sin(a)/2", "-cos(a)/2"], "a - pi/2"),
      bob: { mass: 0.4, position: ["sin(a) + 0.7*sin(b)", "-cos(a) - 0.7*cos(b)"] },
    },
    joints: { pivot: joint("pin", [0, 0], on("arm", -0.5)), cord: joint("link", on("arm", 0.5), "bob") },
    measures: { T: { period: "arm.angle" } },
  };
  const modes = await rowsOf(scenario, "modes", ["arm.angle", "(bob.x - 2*arm.x)/0.7"]);
  assert.equal(modes.length, 2);
  for (const { frequency, values } of modes) {
    const sim = await loaded(t, scenario, { set: { a: 1e-4, b: 1e-4 * values[1] } });
    sim.advanceTo(10);
    assertNear(sim.read("T") * frequency, 1, 1e-6);
  }
});

test("a parallelogram with a link too many swings as one pendulum", () =>
  assertOmegas(
    {
      gravity,
      bodies: { seat: rod(2, [0.6, -0.8], 0) },
      joints: { hanger: joint("link", ["i", 0], on("seat", "i"), { for: "i in -1..1" }) },
    },
    [sqrt(g)],
  ));

test("a disc rocks in a bowl, whether a joint, friction or nothing makes it roll", async () => {
  const bowl = { shape: { type: "circle", radius: 2, hollow: true }, fixed: true };
  const scene = { gravity, bodies: { bowl, wheel: disc(0.5, ["1.5*sin(0.2)", "-1.5*cos(0.2)"]) } };
  await assertOmegas({ ...scene, joints: { tread: joint("roll", "bowl", "wheel") } }, [sqrt(g / 2.25)]);
  await assertOmegas({ ...scene, contacts: { hit: { restitution: 0, friction: 1 } } }, [sqrt(g / 2.25)]);
  await assertOmegas({ ...scene, contacts: { hit: { restitution: 0 } } }, [0, sqrt(g / 1.5)]);
});

test("an ellipse rocks on the floor, and tips from its end", async () => {
  const [a, b] = [2, 1];
  const scene = (angle, y) => ({
    gravity,
    bodies: { floor, egg: { shape: { type: "ellipse", a, b }, angle, position: [0, y] } },
    contacts: { hit: { restitution: 0, friction: 1 } },
  });
  await assertOmegas(scene(0, b), [sqrt((g * (a ** 2 / b - b)) / ((a ** 2 + b ** 2) / 4 + b ** 2))], 1e-8);
  assert.equal((await rowsOf(scene(PI / 2, a), "equilibrium"))[0].stable, false);
});

test("a bead on a track has the frequency of its curvature", () =>
  assertOmegas(
    {
      gravity,
      bodies: { wire: { shape: { type: "graph", y: "x^2" } }, bead: { position: [0.5, 0.25] } },
      joints: { rail: joint("track", "wire", "bead") },
    },
    [sqrt(2 * g)],
  ));

test("gears add their inertias by the square of the ratio", () =>
  assertOmegas(
    {
      bodies: { small: disc(1, [0, 0], { inertia: 2 }), large: disc(3, [4, 0], { inertia: 18 }) },
      joints: {
        a: joint("pin", [0, 0], "small"),
        b: joint("pin", [4, 0], "large"),
        mesh: joint("gear", "small", "large", { radii: [1, 3] }),
      },
      forces: { coil: joint("torsion", "world", "small", { stiffness: 100, angle: 0.3 }) },
    },
    [5],
  ));

test("a skate on springs swings along its blade and about it, but not across it", async () => {
  const omegas = await omegasOf({
    bodies: { sled: box(1, 1, [0, 0], { mass: 2, inertia: 3 }) },
    joints: { blade: { type: "skate", on: "sled", axis: [1, 0] } },
    forces: {
      coil: spring([0, 0], "sled", 8, 0),
      twist: joint("torsion", "world", "sled", { stiffness: 27, angle: 0 }),
    },
  });
  assertNear(omegas, [2, 3]);
});

test("a taut rope is a pendulum, and soft ground is a spring", async () => {
  await assertOmegas(
    {
      gravity,
      bodies: { bob: { position: [0.3, -1] } },
      joints: { cord: joint("rope", [0, 0], "bob", { length: 2 }) },
    },
    [sqrt(g / 2)],
  );
  const ball = { gravity, bodies: { floor, ball: { position: [0, 0.1] } }, contacts: { hit: { stiffness: 400 } } };
  await assertOmegas(ball, [0, 20], 1e-7);
});

test("a typed constraint adds the stiffness of its multiplier", () =>
  assertOmegas(
    { coordinates: { x: 0.6, y: -0.8 }, lagrangian: "(x'^2 + y'^2)/2 - 4*y", constraints: { arm: "x^2 + y^2 - 1" } },
    [2],
  ));

test("gyroscopic forces split a frequency, and steady a hilltop", async () => {
  const charge = (k) => ({
    coordinates: { x: 0, y: 0 },
    lagrangian: `(x'^2 + y'^2 - (${k})*(x^2 + y^2) + 3*(x*y' - y*x'))/2`,
  });
  await assertOmegas(charge(4), [1, 4]);
  await assertOmegas(charge(-2), [1, 2]);
  assert.equal((await rowsOf(charge(-2), "equilibrium"))[0].stable, true);
  assert.equal((await rowsOf(charge(-3), "equilibrium"))[0].stable, false);
});

test("each real eigenvalue is a row", async () => {
  const modes = async (acceleration) =>
    (await rowsOf({ coordinates: { x: { acceleration } } }, "modes")).map(({ omega, damping }) => [omega, damping]);
  assertNear(await modes("-5*x' - 4*x"), [
    [1, 1],
    [4, 1],
  ]);
  assertNear(
    await modes("-4*x' - 4*x"),
    [
      [2, 1],
      [2, 1],
    ],
    1e-7,
  );
  assertNear(await modes("-3*x'"), [
    [0, 0],
    [3, 1],
  ]);
  assertNear(await modes("-x - 0.2*x' - x'*abs(x')"), [[1, 0.1]]);
});

test("a free beam has three free motions, then its own frequencies", async () => {
  for (const elements of [16, 200]) {
    const beams = { bar: { from: [0, 0], to: [0.6, 0.8], mass: 1, bending: 1, axial: 1e6, elements } };
    await assertOmegas({ beams }, [0, 0, 0, 4.730040745 ** 2, 7.853204624 ** 2], 1e-4, 5);
  }
});

test("a beam's damping grows with the frequency", async () => {
  for (const elements of [16, 100]) {
    const scenario = {
      beams: { bar: { from: [0, 0], to: [1, 0], mass: 1, bending: 1, axial: 1e6, damping: 0.001, elements } },
      joints: { wall: joint("weld", [0, 0], { body: "bar", along: 0 }) },
    };
    const rows = await rowsOf(scenario, { type: "modes", count: 2 });
    const omegas = [1.875104069 ** 2, 4.694091133 ** 2];
    assertNear(
      rows.map(({ omega, damping }) => [omega, 2000 * damping]),
      omegas.map((omega) => [omega, omega]),
      1e-3,
    );
  }
});

test("a square net has each of its double frequencies twice", async () => {
  const n = 30;
  const scenario = {
    bodies: {
      node: {
        for: `i in 0..${n}, j in 0..${n}`,
        position: ["i", "j"],
        fixed: `mod(i, ${n}) == 0 or mod(j, ${n}) == 0`,
      },
    },
    forces: {
      warp: spring("node[i,j]", "node[i+1,j]", 1, 0, { for: `i in 0..${n - 1}, j in 1..${n - 1}` }),
      weft: spring("node[i,j]", "node[i,j+1]", 1, 0, { for: `i in 1..${n - 1}, j in 0..${n - 1}` }),
    },
  };
  const omega = (a, b) => 2 * Math.hypot(sin((a * PI) / (2 * n)), sin((b * PI) / (2 * n)));
  await assertOmegas(scenario, [...Array(2).fill(omega(1, 1)), ...Array(4).fill(omega(1, 2)), omega(2, 2)], 1e-9, 7);
});

test("a long hanging chain has the zeros of Bessel's function", () =>
  assertOmegas(
    {
      gravity,
      bodies: { bead: { for: "i in 0..500", position: [0, "-i/500"], fixed: "i == 0", mass: "1 - (i == 500)/2" } },
      joints: { bar: joint("link", "bead[i]", "bead[i+1]", { for: "i in 0..499" }) },
    },
    [2.404825558, 5.52007811].map((zero) => (zero * sqrt(g)) / 2),
    1e-4,
    2,
  ));

test("a shape is NaN where the first formula stands still, unless it is scaled by the largest", async (t) => {
  const sim = await loaded(t, { coordinates: { x: { acceleration: "-x" }, y: { acceleration: "-4*y" } } });
  const shapes = async (normalize) =>
    (await sim.study("modes", { get: ["x", "3*y"], normalize })).rows.map(({ values }) => values);
  assert.deepEqual(await shapes("first"), [
    [1, 0],
    [NaN, NaN],
  ]);
  assert.deepEqual(await shapes("largest"), [
    [1, 0],
    [0, 1],
  ]);
});

test("a kink at the rest is refused, with what to try", async () => {
  for (const acceleration of ["-x - abs(x)/2", "-sign(x)", "-x - 0.1*sign(x')"])
    await assert.rejects(answer({ coordinates: { x: { acceleration } } }, "modes"), /`x`.*(kink|jumps).*tanh/);
  const touching = { coordinates: { x: { acceleration: "-x" } }, contacts: { wall: { gap: "x", restitution: 1 } } };
  await assert.rejects(answer(touching, "modes"), /`wall` is closed but carries no force/);
});
