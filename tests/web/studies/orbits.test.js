import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { answer, disc, floor, g, gravity, joint, loaded, on, pointsOf, rod, rowsOf } from "../../support/studies.js";

const { sin, cos, exp, sqrt, log, PI } = Math;
const orbit = (keys) => ({ type: "orbit", ...keys });

test("a disturbance of a limit cycle shrinks by its multiplier in each turn", async (t) => {
  const scenario = {
    params: { start: 2 },
    coordinates: { x: { value: "start", acceleration: "0.2*(1 - x^2)*x' - x" } },
    events: { turn: { when: "x'", direction: "down" } },
  };
  const [{ period, multiplier, values }] = await rowsOf(scenario, orbit({ section: "turn" }), ["x"]);
  const after = async (offset) => {
    const sim = await loaded(t, scenario, { set: { start: values[0] + offset } });
    const turns = sim.probe(["x"]).record({ on: "turn" });
    sim.advanceTo(7);
    return turns.take();
  };
  assertNear(await after(0), [period, values[0]]);
  assertNear(((await after(1e-4))[1] - (await after(-1e-4))[1]) / 2e-4, multiplier, 1e-7);
});

test("an unstable cycle is found, and measures cover one turn of it", async () => {
  const scenario = {
    variables: {
      x: { value: 0.9, derivative: "0.05*x*(x^2 + y^2 - 1) - y" },
      y: { derivative: "0.05*y*(x^2 + y^2 - 1) + x" },
    },
    events: { turn: { when: "y", direction: "up" } },
    measures: { size: { rms: "x" } },
  };
  const [{ period, multiplier, stable, values }] = await rowsOf(scenario, orbit({ section: "turn" }), ["x", "size"]);
  assertNear([period, multiplier, +stable, values], [2 * PI, exp(0.2 * PI), 0, [1, sqrt(0.5)]], 1e-8);
});

test("a driven linkage has the orbit that its typed twin settles on", async (t) => {
  const twin = await loaded(t, { coordinates: { θ: { acceleration: `3*(2*cos(3*t) - 0.3*θ') - ${1.5 * g}*sin(θ)` } } });
  twin.advanceTo(20 * PI);
  const scenario = {
    gravity,
    bodies: { arm: rod(1, [0, -0.5], -PI / 2) },
    joints: { pivot: joint("pin", [0, 0], on("arm", -0.5)) },
    forces: { motor: { type: "torque", on: "arm", value: "2*cos(3*t) - 0.3*arm.spin" } },
  };
  const [{ multiplier, values }] = await rowsOf(scenario, orbit({ period: "2*pi/3", settle: 10 }), [
    "arm.angle + pi/2",
    "arm.spin",
  ]);
  assertNear([multiplier, values], [exp(-0.3 * PI), [twin.read("θ"), twin.read("θ'")]], 1e-8);
});

test("a pendulum that goes round needs its angle to be free", async (t) => {
  const scenario = {
    coordinates: { θ: { rate: 3, acceleration: "1.5 - 0.5*θ' - sin(θ)" } },
    events: { top: { when: "sin(θ/2)" } },
    measures: { pace: { mean: "θ'" } },
  };
  const [{ period, multiplier, values }] = await rowsOf(scenario, orbit({ section: "top", free: ["θ"] }), ["pace"]);
  assertNear([multiplier, values[0]], [exp(-period / 2), (2 * PI) / period], 1e-8);
  const sim = await loaded(t, { ...scenario, measures: { T: { period: "θ'", from: 60 } } });
  sim.advanceTo(70);
  assertNear(period, sim.read("T"), 1e-8);
  await assert.rejects(answer(scenario, orbit({ section: "top" })), /`free`/);
});

test("a wheel that friction rolls has a free place and angle", async () => {
  const scenario = {
    gravity,
    bodies: { floor, wheel: disc(0.5, [0, 0.5], { mass: 2 }) },
    forces: { motor: { type: "force", on: "wheel", value: ["3 + 3*cos(t) - 1.5*wheel.vx", 0] } },
    contacts: { hit: { restitution: 0, friction: 1 } },
  };
  const [{ multiplier, values }] = await rowsOf(scenario, orbit({ period: "2*pi", free: ["wheel.x", "wheel.angle"] }), [
    "wheel.vx",
  ]);
  assertNear([multiplier, values[0]], [exp(-PI), 2 + 0.5 / 1.25], 1e-8);
});

test("a contact is a section: a ball that is lifted at the top of each flight", async () => {
  // It rises to a quarter of the height h that it fell from, so h = h/4 + 1.5.
  const scenario = {
    gravity: [0, -10],
    bodies: { floor, ball: { position: [0, 1.5] } },
    joints: { guide: joint("slot", [0, 0], "ball", { axis: [0, 1] }) },
    events: { kick: { when: "ball.vy", direction: "down", set: { "ball.y": "ball.y + 1.5" } } },
    contacts: { hit: { restitution: 0.5 } },
  };
  const [{ period, multiplier, values }] = await rowsOf(scenario, orbit({ section: "hit" }), ["ball.vy"]);
  assertNear([period, multiplier, values[0]], [1.5 * sqrt(0.4), 0.25, sqrt(10)], 1e-8);
});

test("stick and slip on a belt repeat as in a run, and forget every disturbance", async (t) => {
  const scenario = {
    coordinates: { x: { rate: 0.2, acceleration: "-x - sign(x' - 0.2)/(1 + 3*abs(x' - 0.2))" } },
    events: { turn: { when: "x'", direction: "down" } },
    measures: { T: { period: "x", from: 20 } },
  };
  const sim = await loaded(t, scenario);
  sim.advanceTo(80);
  const [{ period, multiplier }] = await rowsOf(scenario, orbit({ section: "turn", settle: 20 }));
  assertNear([period, multiplier], [sim.read("T"), 0], 1e-7);
});

test("a system without losses keeps the orbit that it starts on", async () => {
  const scenario = {
    coordinates: { x: { value: 1, acceleration: "-x^3" } },
    events: { turn: { when: "x'", direction: "down" } },
  };
  const [{ period, stable, values }] = await rowsOf(scenario, orbit({ section: "turn" }), ["x"]);
  assertNear([period, +stable, values[0]], [4 * 1.8540746773013719, 1, 1], 1e-8);
});

test("a swing that is pumped doubles its period at the edge of Mathieu's tongue", async () => {
  // The characteristic value b₁(q) = 1 − q − q²/8 + q³/64 − q⁴/1536 − 11q⁵/36864.
  const q = 0.1;
  const scenario = { params: { a: 0.5 }, coordinates: { x: { acceleration: `-(a - ${2 * q}*cos(2*t))*x` } } };
  const rows = await rowsOf(scenario, orbit({ period: "pi", along: { param: "a", from: 0.5, to: 1 } }));
  assertNear(
    pointsOf(rows, "doubling"),
    [1 - q - q ** 2 / 8 + q ** 3 / 64 - q ** 4 / 1536 - (11 * q ** 5) / 36864],
    1e-8,
  );
});

test("a driven oscillator whose damping changes sign has a torus point there", async () => {
  const scenario = { params: { c: 0.2 }, coordinates: { x: { acceleration: "cos(t) - (c - 0.03)*x' - 2*x" } } };
  const rows = await rowsOf(scenario, orbit({ period: "2*pi", along: { param: "c", from: 0.2, to: -0.1 } }));
  assertNear(pointsOf(rows, "torus"), [0.03], 1e-8);
});

test("limit cycles meet in a fold", async () => {
  const growth = "(p + r - r^2)/10";
  const scenario = {
    params: { p: -0.1 },
    let: { r: "x^2 + y^2" },
    variables: { x: { value: 1, derivative: `x*${growth} - y` }, y: { derivative: `y*${growth} + x` } },
    events: { turn: { when: "y", direction: "up" } },
  };
  const rows = await rowsOf(scenario, orbit({ section: "turn", along: { param: "p", from: -0.1, to: -0.5 } }), ["r"]);
  assertNear([pointsOf(rows, "fold"), rows.at(-1).values], [[-0.25], [0.5 - sqrt(0.15)]], 1e-8);
});

test("where the premise fails, the message says what to try", async () => {
  const forced = { coordinates: { x: { acceleration: "cos(2*t) - x - 0.5*x'" } }, events: { zero: { when: "x" } } };
  await assert.rejects(answer(forced, orbit({ section: "zero" })), /driven.*`period`/);
  await assert.rejects(answer(forced, orbit({ period: 3.14 })), /does not repeat.*2\*pi\/w/);
  const dying = {
    coordinates: { x: { value: 1, acceleration: "-x - 0.5*x'" } },
    events: { zero: { when: "x", direction: "up" } },
  };
  await assert.rejects(answer(dying, orbit({ period: 1 })), /`section`/);
  await assert.rejects(answer(dying, orbit({ section: "zero" })), /rest/);
  const grazing = {
    coordinates: { x: { rate: 1, acceleration: "cos(t) - x' - x" } },
    contacts: { wall: { gap: "1 - x", restitution: 0.5 } },
  };
  await assert.rejects(answer(grazing, orbit({ period: "2*pi" })), /graz/);
});

test("the Lyapunov exponent is that of the slowest decay, of a saddle, and of a map with events", async () => {
  const exponent = async (scenario, duration) =>
    (await rowsOf({ ...scenario, run: { duration } }, { type: "lyapunov", settle: 20 }))[0].exponent;
  assertNear(await exponent({ coordinates: { x: { acceleration: "cos(t) - 5*x' - 4*x" } } }, 20), -1, 1e-5);
  const upright = { gravity, bodies: { bob: { position: [0, 1] } }, joints: { arm: joint("link", [0, 0], "bob") } };
  assertNear(await exponent(upright, 10), sqrt(g), 1e-5);
  const logistic = {
    variables: { x: 0.3 },
    events: { tick: { when: "sin(pi*(t - 0.5))", set: { x: "4*x*(1 - x)" } } },
  };
  assertNear(await exponent(logistic, 1000), log(2), 0.02);
});

test("a ball among round walls is chaotic, and one within a circle is not", async () => {
  const wall = { shape: { type: "circle", radius: 1, hollow: true }, fixed: true };
  const ball = { position: [0.7, 0], velocity: [cos(2.6), sin(2.6)] };
  const exponent = async (more) =>
    (
      await rowsOf(
        { bodies: { wall, ball, ...more }, contacts: { hit: { restitution: 1 } }, run: { duration: 300 } },
        "lyapunov",
      )
    )[0].exponent;
  assertNear(await exponent({}), 0, 0.03);
  assert.ok((await exponent({ post: disc(0.45, [0.2, 0.1], { fixed: true }) })) > 0.1);
});
