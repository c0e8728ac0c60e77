// A figure as a reader on a phone meets it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { examples } from "../../web/engine/examples.ts";
import { figure } from "../support/browser.js";
import { PHONE, swipe } from "../support/figures.js";
import { orbit } from "../support/scenarios.js";
import { useChromium } from "../support/site.js";
import { eventually } from "../support/workbench.js";

const { openBody } = useChromium();
const head = '<meta name="viewport" content="width=device-width"><script src="pendula.js" defer></script>';
const scenario = { ...orbit, plots: [{ y: "bob.x", title: "Across" }], run: { duration: 10 } };
const UPWARD = [1, 2, 3, 4, 5].map((k) => [2 * k, -20 * k]);
const SIDEWAYS = [1, 2, 3, 4].map((k) => [10 * k, k]);

async function openFigure(t, options = PHONE) {
  const page = await openBody(t, `${figure(scenario)}<div style="height: 3000px"></div>`, { head, ...options });
  const state = () => page.$eval("pendula-sim", (one) => one.ready.then(() => [one.time, one.read("r")]));
  return { page, state, initial: await state() };
}

test("a swipe that scrolls changes nothing, wherever it starts", async (t) => {
  const { page, state, initial } = await openFigure(t);
  for (const [pane, part] of [
    [undefined, ".pd-timeline"],
    [undefined, ".pd-scene"],
    ["Across", ".pd-plot"],
    ["Sliders", ".pd-slider .pd-range"],
  ]) {
    if (pane) await page.getByRole("button", { name: pane }).tap();
    await swipe(page, page.locator(part), UPWARD);
    await page.waitForFunction(() => scrollY > 30);
    assert.deepEqual(await state(), initial, part);
    await eventually(async () =>
      assert.equal(
        await page.evaluate(async () => {
          scrollTo(0, 0);
          for (let k = 0; k < 10; k++) await new Promise(requestAnimationFrame);
          return scrollY;
        }),
        0,
      ),
    );
  }
});

test("a sideways drag or a tap does change things, and a button restores the author's values", async (t) => {
  const { page, state, initial } = await openFigure(t);
  await page.locator(".pd-timeline").tap();
  await eventually(async () => assert.ok(Math.abs((await state())[0] - 5) < 0.2));
  await page.getByRole("button", { name: "Across" }).tap();
  await page.locator(".pd-plot").tap({ position: { x: 60, y: 60 } });
  await eventually(async () => assert.ok((await state())[0] < 2));
  await page.getByRole("button", { name: "Sliders" }).tap();
  await swipe(page, page.locator(".pd-slider .pd-range"), SIDEWAYS);
  await eventually(async () => assert.notEqual((await state())[1], initial[1]));
  await page.getByRole("button", { name: "Reset the sliders" }).tap();
  await eventually(async () => assert.equal((await state())[1], initial[1]));
});

test("the scene gets most of a narrow figure", async (t) => {
  const { page } = await openFigure(t);
  assert.ok((await page.locator(".pd-scene").boundingBox()).height > 320);
});

test("no example's slider has its name cut, narrow or wide", async (t) => {
  const page = await openBody(t, "", { head });
  const params = examples.flatMap(({ text }) => [...text.matchAll(/"label": "([^"]*)"/g)].map(([, label]) => label));
  const sliders = [...new Set(params)].slice(0, 100).map((label, k) => [`p${k}`, { value: 0, min: 0, max: 1, label }]);
  await page.evaluate((markup) => (document.body.innerHTML = markup), figure({ params: Object.fromEntries(sliders) }));
  await page.locator(".pd-name").first().waitFor();
  for (const width of [900, 380]) {
    await page.setViewportSize({ width, height: 700 });
    if (width === 380) await page.getByRole("button", { name: "Sliders" }).click();
    const cut = await page
      .locator(".pd-name")
      .evaluateAll((all) =>
        all.filter((one) => !one.clientWidth || one.scrollWidth > one.clientWidth).map((one) => one.textContent),
      );
    assert.deepEqual(cut, []);
  }
});

test("a slider's value is not cut, narrow or wide", async (t) => {
  const values = ["10/11", "-1e-5/3", "-2e9/3"];
  const params = Object.fromEntries(values.map((value, k) => [`p${k}`, { value, min: -1e9, max: 1 }]));
  const page = await openBody(t, figure({ params }), { head });
  const boxes = page.getByLabel(/^Value of/);
  await boxes.first().waitFor();
  for (const width of [900, 380]) {
    await page.setViewportSize({ width, height: 700 });
    if (width === 380) await page.getByRole("button", { name: "Sliders" }).click();
    const isWhole = await boxes.evaluateAll((all) =>
      all.map((one) => one.clientWidth > 0 && one.scrollWidth <= one.clientWidth),
    );
    assert.deepEqual(isWhole, [true, true, true]);
  }
});

test("a refused value in a slider's box is explained until the next change", async (t) => {
  const { page, state } = await openFigure(t, {});
  const box = page.getByLabel("Value of r");
  await box.fill("1,5");
  await box.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /^r cannot be 1,5\..*1\.5/);
  await box.fill("1.5");
  await box.press("Enter");
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.equal((await state())[1], 1.5);
});
