// The gallery's machines, each against a closed form or against its own equations, stepped here.
import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { exampleText, loadExample, readAt, sample } from "../../support/examples.js";
import { integrate } from "../../support/integrate.js";

const { sin, cos, sinh, cosh, tanh, exp, sqrt, hypot, abs, PI } = Math;
const g = 9.81;

test("the block rises as the energy balance says, and each sheave takes its share of the tension", async (t) => {
  const sim = await loadExample(t, "block-and-tackle");
  const [m, ms, M] = [3.2, 0.5, 10];
  const a = (g * (4 * m - M - 2 * ms)) / (M + 2 * ms + 16 * m + (ms / 2) * (1 + 4 + 9 + 16));
  assertNear(readAt(sim, 0.8, "block.y"), -0.1 + 0.32 * a, 1e-10);
  assertNear(sim.read("fall.tension5"), m * (g - 4 * a), 1e-9);
  assertNear(sim.read("fall.tension5 - fall.tension"), (ms / 2) * a * (1 + 2 + 3 + 4), 1e-9);
});

test("the planetary gear has Willis's ratio, and its planets share the load", async (t) => {
  const sim = await loadExample(t, "planetary-gear");
  // For a unit spin of the carrier, the sun has 3 and each planet −3.
  const inertia = 0.2 + 0.08 * 9 + 3 * (0.3 ** 2 + 0.005 * 9);
  const spin = 1.5 * (1 - exp(-2 / inertia));
  assertNear(readAt(sim, 2, "carrier.spin"), spin, 1e-10);
  assertNear(sim.read("sun.angle/carrier.angle"), 3, 1e-10);
  const onSun = 0.5 - (0.08 * 3 * (1.5 - spin)) / inertia;
  for (const i of [0, 1, 2]) assertNear(sim.read(`inner[${i}].force`), onSun / 0.2 / 3, 1e-9);
});

test("the cam's torque is the follower's power over the speed, and it floats from 37 rad/s", async (t) => {
  const sim = await loadExample(t, "cam");
  const [ω, h, m, k, time] = [20, 0.02, 0.2, 300, 0.3];
  const lift = h * sin(ω * time) ** 2;
  const push = m * (g + 2 * h * ω ** 2 * cos(2 * ω * time)) + k * (0.01 + lift);
  assertNear(readAt(sim, time, "follower.y"), 0.05 + lift, 1e-12);
  assertNear(sim.read("groove.fy"), push, 1e-9);
  assertNear(sim.read("motor.torque"), push * h * sin(2 * ω * time), 1e-10);
  const least = async (ω) => Math.min(...sample(await loadExample(t, "cam", { set: { ω } }), "groove.fy"));
  assert.ok((await least(36.9)) > 0 && (await least(37.1)) < 0);
});

test("the roller coaster follows its equation in the track's parameter", async (t) => {
  const forces = ([s, rate]) => {
    const bell = exp(-s * s);
    const [dx, dy] = [5 - 17 * bell * (1 - 2 * s * s), 1.2 * s - 24 * s * bell];
    const [ddx, ddy] = [34 * s * bell * (3 - 2 * s * s), 1.2 - 24 * bell * (1 - 2 * s * s)];
    const speed = hypot(dx, dy);
    const normal = ((dx * ddy - dy * ddx) * rate ** 2 + g * dx) / speed;
    return { normal, along: (-g * dy - 0.02 * abs(normal) * speed - (dx * ddx + dy * ddy) * rate ** 2) / speed ** 2 };
  };
  const end = integrate((_, y) => [y[1], forces(y).along], [-5.7, 0], 6, 60_000);
  const sim = await loadExample(t, "roller-coaster");
  assert.ok(end[0] > 1 && end[1] > 0, "it is through the loop");
  assertNear(readAt(sim, 6, "car.y"), 12 * exp(-(end[0] ** 2)) + 0.6 * end[0] ** 2, 1e-7);
  assertNear(sim.read("rail.force/m"), abs(forces(end).normal) * hypot(1, 0.02), 1e-6);
});

/** The periodic spline in its second derivatives, which Gauss and Seidel's iteration finds. */
function periodicSpline({ x, y }) {
  const n = x.length - 1;
  const width = (i) => x[(i % n) + 1] - x[i % n];
  const slope = (i) => (y[(i % n) + 1] - y[i % n]) / width(i);
  const bends = Array(n).fill(0);
  for (let i = 1; i < 100 * n; i++) {
    const beside = width(i - 1) * bends[(i - 1) % n] + width(i) * bends[(i + 1) % n];
    bends[i % n] = (6 * (slope(i) - slope(i - 1)) - beside) / (2 * (width(i - 1) + width(i)));
  }
  return (place) => {
    const i = x.findLastIndex((knot) => knot <= place % x[n]);
    const b = ((place % x[n]) - x[i]) / width(i);
    const a = 1 - b;
    return (
      a * y[i] + b * y[i + 1] + (((a ** 3 - a) * bends[i] + (b ** 3 - b) * bends[(i + 1) % n]) * width(i) ** 2) / 6
    );
  };
}

test("the car on its road is the textbook's quarter car, and says that its road is made up", async (t) => {
  const { tables, notes } = parse(exampleText("measured-road"));
  const road = periodicSpline(tables.road);
  const rates = (time, [body, wheel, bodyRate, wheelRate]) => {
    const strut = 2e4 * (wheel - body) + 1500 * (wheelRate - bodyRate);
    return [bodyRate, wheelRate, strut / 300, (2e5 * (road(6 * time) - wheel) - strut) / 40];
  };
  const [body, wheel] = integrate(rates, [0, 0, 0, 0], 4, 48_000);
  const sim = await loadExample(t, "measured-road");
  assertNear([readAt(sim, 4, "body.y - 1.1"), sim.read("wheel.y - 0.3")], [body, wheel], 1e-9);
  assert.match(notes[0], /made up/);
});

test("a gentle swing of the whipping beam is the sum of a cantilever's modes", async (t) => {
  const [L, swing, time, d] = [2, (0.01 * PI) / 180, 1.5, 1e-4];
  const hand = (at) => swing * sin(7.5 * at) * tanh(2 * at) ** 2;
  const handAcceleration = (at) => (hand(at - d) - 2 * hand(at) + hand(at + d)) / d ** 2;
  let tip = L * hand(time);
  // The roots of cos·cosh = −1. A mode with the mean square 1 has ±2 at the tip, and the first moment 2L²/λ².
  for (const λ of [1.8751040687, 4.694091133, 7.8547574382, 10.9955407349]) {
    const ω = λ ** 2 * sqrt(8 / (0.2 * L ** 3));
    const atTip = cosh(λ) - cos(λ) - ((cosh(λ) + cos(λ)) / (sinh(λ) + sin(λ))) * (sinh(λ) - sin(λ));
    const rates = (at, [q, rate]) => [rate, -(ω ** 2) * (q + 0.01 * rate) - ((2 * L) / λ ** 2) * handAcceleration(at)];
    tip += atTip * integrate(rates, [0, 0], time, 6000)[0];
  }
  const sim = await loadExample(t, "whipping-beam", { set: { degrees: 0.01 } });
  assertNear(readAt(sim, time, "-tip.x") / tip, 1, 1e-4);
});
