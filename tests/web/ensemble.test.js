// What the player records and draws, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../web/engine/core.ts";
import { LIGHT } from "../../web/player/paint/theme.ts";
import { chartOf } from "../../web/player/plots/curves.ts";
import { Ensemble } from "../../web/player/runs/ensemble.ts";
import { PathBuffer, PeakBuffer } from "../../web/player/runs/sample-buffer.ts";
import { sceneSvg } from "../../web/player/still.ts";
import { assertNear } from "../support/assertions.js";
import { ball, oscillator } from "../support/scenarios.js";

async function ensembleOf(t, scenario, time) {
  const ensemble = await Ensemble.load(JSON.stringify(scenario));
  t.after(() => ensemble.dispose());
  await ensemble.seek(time);
  return ensemble;
}

const pointsOf = ({ data, count }) => Array.from({ length: count }, (_, k) => [...data.subarray(3 * k, 3 * k + 3)]);
const curvesOf = (ensemble, plot = 0) => chartOf(ensemble, plot, LIGHT).curves.map(({ buffer }) => pointsOf(buffer));

test("a series of a million points keeps its one peak and its one dip, in bounded memory", () => {
  const buffer = new PeakBuffer(600);
  for (let k = 0; k < 1e6; k++) buffer.add(k, k, k === 1234 ? 9 : k === 1236 ? -7 : Math.sin(k));
  assert.equal(buffer.data.length, 3 * 600);
  assert.deepEqual(
    pointsOf(buffer).filter(([, , y]) => Math.abs(y) > 1),
    [
      [1234, 1234, 9],
      [1236, 1236, -7],
    ],
  );
});

test("a path keeps its corners and its turning points, and nothing between them", () => {
  const buffer = new PathBuffer(100);
  for (let k = 0; k <= 300; k++) buffer.add(k, Math.min(k, 100), k <= 200 ? Math.max(0, k - 100) : 300 - k);
  assert.deepEqual(pointsOf(buffer), [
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
  const [points] = curvesOf(await ensembleOf(t, scenario, 600));
  assertNear(Math.max(...points.map(([, , force]) => force)) / (1000 * Math.PI), 1, 0.005);
});

test("scrubbing records nothing twice", async (t) => {
  const plots = [{ type: "scatter", y: "ball.vy", on: "landing" }, "ball.y"];
  const ensemble = await ensembleOf(t, { ...ball, plots }, 1.5);
  for (const time of [0.2, 2.2, 1, 0, 2.6]) await ensemble.seek(time);
  assertNear(curvesOf(ensemble)[0], [
    [1, 1, 1],
    [2, 2, 0.5],
    [2.5, 2.5, 0.25],
  ]);
  assertNear(
    ensemble.runs[0].occurrences.list.map(({ time }) => time),
    [1, 2, 2.5],
  );
  const times = curvesOf(ensemble, 1)[0].map(([time]) => time);
  assert.deepEqual(
    times,
    times.toSorted((a, b) => a - b),
  );
});

test("a pull drops what was recorded of later times, and a restart drops the pull", async (t) => {
  const ensemble = await ensembleOf(t, { bodies: { puck: {} }, plots: ["puck.x"] }, 2);
  await ensemble.seek(1);
  ensemble.pull({ body: 0, at: [0, 0], target: [1, 0] });
  await ensemble.seek(2);
  const pulled = ensemble.first.read("puck.x");
  assert.ok(curvesOf(ensemble)[0].every(([time, , x]) => x > 0 === time > 1));
  await ensemble.setPresentation(JSON.stringify({ bodies: { puck: {} }, plots: ["2*puck.x"] }));
  await ensemble.seek(2);
  assert.equal(curvesOf(ensemble)[0].at(-1)[2], 2 * pulled);
  ensemble.resetAtStart();
  await ensemble.seek(0);
  await ensemble.seek(2);
  assert.ok(curvesOf(ensemble)[0].every(([, , x]) => x === 0));
});

test("a sweep plots each run, and an exact curve once", async (t) => {
  const plots = [{ y: [{ value: "cos(t)", once: true }, "x"] }];
  const ensemble = await ensembleOf(t, { ...oscillator, sweep: { A: [1, 2, 3] }, plots }, 2);
  assertNear(
    curvesOf(ensemble).map((points) => points.at(-1)[2] / Math.cos(2)),
    [1, 1, 2, 3],
  );
  assert.deepEqual(
    ensemble.runs.map(({ label }) => label),
    ["A = 1", "A = 2", "A = 3"],
  );
});

test("a histogram counts a group, and with a density its bars have an area of 1", async (t) => {
  const histogram = { type: "histogram", for: "i in 0..9", value: "i^2", bins: 4, xRange: [0, 100] };
  const ensemble = await ensembleOf(t, { plots: [histogram, { ...histogram, density: "x/5000" }] }, 0);
  const heights = (points) => points.filter((_, k) => k % 2 === 0).map(([, , height]) => height);
  assert.deepEqual(heights(curvesOf(ensemble)[0]), [5, 3, 1, 1]);
  const [bars, density] = curvesOf(ensemble, 1);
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

test("an SVG's labels are painted after their halos, and the legend lies below the scene", async () => {
  const draw = [{ type: "dot", at: [1, -1], color: "#123" }];
  const scenario = { ...oscillator, draw, sweep: { A: [1, 2] }, view: { x: [-1, 1], y: [-1, 1] } };
  const svg = await sceneSvg(JSON.stringify(scenario), { width: 400, height: 400 });
  assert.doesNotMatch(svg, /paint-order/);
  assert.match(svg, /<text [^>]*stroke="#ffffff"[^>]*>0\.5<\/text>\n<text (?![^>]*stroke)[^>]*>0\.5</);
  const dot = Number(/<path d="M[\d.]+ ([\d.]+)a[^>]*#112233/.exec(svg)[1]);
  const legend = Number(/<text [^>]*y="([\d.]+)"[^>]*>A = 1</.exec(svg)[1]);
  assert.ok(legend - 11 > dot, `the legend at ${legend} covers the dot at ${dot}`);
});

test("sliders and sweeps restart the compiled model, and load only when an override is taken away", async (t) => {
  const loads = t.mock.method((await Core.get()).module, "makeLoader");
  const text = JSON.stringify({ ...oscillator, sweep: { A: [1, 2] }, view: { speed: "w - 0.5" } });
  let previous;
  const positions = async (set) => {
    const next = await Ensemble.load(text, { set }, { previous });
    previous?.dispose();
    await (previous = next).seek(1);
    return next.runs.map(({ simulation }) => simulation.read("x"));
  };
  for (const w of [2, 3]) assertNear(await positions({ w }), [Math.cos(w), 2 * Math.cos(w)]);
  await assert.rejects(positions({ w: 0.5 }), /view.speed.*positive/);
  assertNear(await positions({ w: 2, A: 5 }), [5 * Math.cos(2)]);
  assert.equal(loads.mock.callCount(), 1);
  assertNear(await positions({}), [Math.cos(1), 2 * Math.cos(1)]);
  previous.dispose();
});

test("a body that falls for good does not take the view with it, but a flight that lands is framed whole", async (t) => {
  const falling = { ...ball, contacts: {}, gravity: [0, -10], run: { duration: 10 } };
  const ensemble = await ensembleOf(t, falling, 10);
  ensemble.framing.includePresent();
  assert.ok(ensemble.framing.box.size < 6);
  const bodies = { ...ball.bodies, ball: { ...ball.bodies.ball, velocity: [20, 20] } };
  const thrown = { ...falling, bodies, events: { lands: { when: "ball.y", stop: true } } };
  assert.ok((await ensembleOf(t, thrown, 0)).framing.box.width > 80);
});
