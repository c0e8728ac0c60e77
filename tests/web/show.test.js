// What the player records and draws, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT } from "../../web/player/paint/theme.ts";
import { chartOf } from "../../web/player/plots/curves.ts";
import { Show } from "../../web/player/show/show.ts";
import { PathTrack, PeakTrack } from "../../web/player/show/track.ts";
import { sceneSvg } from "../../web/player/still.ts";
import { assertNear } from "../support/assertions.js";
import { ball, oscillator } from "../support/scenarios.js";

async function showOf(t, scenario, time) {
  const show = await Show.load(JSON.stringify(scenario));
  t.after(() => show.dispose());
  await show.seek(time);
  return show;
}

const pointsOf = ({ data, count }) => Array.from({ length: count }, (_, k) => [...data.subarray(3 * k, 3 * k + 3)]);
const curvesOf = (show, plot = 0) => chartOf(show, plot, LIGHT).curves.map(({ track }) => pointsOf(track));

test("a series of a million points keeps its one peak and its one dip, in bounded memory", () => {
  const track = new PeakTrack(600);
  for (let k = 0; k < 1e6; k++) track.add(k, k, k === 1234 ? 9 : k === 1236 ? -7 : Math.sin(k));
  assert.equal(track.data.length, 3 * 600);
  assert.deepEqual(
    pointsOf(track).filter(([, , y]) => Math.abs(y) > 1),
    [
      [1234, 1234, 9],
      [1236, 1236, -7],
    ],
  );
});

test("a path keeps its corners and its turning points, and nothing between them", () => {
  const track = new PathTrack(100);
  for (let k = 0; k <= 300; k++) track.add(k, Math.min(k, 100), k <= 200 ? Math.max(0, k - 100) : 300 - k);
  assert.deepEqual(pointsOf(track), [
    [0, 0, 0],
    [100, 100, 0],
    [200, 100, 100],
    [300, 100, 0],
  ]);
});

test("the peak of a contact of 1 ms is in the plot of a long run", async (t) => {
  // At 1 m/s into a spring of π²·10⁶ N/m, the force peaks at 1000 π N.
  const bodies = { ball: { position: [0, 3.3], velocity: [0, -1] }, floor: { shape: { type: "line" } } };
  const scenario = {
    bodies,
    contacts: { hit: { stiffness: "pi^2*1e6" } },
    plots: ["hit.normal"],
    run: { duration: 600 },
  };
  const [points] = curvesOf(await showOf(t, scenario, 600));
  assertNear(Math.max(...points.map(([, , force]) => force)) / (1000 * Math.PI), 1, 0.005);
});

test("scrubbing records nothing twice", async (t) => {
  const plots = [{ type: "scatter", y: "ball.vy", on: "landing" }, "ball.y"];
  const show = await showOf(t, { ...ball, plots }, 1.5);
  for (const time of [0.2, 2.2, 1, 0, 2.6]) await show.seek(time);
  assertNear(curvesOf(show)[0], [
    [1, 1, 1],
    [2, 2, 0.5],
    [2.5, 2.5, 0.25],
  ]);
  assertNear(
    show.runs[0].marks.list.map(({ time }) => time),
    [1, 2, 2.5],
  );
  const times = curvesOf(show, 1)[0].map(([time]) => time);
  assert.deepEqual(
    times,
    times.toSorted((a, b) => a - b),
  );
});

test("a pull drops what was recorded of later times, and a restart drops the pull", async (t) => {
  const show = await showOf(t, { bodies: { puck: {} }, plots: ["puck.x"] }, 2);
  await show.seek(1);
  show.pull({ body: 0, at: [0, 0], target: [1, 0] });
  await show.seek(2);
  const pulled = show.first.read("puck.x");
  assert.ok(curvesOf(show)[0].every(([time, , x]) => x > 0 === time > 1));
  await show.restage(JSON.stringify({ bodies: { puck: {} }, plots: ["2*puck.x"] }));
  await show.seek(2);
  assert.equal(curvesOf(show)[0].at(-1)[2], 2 * pulled);
  show.startAfresh();
  await show.seek(0);
  await show.seek(2);
  assert.ok(curvesOf(show)[0].every(([, , x]) => x === 0));
});

test("a sweep plots each run, and an exact curve once", async (t) => {
  const plots = [{ y: [{ value: "cos(t)", once: true }, "x"] }];
  const show = await showOf(t, { ...oscillator, sweep: { A: [1, 2, 3] }, plots }, 2);
  assertNear(
    curvesOf(show).map((points) => points.at(-1)[2] / Math.cos(2)),
    [1, 1, 2, 3],
  );
  assert.deepEqual(
    show.runs.map(({ label }) => label),
    ["A = 1", "A = 2", "A = 3"],
  );
});

test("a histogram counts a group, and with a density its bars have an area of 1", async (t) => {
  const histogram = { type: "histogram", for: "i in 0..9", value: "i^2", bins: 4, xRange: [0, 100] };
  const show = await showOf(t, { plots: [histogram, { ...histogram, density: "x/5000" }] }, 0);
  const heights = (points) => points.filter((_, k) => k % 2 === 0).map(([, , height]) => height);
  assert.deepEqual(heights(curvesOf(show)[0]), [5, 3, 1, 1]);
  const [bars, density] = curvesOf(show, 1);
  assertNear(
    heights(bars),
    [5, 3, 1, 1].map((count) => count / 250),
  );
  assertNear(density.at(-1).slice(1), [100, 0.02]);
});

test("a still puts a drawing where its formulas say", async () => {
  const draw = [
    {
      type: "segment",
      between: [
        [0, 0],
        ["x", 1],
      ],
      color: "#123",
    },
    { type: "text", text: "{{x}} is {x}", digits: 2 },
  ];
  const scenario = { ...oscillator, draw, view: { x: [-2, 2], y: [-2, 2], still: "pi/3" } };
  const svg = await sceneSvg(JSON.stringify(scenario), { width: 400, height: 400 });
  assert.match(svg, /<path d="M200 200L250 100"[^>]* stroke="#112233"/);
  assert.match(svg, />\{x\} is 0\.5</);
});
