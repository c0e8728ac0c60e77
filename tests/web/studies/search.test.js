import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../support/assertions.js";
import { answer, floor, g, gravity, rowsOf } from "../../support/studies.js";

const { sin, cos, exp, sqrt, atan2, hypot, PI } = Math;
const throwing = (params) => ({
  params,
  gravity,
  bodies: { ball: { velocity: ["v*cos(a)", "v*sin(a)"] } },
  events: { land: { when: "ball.y", direction: "down", stop: true } },
});
const found = async (scenario, study) => Object.values((await rowsOf(scenario, study))[0].params);

test("two params hit a place at a time", async () => {
  const study = { type: "solve", vary: ["v", "a"], zero: ["ball.x - 20", "t - 3"] };
  assertNear(await found(throwing({ v: 10, a: 0.5 }), study), [hypot(20 / 3, 1.5 * g), atan2(1.5 * g, 20 / 3)]);
});

test("the best angle is 45°, unless a bound comes first", async () => {
  const study = { type: "solve", vary: ["a"], maximize: "ball.x" };
  assertNear(await found(throwing({ v: 10, a: { value: 0.2, min: 0.1, max: 1.5 } }), study), [PI / 4], 1e-8);
  const { rows, warnings } = await answer(throwing({ v: 10, a: { value: 0.2, min: 0.1, max: 0.6 } }), study);
  assert.deepEqual([rows[0].params, warnings], [{ a: 0.6 }, ["`a` is at its `max`."]]);
});

test("a measure can be made least: the squared error is least at a damping ratio of a half", async () => {
  const scenario = {
    params: { c: 3 },
    coordinates: { x: { value: 1, acceleration: "-x - c*x'" } },
    measures: { cost: { integral: "x^2" } },
    run: { duration: 60 },
  };
  assertNear(await found(scenario, { type: "solve", vary: "c", minimize: "cost" }), [1], 1e-7);
});

test("a search passes through impacts", async () => {
  const scenario = {
    params: { e: { value: 0.5, min: 0, max: 1 } },
    gravity,
    bodies: { floor, ball: { position: [0, 2] } },
    contacts: { hit: { restitution: "e" } },
    events: { top: { when: "ball.vy", direction: "down", if: "hit.count == 2", stop: true } },
  };
  assertNear(await found(scenario, { type: "solve", vary: "e", zero: "ball.y - 1" }), [0.5 ** 0.25]);
});

test("a search without an answer says so", async () => {
  const scenario = throwing({ v: 10, a: { value: 0.5, min: 0.1, max: 1.5 }, idle: 1 });
  await assert.rejects(answer(scenario, { type: "solve", vary: "a", zero: "ball.x - 50" }), /No zero.*nearest/);
  await assert.rejects(
    answer(scenario, { type: "solve", vary: "idle", minimize: "ball.x" }),
    /does not change with `idle`/,
  );
  await assert.rejects(answer({ params: { p: 1 } }, { type: "solve", vary: "p", minimize: "p" }), /`min` and a `max`/);
});

const tableOf = (f, count, step) => {
  const x = Array.from({ length: count }, (_, i) => (i + 1) * step);
  return { x, y: x.map(f) };
};
const scatter = (i) => sin(1000 * i * i);

test("a straight line has the standard errors of linear regression", async () => {
  const lab = tableOf((t, i) => 2 + 3 * t + 0.1 * scatter(i), 30, 0.1);
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const [tMean, yMean] = [mean(lab.x), mean(lab.y)];
  const spread = mean(lab.x.map((t) => (t - tMean) ** 2));
  const slope = mean(lab.x.map((t, i) => (t - tMean) * lab.y[i])) / spread;
  const rms = sqrt(mean(lab.x.map((t, i) => (lab.y[i] - yMean - slope * (t - tMean)) ** 2)));
  const scenario = {
    params: { a: 0, v: 0 },
    tables: { lab },
    coordinates: { x: { value: "a", rate: "v", acceleration: 0 } },
  };
  const [row] = await rowsOf(scenario, { type: "fit", vary: ["a", "v"], match: { x: "lab" } });
  const error = rms / sqrt(28 * spread);
  assertNear([row.params.a, row.params.v, row.rms], [yMean - slope * tMean, slope, rms]);
  assertNear([row.errors.a, row.errors.v], [error * sqrt(spread + tMean ** 2), error]);
});

test("a fit of forty swings survives a frequency that is far off", async () => {
  const swing = (t) => 0.7 * exp(-0.05 * t) * (cos(6 * t) + (0.05 / 6) * sin(6 * t));
  const lab = tableOf((t, i) => swing(t) + 0.02 * scatter(i), 400, 0.1);
  for (const w of [4, 4.8, 7.2, 8]) {
    const scenario = {
      params: { w, c: 0.5, A: 1 },
      tables: { lab },
      coordinates: { x: { value: "A", acceleration: "-w^2*x - c*x'" } },
    };
    const [{ params, errors }] = await rowsOf(scenario, { type: "fit", vary: ["w", "c", "A"], match: { x: "lab" } });
    for (const [name, value] of Object.entries({ w: hypot(6, 0.05), c: 0.1, A: 0.7 })) {
      assertNear(params[name], value, 4 * errors[name], name);
      assert.ok(errors[name] < 0.01);
    }
  }
});

test("exact data in two tables give the params exactly", async () => {
  const tables = { place: tableOf((t) => 2 * cos(3 * t), 20, 0.1), speed: tableOf((t) => -6 * sin(3 * t), 7, 0.33) };
  const scenario = { params: { k: 8, A: 1 }, tables, coordinates: { x: { value: "A", acceleration: "-k*x" } } };
  assertNear(await found(scenario, { type: "fit", vary: ["k", "A"], match: { x: "place", "x'": "speed" } }), [9, 2]);
});

test("a fit names a table that is missing or starts too early, and warns of a wrong model", async () => {
  const scenario = (lab) => ({ params: { v: 1 }, tables: { lab }, variables: { x: { derivative: "v" } } });
  const fit = (table) => ({ type: "fit", vary: "v", match: { x: table } });
  const curved = tableOf((t) => t ** 4, 30, 0.1);
  await assert.rejects(answer(scenario(curved), fit("lob")), /studies\.it\.match.*no table `lob`.*`lab`/);
  await assert.rejects(answer(scenario({ x: [-1, 0, 1], y: [0, 1, 2] }), fit("lab")), /starts at t = -1/);
  assert.match((await answer(scenario(curved), fit("lab"))).warnings[0], /does not follow the data/);
});
