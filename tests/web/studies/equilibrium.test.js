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
  on,
  pointsOf,
  rod,
  rowsOf,
  spring,
} from "../../support/studies.js";

const { sqrt, sin, cos, tan, PI } = Math;

async function assertRest(scenario, expected, stable = true, within = 1e-9) {
  const [row] = await rowsOf(scenario, "equilibrium", Object.keys(expected));
  assertNear(row.values, Object.values(expected), within);
  assert.equal(row.stable, stable);
}
const along = (param, from, to) => ({ type: "equilibrium", along: { param, from, to } });

test("the rest is where a damped run ends", async (t) => {
  const scenario = {
    gravity,
    bodies: { bar: rod(2, [1, 0], 0), bob: { position: [2.5, -1] } },
    joints: { hinge: joint("pin", [0, 0], on("bar", -1)) },
    forces: {
      stay: spring([0, 2], on("bar", 0.5), 80, 2),
      coil: spring(on("bar", 1), "bob", 30, 1),
      wind: { type: "force", on: "bob", value: [2, 0] },
      air: { type: "drag", linear: 3 },
    },
  };
  const sim = await loaded(t, scenario);
  sim.advanceTo(60);
  const formulas = ["bar.angle", "bob.x", "bob.y", "hinge.fx", "hinge.fy", "stay.tension"];
  await assertRest(scenario, Object.fromEntries(formulas.map((formula) => [formula, sim.read(formula)])));
});

test("a box falls to the floor, which then carries it", () =>
  assertRest(
    {
      gravity,
      bodies: { floor, crate: box(2, 1, [3, 2], { mass: 4, angle: 0.1 }) },
      contacts: { hit: { restitution: 0.5 } },
    },
    { "crate.x": 3, "crate.y": 0.5, "crate.angle": 0, "hit.normal": 4 * g },
  ));

test("each contact of a stack carries what is above it", () =>
  assertRest(
    {
      gravity,
      bodies: { floor, low: box(2, 1, [0, 0.5], { mass: 3 }), high: box(1, 1, [0.2, 1.5]) },
      contacts: {
        base: { between: ["floor", "low"], restitution: 0, friction: 0.5 },
        top: { between: ["low", "high"], restitution: 0, friction: 0.5 },
      },
    },
    { "base.normal": 4 * g, "top.normal": g, "high.x": 0.2 },
  ));

const ladder = (friction) => ({
  gravity,
  bodies: { floor, wall: { ...floor, angle: -PI / 2 }, ladder: rod(4, [2 * cos(1.2), 2 * sin(1.2)], -1.2) },
  contacts: {
    foot: { between: ["floor", "ladder"], restitution: 0, friction },
    lean: { between: ["wall", "ladder"], restitution: 0 },
  },
});

test("friction holds a ladder, or it ends on the floor", async () => {
  await assertRest(ladder(0.5), { "ladder.angle": -1.2, "lean.normal": g / (2 * tan(1.2)), "foot.normal": g });
  await assertRest(ladder(0.1), { "ladder.y": 0, "foot.normal": g });
});

test("a block stays on a rough slope, and has no rest on a smooth one", async () => {
  const slope = (friction) => ({
    gravity: [g * sin(0.3), -g * cos(0.3)],
    bodies: { floor, block: box(2, 1, [0, 0.5]) },
    contacts: { hit: { restitution: 0, friction } },
  });
  await assertRest(slope(0.4), { "block.x": 0, "hit.friction": g * sin(0.3) });
  await assert.rejects(answer(slope(0.2), "equilibrium"), /block.* does not come to rest/);
});

test("a ball rests in a wedge, and on soft ground", async () => {
  const sides = { left: { ...floor, angle: -0.5 }, right: { ...floor, angle: 0.5 } };
  await assertRest(
    { gravity, bodies: { ...sides, ball: disc(0.2, [0.3, 1]) }, contacts: { hit: { restitution: 0 } } },
    { "ball.x": 0, "ball.y": 0.2 / cos(0.5), "hit.normal": g / cos(0.5) },
  );
  await assertRest(
    { gravity, bodies: { floor, ball: disc(0.2, [0, 1]) }, contacts: { hit: { stiffness: 1e4, exponent: 1.5 } } },
    { "ball.y": 0.2 - (g / 1e4) ** (2 / 3) },
  );
});

test("a lid rests on its stop", () =>
  assertRest(
    {
      gravity,
      bodies: { lid: rod(2, [1, 0], 0) },
      joints: { hinge: joint("pin", [0, 0], on("lid", -1), { limits: [-0.5, 1] }) },
    },
    { "lid.angle": -0.5, "abs(hinge.torque)": g * cos(0.5) },
  ));

test("friction in a joint holds what it can, as in a run", async () => {
  const collar = (friction) => ({
    gravity,
    bodies: { collar: {} },
    joints: { guide: joint("slot", [0, 0], "collar", { axis: [cos(0.3), sin(0.3)], friction }) },
  });
  await assertRest(collar(0.5), { "collar.x": 0, "guide.fy": g });
  await assert.rejects(answer(collar(0.1), "equilibrium"), /does not come to rest/);
  // It slides down until the spring and the friction hold it together.
  const held = { ...collar(0.1), forces: { coil: spring([0, 0], "collar", 10, 0) } };
  await assertRest(held, { "collar.x/cos(0.3)": (-g * (sin(0.3) - 0.1 * cos(0.3))) / 10 });
  const hinge = joint("pin", [0, 0], on("bar", -1), { friction: 0.5, radius: 0.2 });
  const bar = { gravity, bodies: { bar: rod(2, [cos(-1.2), sin(-1.2)], -1.2) }, joints: { hinge } };
  // It rests wherever its weight passes through the friction circle, whose radius is 0.1 m.
  await assertRest(bar, { "max(abs(bar.x), 0.1)": 0.1, "hinge.force": g });
});

test("a tackle balances twice its pull", () =>
  assertRest(
    {
      gravity,
      bodies: { sheave: disc(0.5, [0, -2], { mass: 6 }), hand: { position: [0.5, 0], mass: 0.1 } },
      joints: {
        line: { type: "cable", path: [[-0.5, 0], { around: "sheave", turn: "ccw" }, "hand"] },
        guide: joint("slot", [0.5, 0], "hand", { axis: [0, 1] }),
      },
      forces: { coil: spring([0.5, 2], "hand", 100, 2) },
    },
    { "line.tension": 3 * g, "hand.y": -0.031 * g, "sheave.y": -2 - 0.0155 * g },
  ));

test("a controller's integral takes up the load", () =>
  assertRest(
    {
      coordinates: { x: { acceleration: "-5*x - 3*x' - z - 2" } },
      variables: { z: { derivative: "x - 1" } },
    },
    { x: 1, z: -7 },
  ));

test("time is held at 0", () =>
  assertRest(
    {
      bodies: { base: { fixed: true, position: ["cos(3*t) + t", 0] }, bob: { position: [3, 0] } },
      forces: {
        coil: spring("base", "bob", 4, 1, { damping: 2 }),
        push: { type: "force", on: "bob", value: ["2*cos(t)", 0] },
      },
    },
    { "bob.x": 2.5, "coil.tension": 2 },
  ));

test("the rest has the same digits in nanometres, and far from the origin", async () => {
  for (const [unit, shift] of [
    [1e-9, 0],
    [1, 1e5],
  ]) {
    const scenario = {
      gravity: [0, -g * unit],
      bodies: { bob: { position: [shift + 0.6 * unit, -0.8 * unit] } },
      forces: { coil: spring([shift, 0], "bob", 20, unit) },
    };
    await assertRest(scenario, { [`bob.y/${unit}`]: -1 - g / 20, [`(bob.x - ${shift})/${unit}`]: 0 });
  }
});

test("a long chain hangs as statics says", async () => {
  const links = 400;
  const [{ values, stable }] = await rowsOf(
    {
      gravity,
      bodies: {
        bead: {
          for: `i in 0..${links}`,
          position: ["0.8*i", "0.6*(abs(i - 200) - 200)"],
          fixed: `mod(i, ${links}) == 0`,
        },
      },
      joints: { bar: joint("link", "bead[i]", "bead[i+1]", { for: `i in 0..${links - 1}` }) },
    },
    "equilibrium",
    ["abs(bar[0].fx)", "abs(bar[0].fy)"],
  );
  let span = 0;
  for (let i = 0; i < links; i++) span += values[0] / Math.hypot(values[0], g * (i - (links - 1) / 2));
  assertNear([span, values[1], +stable], [0.8 * links, (g * (links - 1)) / 2, 1], 1e-7);
});

test("a fold, a transcritical point and a Hopf point lie where their normal forms have them", async () => {
  const flow = (p, derivatives, values) => ({
    params: { p },
    variables: Object.fromEntries(
      Object.entries(derivatives).map(([name, derivative], i) => [name, { value: values[i], derivative }]),
    ),
  });
  const fold = await rowsOf(flow(1, { x: "p - 0.3 - x^2" }, [1]), along("p", 1, -1), ["x"]);
  assertNear([pointsOf(fold, "fold"), fold.at(-1).values], [[0.3], [-sqrt(0.7)]]);
  assert.deepEqual([fold[0].stable, fold.at(-1).stable], [true, false]);
  const crossing = await rowsOf(flow(0, { x: "p*x - x^2" }, [0]), along("p", -1, 1), ["x"]);
  assertNear(pointsOf(crossing, "branch"), [0]);
  for (const { params, values, branch } of crossing) assertNear(values[0], branch === 0 ? 0 : params.p);
  assert.equal(crossing.at(-1).branch, 2);
  const brusselator = flow(1, { x: "2 - (p + 1)*x + x^2*y", y: "p*x - x^2*y" }, [2, 1]);
  assertNear(pointsOf(await rowsOf(brusselator, along("p", 1, 7)), "hopf"), [5]);
});

test("Lorenz's rests branch at 1, and lose their stability at 470/19", async () => {
  const variables = {
    x: { derivative: "10*(y - x)" },
    y: { derivative: "x*(r - z) - y" },
    z: { derivative: "x*y - 8/3*z" },
  };
  const rows = await rowsOf({ params: { r: 0.5 }, variables }, along("r", 0.5, 30));
  assertNear([pointsOf(rows, "branch"), pointsOf(rows, "hopf")], [[1], [470 / 19, 470 / 19]], 1e-8);
});

test("a pinned beam buckles at Euler's load", async () => {
  const rows = await rowsOf(
    {
      params: { P: 0 },
      beams: { bar: { from: [0, 0], to: [1, 0], mass: 1, bending: 1, axial: 1e7, elements: 8 } },
      points: { end: { body: "bar", along: 1 } },
      joints: {
        foot: joint("pin", [0, 0], { body: "bar", along: 0 }),
        guide: joint("slot", [0, 0], "end", { axis: [1, 0] }),
      },
      forces: { load: { type: "force", on: "end", value: ["-P", 0] } },
    },
    along("P", 0, 15),
  );
  assertNear(pointsOf(rows, "branch"), [PI ** 2], 2e-3);
  assert.ok(rows.every(({ branch, stable, params, point }) => point || stable === (branch > 0 || params.P < PI ** 2)));
});

test("a branch passes the load at which a contact lets go", async () => {
  const rows = await rowsOf(
    {
      params: { h: 1 },
      coordinates: { y: { acceleration: "10*(h - y) - 20" } },
      contacts: { ground: { gap: "y", restitution: 0 } },
    },
    along("h", 1, 3),
    ["y", "ground.normal"],
  );
  for (const { params, values } of rows)
    assertNear(values, [Math.max(0, params.h - 2), Math.max(0, 20 - 10 * params.h)]);
  assert.equal(rows.at(-1).params.h, 3);
});
