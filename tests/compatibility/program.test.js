// A user's program, which touches every public name of the first release. It is never edited to make it pass.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink, encodeLink, InputError, load, RunError, sweepRuns } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula, scratch } from "../support/command.js";
import { useChromium } from "../support/site.js";

// The ball falls a height h at 2 m/s², so it lands at t = √h with a speed of 2√h, and leaves with half of that.
const drop = {
  format: 1,
  title: "Drop",
  params: { h: { value: 1, min: 0.5, max: 9, step: 0.5, unit: "m", label: "Height" } },
  gravity: [0, -2],
  bodies: {
    ball: { shape: { type: "circle", radius: 0.25 }, position: [0, "h + 0.25"] },
    floor: { shape: { type: "line" } },
  },
  contacts: { landing: { between: ["floor", "ball"], restitution: 0.5 } },
  events: { late: { when: "t - 2.5", stop: true } },
  run: { duration: 3 },
};
const { openBody } = useChromium();

test("the library", async () => {
  const { signal } = new AbortController();
  const sim = await load(drop, { set: { h: 4 }, method: "dop853", tolerance: 1e-11, step: "1/100", signal });
  const { title, duration, method, tolerance, step, gravity, params, sweep, entries } = sim.description;
  assert.deepEqual(
    [title, duration, method, tolerance, step, gravity, sweep],
    ["Drop", 3, "dop853", 1e-11, 0.01, [0, -2], []],
  );
  assert.deepEqual(params, [{ name: "h", ...drop.params.h, value: 4 }]);
  const { section, count, rank, readings } = entries.find(({ name }) => name === "ball");
  assert.deepEqual([section, count, rank, readings.includes("vy")], ["bodies", 1, 0, true]);

  const own = sim.compareSearches("landing", { grid: 20, guess: [0, -1] }).find(({ method }) => method === "engine");
  assertNear([own.distance, own.normalProduct, own.first, own.second], [4, -1, [0, 0], [0, 4]]);
  assert.ok(sim.equations().some(({ title, lines }) => title && lines?.length > 0));

  const probe = sim.probe(["i*ball.vy"], "i in 1..2");
  const [hits, regular, dense] = [{ on: "landing" }, { every: 0.75 }, { perStep: 2 }].map((when) => probe.record(when));
  sim.profiling = true;
  sim.advanceTo(1);
  assertNear([sim.time, sim.read("ball.y"), probe.read()], [1, 3.25, [-2, -4]]);
  assertNear([regular.width, regular.take()], [3, [0, 0, 0, 0.75, -1.5, -3]]);
  await sim.seek(2.25, { signal });
  assertNear(hits.take(), [2, 2, 4]);
  assert.ok(dense.take().length > 0);
  dense.dispose();
  probe.dispose();
  while (!sim.advanceToward(3, 5));
  assertNear(sim.endedAt, 2.5);
  assert.deepEqual([sim.method, sim.warnings, sim.stats().events], ["dop853", [], 2]);
  const { steps, rejectedSteps, evaluations, seconds } = sim.stats();
  assert.ok(steps > 0 && rejectedSteps >= 0 && evaluations > 0);
  for (const phase of ["stepping", "forces", "solving", "contactSearch"]) assert.ok(seconds[phase] >= 0);
  const { time, distance, trustedToEnd } = await sim.verify({ until: 2.25, distance: 1e-6, signal });
  assert.deepEqual([time, distance, trustedToEnd], [2.25, 1e-6, true]);
  sim.dispose();

  const [run] = sweepRuns({ sweep: [{ name: "h", values: [9] }] }, { method: "rk4" });
  assert.deepEqual([run.values, run.options.set, run.options.method], [{ h: 9 }, { h: 9 }, "rk4"]);
  assert.deepEqual(decodeLink(encodeLink("{}", { base: "/", set: { h: 2 }, time: 1 })), {
    text: "{}",
    set: { h: "2" },
    time: 1,
  });

  const refusal = await load('{"run": {"step": -1}}').catch((error) => error);
  const [{ severity, text, path, line, column, offset, length }] = refusal.messages;
  assert.ok(refusal instanceof InputError && text);
  assert.deepEqual([severity, path, line, column, offset, length], ["error", "run.step", 1, 18, 17, 2]);
  const doomed = await load({ variables: { x: { value: 1, derivative: "x^2" } } });
  assert.throws(() => doomed.advanceTo(2), RunError);
  doomed.dispose();
});

test("the command line", async () => {
  const cwd = scratch({ "drop.json": JSON.stringify(drop) });
  async function done(line) {
    const result = await pendula(line.split(" "), { cwd });
    assert.equal(result.status, 0, result.stderr);
    return result;
  }
  const changes = "--set h=4 --method rk4 --tolerance 1e-9 --step 0.01";
  assertNear((await done(`run drop.json --at 1,2.25 --get ball.vy ${changes}`)).rows, [
    [1, -2],
    [2.25, 1.5],
  ]);
  assertNear((await done("run drop.json --every 0.5 --until 0.5 --get ball.y --jobs 1")).rows, [
    [0, 1.25],
    [0.5, 1],
  ]);
  const { rows, stderr } = await done(
    "run drop.json --on landing --until 1.5 --get ball.vy --stats --verify --distance 1e-6",
  );
  assertNear(rows, [[1, 1]]);
  assert.match(stderr, /steps/);
  assert.match((await done("check drop.json . --run --strict")).stdout, /2 passed, 0 failed/);
  assert.match(
    (await done(`link drop.json --base https://example.org/ --at 1 ${changes}`)).stdout,
    /^https:\/\/example\.org\/#/,
  );
  assert.match((await done(`html drop.json --base https://example.org/ --at 1 ${changes}`)).stdout, /^<!doctype html>/);
  assert.match(
    (await done(`svg drop.json --at 1 --width 300 --height 200 --theme dark ${changes}`)).stdout,
    /<svg[^>]* width="300"/,
  );
  assert.match((await done("examples")).stdout, /double-pendulum/);
  assert.match((await done("examples double-pendulum")).stdout, /"bodies"/);
  assert.match((await done("serve --help")).stdout, /--port/);
});

test("the element", async (t) => {
  const markup = `<pendula-sim src="drop.json" set="h=4" method="rk4" tolerance="1e-9" step="0.01" start="1.9" autoplay
    loop="false" controls="false" sliders="false" plots="false" trust theme="dark" height="300" alt="A drop"
    workbench="app/"></pendula-sim>`;
  const page = await openBody(t, "", { files: { "drop.json": JSON.stringify(drop) } });
  const found = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const sim = document.querySelector("pendula-sim");
    const next = (type) => new Promise((resolve) => sim.addEventListener(type, ({ detail }) => resolve(detail)));
    const [, , , impact, fire] = await Promise.all([sim.ready, ...["ready", "time", "impact", "fire"].map(next)]);
    sim.play();
    sim.pause();
    sim.time = 0.5;
    await sim.seek(1);
    const numbers = [
      impact.time,
      impact.x,
      impact.y,
      impact.impulse,
      fire.time,
      sim.time,
      sim.read("ball.y"),
      sim.offsetHeight,
    ];
    const words = [impact.name, fire.name, sim.playing];
    sim.src = "#pendula.1=";
    const { message, messages } = await next("error");
    return { numbers, words: [...words, message === messages[0].text] };
  }, markup);
  assertNear(found.numbers, [2, 0, 0, 6, 2.5, 1, 3.25, 300]);
  assert.deepEqual(found.words, ["landing", "late", false, true]);
});
