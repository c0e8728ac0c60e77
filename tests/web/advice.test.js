// Following a message must lead to the model that was meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, load } from "../../dist/lib/index.js";
import { pendula } from "../support/command.js";

const pendulum = (lagrangian) => ({ params: { M: 1, length: 2 }, coordinates: { theta: 1, x: 0, q1: 0 }, lagrangian });

async function refusalOf(scenario, options) {
  const error = await load(scenario, options).then(
    () => assert.fail("it was accepted"),
    (error) => error,
  );
  assert.ok(error instanceof InputError);
  return error.message;
}

async function assertSays(scenario, ...parts) {
  const message = await refusalOf(scenario);
  for (const part of parts) assert.ok(message.includes(part), `${message} lacks ${part}`);
  return message;
}

test("a rate in another notation gets the prime", async () => {
  const spellings = {
    "theta'": ["thetadot", "theta_dot", "dtheta", "theta_d", "thetad", "dtheta_dt", "dot(theta)", "d(theta)/dt"],
    "x'": ["xdot", "dx", "dx/dt", "x'(t)", "Derivative(x, t)"],
    "x''": ["xddot", "ddx", "d2x/dt^2"],
    "q1'": ["q1dot", "qdot1", "dq1"],
  };
  for (const [rate, written] of Object.entries(spellings))
    for (const each of written) await assertSays(pendulum(`M*${each} - x`), `\`M*${rate} - x\``);
});

test("an undefined name is told how to be defined, and is offered only a name that is near", async () => {
  assert.doesNotMatch(await assertSays(pendulum("M*g"), "`params`", '"g": 9.81'), /Did you mean/);
  assert.doesNotMatch(await assertSays(pendulum("T - M"), "`params`", "`let`"), /Did you mean/);
  await assertSays(pendulum("m*x"), "Did you mean `M`?");
  await assertSays(pendulum("lenght*x"), "Did you mean `length`?");
});

test("habits of other notations get their mend", async () => {
  await assertSays(pendulum("L = x'^2/2"), "Drop `L =`", "`x'^2/2`");
  await assertSays(pendulum("x'^2*sin(30 degrees)"), "`x'^2*sin(30deg)`");
  await assertSays({ bodies: { bob: { position: [1, 2, 0] } } }, "in the plane");
  await assertSays(`{"lagrangian": "x'^2/2\n - x^2"}`, "stays on one line", "`let`");
});

test("coordinates that are singular at the start are said to be so", async () => {
  const coordinates = { θ: 0, φ: 0, ψ: { rate: 100 } };
  await assertSays({ coordinates, lagrangian: "θ'^2 + φ'^2*sin(θ)^2 + (ψ' + φ'*cos(θ))^2" }, "singular");
});

test("diff warns of what it cannot see through", async (t) => {
  const x = { for: "i in 1..2", value: "i", acceleration: "100*(x[3 - i] - x[i])" };
  const sim = await load({ coordinates: { x } });
  t.after(() => sim.dispose());
  assert.equal(sim.read("diff(x[1]*sin(t), t)"), 1);
  assert.deepEqual(sim.warnings, []);
  sim.read("diff(x[1]'', x[2])");
  sim.read("diff(x[1], t)");
  assert.match(sim.warnings[0].text, /treats accelerations.* as fixed/);
  assert.match(sim.warnings[1].text, /write `x\[1\]'`/);
  const { stderr } = await pendula(["run", "-", "--get", "diff(x[1]'', x[2])"], { input: { coordinates: { x } } });
  assert.match(stderr, /warning: .*treats accelerations/);
});

test("a blow-up blames the coordinate", async () => {
  const input = { coordinates: { x: { value: 1, rate: 1, acceleration: "2*x^3" } } };
  const { status, stderr } = await pendula(["run", "-"], { input });
  assert.notEqual(status, 0);
  assert.match(stderr, /`x'?`/);
  assert.doesNotMatch(stderr, /energy\.work/);
});

test("a name matches in either way of writing its accent", async (t) => {
  const [composed, combining] = ["NFC", "NFD"].map((form) => "raidé".normalize(form));
  for (const [declared, used] of [
    [composed, combining],
    [combining, composed],
  ]) {
    const sim = await load({ params: { [declared]: 4 }, let: { twice: `2*${used}` } }, { set: { [used]: 5 } });
    t.after(() => sim.dispose());
    assert.equal(sim.read("twice"), 10);
    const tabled = await load({ tables: { [declared]: { x: [0, 2], y: [0, 6], interpolation: "linear" } } });
    t.after(() => tabled.dispose());
    assert.equal(tabled.read(`${used}(1)`), 3);
  }
});
