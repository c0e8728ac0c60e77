// What the examples' notes claim, against mathematics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { loadExample, readAt, sample, timeWhen } from "../../support/examples.js";

const { PI, sqrt, sin, cos, tan, max } = Math;
const g = 9.81;
const radians = (degrees) => (degrees * PI) / 180;
const atEnd = (sim, formula) => readAt(sim, sim.description.duration, formula);

test("the blocks count the digits of π", async (t) => {
  for (const n of [1, 2, 3, 4, 5]) {
    const sim = await loadExample(t, "pi-blocks", { set: { n } });
    assert.equal(atEnd(sim, "wall.count + click.count"), Math.floor(PI * 10 ** (n - 1)));
  }
});

test("the ladder leaves the wall at two thirds of its height, unless friction holds it", async (t) => {
  for (const degrees of [60, 75]) {
    const sim = await loadExample(t, "sliding-ladder", { set: { degrees } });
    timeWhen(sim, "lean.normal <= 0", 0, 2);
    assertNear(sim.read("top.y"), (2 / 3) * 4 * sin(radians(degrees)), 1e-8);
  }
  const least = 1 / (2 * tan(radians(75)));
  const drop = async (μ) => atEnd(await loadExample(t, "sliding-ladder", { set: { μ } }), "L*sin(α) - top.y");
  assertNear(await drop(least + 0.001), 0);
  assert.ok((await drop(least - 0.001)) > 1e-3);
});

test("the cycloid takes φ√(R/g), and beats the circle, which beats the line", async (t) => {
  for (const degrees of [120, 180, 280]) {
    const sim = await loadExample(t, "brachistochrone", { set: { degrees } });
    const [cycloid, circle, line] = ["cycloid", "circle", "line"].map((wire) => atEnd(sim, `${wire}.time`));
    const φ = radians(degrees);
    assertNear(cycloid, φ / sqrt(g));
    assertNear(line, Math.hypot(φ - sin(φ), 1 - cos(φ)) * sqrt(2 / (g * (1 - cos(φ)))));
    assert.ok(cycloid < circle && circle < line);
  }
});

test("the stars of the figure eight change places every third of the period", async (t) => {
  const sim = await loadExample(t, "figure-eight");
  const stars = sim.probe(["a.x", "a.y", "b.x", "b.y", "c.x", "c.y"]);
  const start = [...stars.read()];
  sim.advanceTo(6.32591398 / 3);
  assertNear(stars.read(), [...start.slice(4), ...start.slice(0, 4)], 1e-6); // the start has eight digits
  sim.advanceTo(6.32591398);
  assertNear(stars.read(), start, 1e-6);
});

test("Arenstorf's orbit closes, and misses with a thousandth more speed", async (t) => {
  const miss = async (extra) =>
    atEnd(await loadExample(t, "arenstorf-orbit", { set: { extra } }), "hypot(x - 0.994, y)");
  assertNear(await miss(0), 0, 1e-8);
  assert.ok((await miss(0.001)) > 0.01);
});

test("Andrews' mechanism ends at the published angle", async (t) => {
  assertNear(atEnd(await loadExample(t, "andrews-mechanism"), "β"), 15.81077119629904, 1e-7);
});

test("the pendulum's period is 7.3% long at 60°", async (t) => {
  let [a, b] = [1, cos(radians(30))]; // the ratio is one over their arithmetic-geometric mean
  for (let i = 0; i < 6; i++) [a, b] = [(a + b) / 2, sqrt(a * b)];
  assertNear(1 / a, 1.073, 5e-4);
  assertNear(timeWhen(await loadExample(t, "pendulum"), "bob.x < 0", 0, 1), PI / 2 / sqrt(g) / a);
});

test("a step ten times smaller makes Verlet's method a hundred times more exact", async (t) => {
  const error = async (h) =>
    max(...sample(await loadExample(t, "harmonic-oscillator", { set: { h } }), "abs(x - exact)"));
  assertNear((await error(0.01)) / (await error(0.001)), 100, 1);
});

test("a mode of the clamped chain has its frequency", async (t) => {
  const ω = 2 * sqrt(10) * sin((2 * PI) / 18);
  const sim = await loadExample(t, "chain-clamped");
  assertNear(readAt(sim, 7, "node[2].x - 2"), 0.3 * sin((4 * PI) / 9) * cos(7 * ω));
});

test("Kapitza's pendulum stands when it is shaken faster than √(2gL)/A", async (t) => {
  const lowest = async (set) => Math.min(...sample(await loadExample(t, "kapitza-pendulum", { set }), "bob.y"));
  assert.ok((await lowest({})) > 0.5);
  assert.ok((await lowest({ ω: 47, start: 0.02 })) > 0.5);
  assert.ok((await lowest({ ω: 41, start: 0.02 })) < 0);
});

test("the Poincaré section is one spot, two spots, or never the same", async (t) => {
  const beats = { from: 3 * PI * 200, to: 3 * PI * 240, count: 40 };
  for (const [F, spots] of Object.entries({ 0.9: 1, 1.07: 2, 1.2: 41 })) {
    const rates = sample(await loadExample(t, "poincare-section", { set: { F } }), "θ'", beats);
    assert.equal(new Set(rates.map((rate) => rate.toFixed(6))).size, spots, `at F = ${F}`);
  }
});

test("the rope goes slack at (n + 1)L/3, and the bob falls through its start", async (t) => {
  const sim = await loadExample(t, "slack-rope");
  const slack = timeWhen(sim, "rope.tension <= 0", 0, 0.8);
  assertNear(sim.read("bob.y + L"), 1.5, 1e-8);
  timeWhen(sim, "energy.dissipated > 1e-6", slack, 2);
  assertNear([sim.read("bob.x"), sim.read("bob.y")], [0, -1], 1e-7);
});

test("the bouncing ball comes to rest when its series ends", async (t) => {
  const sim = await loadExample(t, "bouncing-ball");
  assertNear(atEnd(sim, "hit.time"), (sqrt(2 / g) * 1.8) / 0.2, 1e-4);
  assertNear(sim.read("hit.normal"), g);
});

test("as many balls leave the cradle as swung in", async (t) => {
  for (const lifted of [1, 2, 3, 4]) {
    const sim = await loadExample(t, "newtons-cradle", { set: { lifted } });
    const flying = [0, 1, 2, 3, 4].filter((i) => readAt(sim, 0.7, `ball[${i}].vx > 0.1`));
    assert.deepEqual(flying, [0, 1, 2, 3, 4].slice(-lifted));
  }
});

test("rolling bodies gain speed as g sin α/(1 + k)", async (t) => {
  const sim = await loadExample(t, "rolling-race");
  for (const [body, k] of Object.entries({ ball: 2 / 5, disc: 1 / 2, hoop: 1 })) {
    assertNear(readAt(sim, 2, `${body}.vx/cos(α)`), (2 * g * sin(radians(15))) / (1 + k));
  }
});

test("the hoop comes back at (v − rω)/2, whatever the friction", async (t) => {
  for (const μ of [0.1, 0.8]) assertNear(atEnd(await loadExample(t, "backspin", { set: { μ } }), "hoop.vx"), -1);
});

test("dry friction takes 2μmg/k off each swing", async (t) => {
  const sim = await loadExample(t, "dry-friction");
  assertNear(readAt(sim, (4 * PI) / sqrt(10), "block.x"), 1.1 - (4 * 2 * 0.06 * g) / 10);
});

test("the skate gets no further downhill than a/2ω²", async (t) => {
  const depths = sample(await loadExample(t, "skate"), "-blade.y", { count: 60 });
  assertNear(max(...depths), 3 / (2 * 1.2 ** 2));
});

test("a Hertz impact lasts as the speed to the power −1/5", async (t) => {
  const lasting = async (v) =>
    timeWhen(await loadExample(t, "hertz-impact", { set: { v, loss: 0 } }), "hit.gap > 0", 0.021, 0.1) - 0.02;
  assertNear((await lasting(5)) / (await lasting(1)), 5 ** -0.2, 1e-7);
});

test("the Galton board's bins fill as a bell, which is wider for livelier balls", async (t) => {
  const places = async (set) => {
    const sim = await loadExample(t, "galton-board", { set });
    sim.advanceTo(sim.description.duration);
    return [...sim.probe(["ball[i].x"], "i in 0..balls-1").read()];
  };
  const spread = (xs) => Math.hypot(...xs) / sqrt(xs.length);
  const xs = await places({});
  // Such a normal distribution has 71% in the middle three bins. The bounds are three standard errors of 100 draws.
  assertNear(spread(xs), sqrt(8) / 2, 0.3);
  assertNear(xs.filter((x) => Math.abs(x) < 1.5).length / xs.length, 0.71, 0.14);
  assert.ok(spread(await places({ e: 0.7 })) > spread(xs));
});

test("the floor ends by carrying the pile's weight", async (t) => {
  assertNear(atEnd(await loadExample(t, "pile"), "base.normal/(8*rows*g)"), 1, 0.02);
});
