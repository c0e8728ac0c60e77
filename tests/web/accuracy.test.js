// Ordinary models at default settings: features that a step could pass over, switches, scale, and stiffness.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";

/** The readings at a time, of a run that gives no warning. */
async function readAt(scenario, time, formulas, options) {
  const sim = await load(scenario, options);
  try {
    sim.advanceTo(time);
    assert.deepEqual(sim.warnings, []);
    return formulas.map((formula) => sim.read(formula));
  } finally {
    sim.dispose();
  }
}
const typed = (acceleration, value = 0, rate = 0) => ({ coordinates: { x: { value, rate, acceleration } } });

/** The integral of sin^n over half a turn, for an even n (Wallis). */
const wallis = (n) => (n === 0 ? Math.PI : ((n - 1) / n) * wallis(n - 2));

for (const method of ["auto", "dop853", "radau"]) {
  test(`no pulse is passed over by ${method}`, async () => {
    const pulses = [
      ["sin(t)^100", 10 * Math.PI, 10 * wallis(100)],
      ["exp(-((t - 70)/0.01)^2)", 100, 0.01 * Math.sqrt(Math.PI)],
      ["1/(1 + ((t - 70)/0.01)^40)", 100, (0.02 * (Math.PI / 40)) / Math.sin(Math.PI / 40)],
      ["1/cosh(200*(t - 31))^2", 50, 0.01],
      ["((1 + cos(t - 3))/2)^200", 4 * Math.PI, 4 * wallis(400)],
    ];
    for (const [force, time, impulse] of pulses)
      assertNear(await readAt(typed(force), time, ["x'"], { method }), [impulse], 1e-9, force);
  });

  test(`no wall is passed through by ${method}`, async () => {
    for (const force of ["12*x^-13", "exp(-40*x)", "1/(1 + (3*x)^30)*50"])
      assertNear(await readAt(typed(force, 1000, -1), 2000, ["x'"], { method }), [1], 1e-8, force);
  });
}

test("friction comes to rest however it is typed", async () => {
  for (const force of ["-2*sign(x')", "2*sign(-x')", "-2*x'/abs(x')", "-abs(x')/x'*2", "if(x' > 0, -2, 2)"])
    assertNear(await readAt(typed(force, 0, 1), 3, ["x", "x'"]), [0.25, 0], 1e-12, force);
});

test("friction along the velocity stops each body at its own time", async () => {
  for (const speed of ["hypot(p[i].vx, p[i].vy)", "sqrt(p[i].vx^2 + p[i].vy^2)"]) {
    const value = ["x", "y"].map((axis) => `-2*p[i].v${axis}/${speed}`);
    const scenario = {
      bodies: { p: { for: "i in 1..4", velocity: ["0.6*i", "0.8*i"] } },
      forces: { ice: { for: "i in 1..4", type: "force", on: "p[i]", value } },
    };
    const distances = await readAt(scenario, 3, ["p[1].x", "p[2].y", "p[3].x", "p[4].y", "energy.error"]);
    assertNear(distances, [0.15, 0.8, 1.35, 3.2, 0], 1e-9, speed);
  }
});

test("friction along the velocity lets go when the push passes it", async () => {
  const value = ["0.6*t - 2*p.vx/hypot(p.vx, p.vy)", "0.8*t - 2*p.vy/hypot(p.vx, p.vy)"];
  const scenario = { bodies: { p: {} }, forces: { ice: { type: "force", on: "p", value } } };
  assertNear(await readAt(scenario, 5, ["p.x", "p.y"]), [0.6 * 4.5, 0.8 * 4.5], 1e-8);
});

test("a parallelogram goes round through its flat positions wherever it stands", async () => {
  const linkage = (far) => {
    const crank = (x) => ({
      shape: { type: "rod", length: 1 },
      position: [far + x, far + 0.5],
      angle: "pi/2",
      spin: -5,
      velocity: [2.5, 0],
    });
    const end = (body, x) => ({ body, at: [x, 0] });
    const pin = (...between) => ({ type: "pin", between });
    const top = { shape: { type: "rod", length: 2 }, position: [far + 1, far + 1], velocity: [5, 0] };
    return {
      bodies: { left: crank(0), right: crank(2), top },
      joints: {
        p: pin([far, far], end("left", -0.5)),
        q: pin(end("left", 0.5), end("top", -1)),
        r: pin(end("top", 1), end("right", 0.5)),
        s: pin([far + 2, far], end("right", -0.5)),
      },
    };
  };
  for (const far of [0, 100, 1000])
    assertNear(await readAt(linkage(far), 4, ["left.angle", "top.angle"]), [Math.PI / 2 - 20, 0], 1e-10 * (10 + far));
  // At 10 km, each flat position magnifies the round-off of the coordinates so much that the self-check may speak up.
  const sim = await load(linkage(1e4));
  sim.advanceTo(4);
  assertNear([sim.read("left.angle"), sim.read("top.angle")], [Math.PI / 2 - 20, 0], 1e-6);
  sim.dispose();
});

test("auto changes to radau while a model is stiff, and back", async (t) => {
  // z follows cos t exactly, whatever its rate of decay.
  const z = { value: 1, derivative: "-1e7*exp(-t^2)*(z - cos(t)) - sin(t)" };
  const sim = await load({ variables: { z } });
  t.after(() => sim.dispose());
  sim.advanceTo(1);
  assert.equal(sim.method, "radau");
  sim.advanceTo(300);
  assert.notEqual(sim.method, "radau");
  assertNear(sim.read("z"), Math.cos(300), 1e-9);
});

test("a tiny stiff variable keeps its digits beside a large motion", async () => {
  const z = { value: 1e-12, derivative: "-1e5*exp(-t^2)*(z - 1e-12*cos(t)) - 1e-12*sin(t)" };
  const scenario = { coordinates: { x: { value: 100, rate: 50, acceleration: "-x" } }, variables: { z } };
  assertNear(await readAt(scenario, 30, ["1e12*z"]), [Math.cos(30)], 1e-11);
});

test("the work of an implicit step grows with the length of a chain", async () => {
  const evaluationsPerStep = async (n) => {
    const neighbours = "if(i > 1, z[i-1], 1) + if(i < n, z[i+1], 0)";
    const z = { for: "i in 1..n", value: 0, derivative: `1e6*(${neighbours} - 2*z[i])` };
    const sim = await load({ params: { n }, variables: { z } }, { method: "radau", tolerance: 1e-8 });
    sim.advanceTo(10);
    assertNear(sim.read("z[1]"), n / (n + 1), 1e-7);
    const { steps, evaluations } = sim.stats();
    sim.dispose();
    return evaluations / steps;
  };
  assert.ok((await evaluationsPerStep(300)) < 2 * (await evaluationsPerStep(30)));
});

test("a run that fails its self-check says so, and is trusted no further", async (t) => {
  const input = { coordinates: { x: 1 }, lagrangian: "x'^2/2 - 50*x^2", run: { method: "euler", step: 0.05 } };
  const { status, stderr } = await pendula(["run", "-", "--at", "20"], { input });
  assert.equal(status, 0);
  assert.match(stderr, /fails its self-check at t = .*`x`.*shorter `step`/);
  const sim = await load(input);
  t.after(() => sim.dispose());
  const { reason, time } = await sim.verify({ until: 20, distance: 1e30 });
  assert.equal(reason, "faulty");
  assert.ok(time < 5);
});
