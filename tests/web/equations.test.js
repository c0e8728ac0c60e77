import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { caseText } from "../support/command.js";
import { evaluateTex } from "../support/tex.js";

const tex = String.raw;

async function typeset(t, scenario, options) {
  const sim = await load(scenario, options);
  t.after(() => sim.dispose());
  const parts = sim.equations();
  const linesOf = (title) => parts.find((part) => part.title === title)?.lines ?? [];
  return { sim, parts, linesOf };
}

/** The printed equations of motion must hold for the accelerations and multipliers that the engine finds. */
async function assertHolds(t, scenario, coordinates, others = {}, time = 0.7) {
  const { sim, linesOf } = await typeset(t, scenario);
  sim.advanceTo(time);
  const values = { t: time };
  for (const [symbol, value] of linesOf("Values").map((line) => line.split(" = ")))
    values[symbol] = evaluateTex(value, {});
  for (const [symbol, formula] of Object.entries(others)) values[symbol] = sim.read(formula);
  for (const [formula, [letter, subscript]] of Object.entries(coordinates)) {
    for (const [dots, top] of [letter, tex`\dot{${letter}}`, tex`\ddot{${letter}}`].entries())
      values[subscript === undefined ? top : `${top}_{${subscript}}`] = sim.read(formula + "'".repeat(dots));
  }
  const lines = linesOf("Equations of motion");
  assert.equal(lines.length, Object.keys(coordinates).length);
  for (const line of lines) assertNear(...line.split(" = ").map((side) => evaluateTex(side, values)), 1e-6, line);
}

const doublePendulum = {
  params: { m1: 1.3, m2: 0.7, l1: 1.1, l2: 0.6, g: 9.81 },
  coordinates: { theta1: { value: 1 }, theta2: { value: 2 } },
  let: { x1: "l1*sin(theta1)", y1: "-l1*cos(theta1)", x2: "x1 + l2*sin(theta2)", y2: "y1 - l2*cos(theta2)" },
  lagrangian: "m1*(x1'^2 + y1'^2)/2 + m2*(x2'^2 + y2'^2)/2 - m1*g*y1 - m2*g*y2",
};

test("the double pendulum reads as in a textbook", async (t) => {
  const { linesOf } = await typeset(t, doublePendulum);
  const both = tex`\left(m_{1} + m_{2}\right)`;
  const between = tex`\left(\theta_{1} - \theta_{2}\right)`;
  assert.equal(
    linesOf("Equations of motion")[0],
    tex`${both} l_{1}^{2} \ddot{\theta}_{1} + m_{2} l_{1} l_{2} \ddot{\theta}_{2} \cos${between} + ` +
      tex`m_{2} l_{1} l_{2} \dot{\theta}_{2}^{2} \sin${between} + ${both} g l_{1} \sin \theta_{1} = 0`,
  );
});

test("a param stays a symbol, with the value that was set", async (t) => {
  const scenario = { params: { ω: 1 }, coordinates: { x: { acceleration: "-ω^2*x" } } };
  const { linesOf } = await typeset(t, scenario, { set: { ω: "2*pi/3" } });
  assert.deepEqual(linesOf("Equations of motion"), [tex`\ddot{x} = -\omega^{2} x`]);
  assert.deepEqual(linesOf("Values"), [tex`\omega = \frac{2\pi}{3}`]);
});

test("printed equations hold along the motion", async (t) => {
  const theta = tex`\theta`;
  const plane = { x: ["x"], y: ["y"] };
  await assertHolds(t, doublePendulum, { theta1: [theta, 1], theta2: [theta, 2] });
  await assertHolds(t, caseText("lagrange-n-links"), { "θ[0]": [theta, 0], "θ[1]": [theta, 1], "θ[2]": [theta, 2] });
  await assertHolds(t, caseText("lagrange-turning-wire"), plane, { [tex`\lambda_{\mathrm{wire}}`]: "wire.multiplier" });
  await assertHolds(
    t,
    caseText("lagrange-skate"),
    { ...plane, φ: [tex`\varphi`] },
    { [tex`\lambda_{\mathrm{blade}}`]: "blade.multiplier" },
  );
  const lagrangians = [
    "(2*sin(x)^2 + 3*cos(x)^2)*x'^2 + (cos(y)^2 + a*sin(y)^2)*y'^2 + sin(x)*cos(y) - cos(x)*sin(y)",
    "x'^2 + y'^2 + cos(x)*cos(y) - sin(x)*sin(y) + sin(y - x)*(cos(2*x)^2 - sin(2*x)^2) + sin(x)*cos(y) + cos(x)*sin(y)",
    "-a*sqrt(9 - x'^2 - y'^2) + a/hypot(x - 3, y) - (1 - x)^3/(a - y)^2/50",
    "exp(-a*t)*(x'^2 + cosh(y)*y'^2) - abs(x - a)*log(2 + y^2) + atan(x*y) + (x^2 + 1)^(1/3)",
  ];
  for (const lagrangian of lagrangians)
    await assertHolds(
      t,
      { params: { a: 4.5 }, coordinates: { x: { value: 0.3, rate: 0.2 }, y: { value: 0.8 } }, lagrangian },
      plane,
    );
});

test("those of bodies hold too, with their springs, joints and contacts", async (t) => {
  const of = (body, parts) =>
    Object.fromEntries(parts.map((part) => [`${body}.${part}`, [part === "angle" ? tex`\theta` : part, body]]));
  const swing = {
    params: { m: 2, k: 30, g: 9.81, d: 0.4 },
    gravity: [0, "-g"],
    bodies: { a: { shape: { type: "rod", length: 0.8 }, mass: "m", position: ["d", 0] }, b: { position: [1, -1] } },
    joints: { p: { type: "pin", between: [[0, 0], { body: "a", at: ["-d", 0] }] } },
    forces: {
      s: { type: "spring", between: [{ body: "a", at: ["d", 0] }, "b"], stiffness: "k", length: 1, damping: 0.3 },
    },
  };
  const reactions = { [tex`\lambda_{p,1}`]: "p.fx", [tex`\lambda_{p,2}`]: "p.fy" };
  await assertHolds(t, swing, { ...of("a", ["x", "y", "angle"]), ...of("b", ["x", "y"]) }, reactions);
  const rolling = {
    gravity: [0, -10],
    bodies: {
      a: { shape: { type: "circle", radius: 0.2 }, position: ["0.8*sin(0.5)", "-0.8*cos(0.5)"] },
      b: { shape: { type: "circle", radius: 1, hollow: true }, fixed: true },
    },
    contacts: { c: { restitution: 0, friction: 1 } },
  };
  await assertHolds(t, rolling, of("a", ["x", "y", "angle"]), { "N_{c}": "c.normal", "R_{c}": "c.friction" }, 0.2);
});

test("a gap has its impact equations", async (t) => {
  const { linesOf } = await typeset(t, caseText("impact-pendulum-wall"));
  assert.equal(linesOf("Gaps")[0], tex`g_{\mathrm{wall}} = x`);
  assert.equal(linesOf("Impact equations")[0], tex`\Delta \dot{x} = 2 \Lambda_{\mathrm{string}} x + P_{\mathrm{wall}}`);
  assert.ok(
    linesOf("Impact equations")[2].startsWith(
      tex`\dot{g}_{\mathrm{wall}}^{+} = -\frac{1}{2} \dot{g}_{\mathrm{wall}}^{-}`,
    ),
  );
});

test("two names never look alike", async (t) => {
  const { linesOf } = await typeset(t, {
    params: { theta1: 2 },
    coordinates: { θ_1: { acceleration: "theta1 - θ_1" } },
  });
  assert.deepEqual(linesOf("Equations of motion"), [tex`\ddot{\theta}_{1} = \texttt{theta1} - \theta_{1}`]);
});

test("what is too large gets a note", async (t) => {
  const doubling = {
    coordinates: { x: 1 },
    let: { a: { for: "i in 0..40", value: "if(i == 0, x, sin(a[i-1])*cos(a[i-1]))" } },
    lagrangian: "x'^2 - a[40]",
  };
  assert.match((await typeset(t, doubling)).parts[0].note, /too large/);
  assert.match((await typeset(t, caseText("lagrange-n-links"), { set: { N: 40 } })).parts[0].note, /40 coordinates/);
});
