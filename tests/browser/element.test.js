import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink, encodeLink } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { figure, seeMoving } from "../support/browser.js";
import { ball, blowUp, orbit, oscillator } from "../support/scenarios.js";
import { useChromium } from "../support/site.js";

const { openBody } = useChromium();
const readAll = (page, formula) =>
  page.$$eval(
    "pendula-sim",
    (all, formula) => Promise.all(all.map((one) => one.ready.then(() => one.read(formula)))),
    formula,
  );

test("the scenario comes from inline text, a file, a link or an example", async (t) => {
  const text = JSON.stringify({ ...oscillator, let: { θ: "x" } });
  const link = encodeLink(text, { set: { A: 4, w: 9 }, time: 1 });
  const files = { "a.json": text, "bom.json": `\uFEFF${text}`, "wide.json": Buffer.from(`\uFEFF${text}`, "utf16le") };
  const body = [
    figure(JSON.parse(text), 'set="A=max(2, 1), w=3" start="1"'),
    ...Object.keys(files).map(
      (name) => `<pendula-sim src="${name}" method="euler" step="0.5" start="1"></pendula-sim>`,
    ),
    `<pendula-sim src="${link}" set="w=2"></pendula-sim>`,
  ];
  const page = await openBody(t, body.join(""), { files });
  assertNear(await readAll(page, "θ"), [2 * Math.cos(3), 0.75, 0.75, 0.75, 4 * Math.cos(2)]);
  await page.evaluate(() => (document.body.innerHTML = '<pendula-sim src="double-pendulum"></pendula-sim>'));
  assertNear(await readAll(page, "energy.error"), [0]);
  assert.deepEqual(page.problems, []);
});

test("a table's file is fetched from beside the src, and never for a link or inline text", async (t) => {
  const named = (file) => JSON.stringify({ tables: { f: { file } } });
  const files = {
    "lab/a.json": named("data/run #1.csv"),
    "lab/data/run #1.csv": "t;x\n0;0\n2;1,5\n",
    "other.csv": "0,0\n1,1\n",
  };
  const body = [
    '<pendula-sim src="lab/a.json" start="1"></pendula-sim>',
    `<pendula-sim src="${encodeLink(named("other.csv"))}"></pendula-sim>`,
    figure(JSON.parse(named("other.csv"))),
  ];
  const page = await openBody(t, body.join(""), { files });
  const [value, ...refusals] = await page.$$eval("pendula-sim", (all) =>
    Promise.all(
      all.map((one) =>
        one.ready.then(
          () => one.read("f(t)"),
          (error) => error.message,
        ),
      ),
    ),
  );
  assert.equal(value, 0.75);
  for (const refusal of refusals) assert.match(refusal, /`file` is read only/);
  assert.doesNotMatch(JSON.stringify(page.requests), /other/);
});

test("it plays, pauses and seeks both ways", async (t) => {
  const page = await openBody(t, figure(orbit));
  const sim = page.locator("pendula-sim");
  const seek = (time) => sim.evaluate((one, time) => one.seek(time).then(() => [one.time, one.read("bob.x")]), time);
  assertNear(await seek(5), [5, Math.cos(5)]);
  assertNear(await seek(2), [2, Math.cos(2)]);
  await assert.rejects(seek(-1), /from 0 on/);
  await sim.evaluate((one) => one.play());
  await seeMoving(sim);
  const paused = await sim.evaluate((one) => (one.pause(), one.time));
  await page.waitForTimeout(200);
  assertNear(await sim.evaluate((one) => [one.time, one.read("bob.x")]), [paused, Math.cos(paused)]);
});

test("it tells of being ready, of time, impacts and events", async (t) => {
  const scenario = { ...ball, events: { half: { when: "t - 0.5" } }, view: { speed: 4 }, run: { duration: 2.2 } };
  const page = await openBody(t, "");
  const heard = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const sim = document.querySelector("pendula-sim");
    const heard = { ready: [], time: [], impact: [], fire: [] };
    for (const type in heard) sim.addEventListener(type, ({ detail }) => heard[type].push(detail));
    sim.play();
    await new Promise((resolve) => sim.addEventListener("time", ({ detail }) => detail.time >= 2.2 && resolve()));
    return heard;
  }, figure(scenario));
  assert.equal(heard.ready.length, 1);
  assertNear(
    heard.impact.map(({ time, impulse }) => [time, impulse]),
    [
      [1, 3],
      [2, 1.5],
    ],
  );
  assert.deepEqual(
    [...heard.impact, ...heard.fire].map(({ name }) => name),
    ["landing", "landing", "half"],
  );
  assert.ok(heard.time.every(({ time }, i) => i === 0 || time > heard.time[i - 1].time));
});

test("attributes and the inline text can change at any time", async (t) => {
  const page = await openBody(t, figure({ ...orbit, plots: [{ y: "bob.x" }] }));
  const sim = page.locator("pendula-sim");
  await readAll(page, "r");
  for (const [name, part] of Object.entries({
    controls: ".pd-transport",
    sliders: ".pd-sliders",
    plots: ".pd-plots",
  })) {
    await sim.locator(part).waitFor();
    await sim.evaluate((one, name) => one.setAttribute(name, "false"), name);
    await sim.locator(part).waitFor({ state: "hidden" });
  }
  const afterTwoChanges = await sim.evaluate(async (one) => {
    one.setAttribute("set", "r=5");
    const first = one.ready;
    one.setAttribute("set", "r=2");
    await first;
    return one.read("bob.x");
  });
  assert.equal(afterTwoChanges, 2);
  await sim.evaluate((one) => void (one.firstChild.text = '{"params": {"r": 0, "k": "3*r"}}'));
  assert.deepEqual(await readAll(page, "k"), [6]);
  assert.deepEqual(page.problems, []);
});

test("one that fails shows why in its place, and the others run", async (t) => {
  const failing = [
    [figure({ bodies: { bob: { mas: 1 } } }), /line 1.*mass/],
    ['<pendula-sim src="missing.json"></pendula-sim>', /missing\.json.*404/],
    ['<pendula-sim src="index.html"></pendula-sim>', /web page/],
    [`<pendula-sim src="${encodeLink(orbit).slice(0, 60)}"></pendula-sim>`, /cut short/],
    [figure(orbit, 'set="r"'), /attribute set/],
    ["<pendula-sim></pendula-sim>", /no scenario/],
  ];
  const page = await openBody(
    t,
    figure(orbit, "autoplay") + failing.map(([markup]) => markup).join("") + figure(blowUp),
  );
  const sims = page.locator("pendula-sim");
  for (const [i, [, message]] of failing.entries()) {
    await assert.rejects(
      sims.nth(i + 1).evaluate((one) => one.ready),
      message,
    );
    assert.match(
      await sims
        .nth(i + 1)
        .getByRole("alert")
        .innerText(),
      message,
    );
  }
  const told = await sims.last().evaluate(async (one) => {
    const event = new Promise((resolve) => one.addEventListener("error", resolve));
    return [await one.seek(2).catch((error) => error.name), (await event).detail.message];
  });
  assert.equal(told[0], "RunError");
  assert.match(told[1], /t = (1|0\.999)/);
  await seeMoving(sims.first());
  assert.deepEqual(
    page.problems.filter((problem) => !/404/.test(problem)),
    [],
  );
});

test("it offers the workbench where it knows one, with the scene as it stands", async (t) => {
  const body =
    figure(orbit, 'workbench="../app/" set="r=2"') + figure(orbit) + figure(orbit, 'workbench="javascript:1"');
  const page = await openBody(t, body);
  await readAll(page, "r");
  const link = page.getByRole("link", { name: "Open in the workbench" });
  assert.equal(await link.count(), 1);
  await page.$eval("pendula-sim", (one) => one.seek(1.5));
  const address = await link.evaluate((anchor) => (anchor.focus(), anchor.href));
  assert.match(address, /\/book\/app\/#/);
  assert.deepEqual(decodeLink(address), { text: JSON.stringify(orbit), set: { r: "2" }, time: 1.5 });
});
