// Studies, measures and warnings in a figure.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { figure } from "../support/browser.js";
import { useChromium } from "../support/site.js";
import { hanging, periodOf, shaken } from "../support/study-scenarios.js";
import { eventually } from "../support/workbench.js";

const { openBody } = useChromium();
const ASKED = { ...hanging, measures: { T: { period: "bob.x" } }, studies: { swing: { type: "modes" } } };
const table = (page) => page.getByRole("group", { name: "Study: swing" });
const seeMode = (page, omega) => eventually(async () => assert.match(await table(page).innerText(), omega));

test("a figure shows measures and studies, which follow its sliders, on a worker", async (t) => {
  const page = await openBody(t, figure(ASKED, 'start="12"'));
  await seeMode(page, /3\.13209/);
  assert.equal(await page.getByRole("definition").innerText(), `${periodOf(1).toFixed(4)} s`);
  assert.ok(page.workers().length > 0);
  await page.getByLabel("Value of L").fill("4");
  await page.keyboard.press("Enter");
  await seeMode(page, /1\.56605/);
  const { rows } = await page.$eval("pendula-sim", (one) => one.study("equilibrium", { get: ["bob.y"] }));
  assertNear(rows[0].values, [-4]);
  assert.deepEqual(page.problems, []);
});

test("where the page forbids workers, the answer comes all the same", async (t) => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'";
  const page = await openBody(t, figure(ASKED), { headers: { "content-security-policy": policy } });
  await seeMode(page, /3\.13209/);
  assert.equal(page.workers().length, 0);
});

test("one plot or one study is embedded alone, and a wrong name lists the right ones", async (t) => {
  const studies = { bode: { type: "response", input: "F", output: "x", omega: [1, 2] } };
  const markup = ["bode", "1", "body"].map((name) => figure({ ...shaken, studies }, `plot="${name}" height="220"`));
  const page = await openBody(t, markup.join(""));
  const shown = (k) =>
    page
      .locator("pendula-sim")
      .nth(k)
      .getByRole("img")
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
  await eventually(async () => assert.deepEqual(await shown(0), ["Plot: bode: gain", "Plot: bode: phase"]));
  await eventually(async () => assert.deepEqual(await shown(1), ["Plot: x"]));
  assert.equal(await page.getByRole("group", { name: "Playback" }).count(), 1);
  assert.match(
    await page.getByRole("alert").innerText(),
    /no plot or study "body"; the plots are 1 "x", 2 "bode: gain"/,
  );
});

test("a figure that was never seen is printed with its answers", async (t) => {
  const page = await openBody(t, `<div style="height: 4000px"></div>${figure(ASKED)}`);
  await page.evaluate(() => {
    const read = () =>
      (globalThis.printed = document.querySelector("pendula-sim").shadowRoot.querySelector(".pd-table").textContent);
    addEventListener("afterprint", read, { capture: true });
  });
  await page.pdf();
  assert.match(await page.evaluate(() => globalThis.printed), /3\.13209/);
});

test("a warning of the run shows while it plays, and is an event", async (t) => {
  // Euler's method gains energy at every step, which the self-check notices. The run ends before it fails at 4.2 s,
  // since the failure would take the warning's place.
  const page = await openBody(t, figure({ ...hanging, run: { method: "euler", step: 0.05, duration: 4 } }));
  const { message } = await page.$eval("pendula-sim", (one) => {
    one.play();
    return new Promise((resolve) => one.addEventListener("warning", ({ detail }) => resolve(detail)));
  });
  await page.getByText(message.replaceAll("`", "")).waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByText(message.replaceAll("`", "")).waitFor({ state: "hidden" });
});
