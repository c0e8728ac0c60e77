// A scenario that would hold up the page is stopped, and its reader may overrule that.
import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, seeMoving } from "../support/browser.js";
import { HEAVY } from "../support/excess.js";
import { orbit } from "../support/scenarios.js";
import { useChromium } from "../support/site.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const { openBody } = useChromium();
const site = useWorkbench();
const cluster = {
  bodies: { b: { for: "i in 1..600", position: ["i", "sin(i)"] } },
  forces: { g: { type: "gravitation", G: 1 } },
  view: { x: [0, 600], y: [-1, 1] },
};

test("an element that would freeze its page stops, and the one beside it plays", async (t) => {
  const page = await openBody(t, figure(HEAVY["200 gravitations of 5,000"]()) + figure(orbit, "autoplay"));
  await page.getByRole("alert").getByText("took more than 2 s").waitFor();
  await seeMoving(page.locator("pendula-sim").last());
  assert.deepEqual(page.problems, []);
});

test("an element's reader can run it anyway", async (t) => {
  const page = await openBody(t, figure(cluster, 'patience="0.0005" autoplay'));
  await page.getByRole("button", { name: "Run anyway" }).click();
  await eventually(async () => assert.ok((await page.locator("pendula-sim").evaluate((one) => one.time)) > 0.01));
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.deepEqual(page.problems, []);
});

test("the workbench stops a run that holds it up, keeps the text, and runs it when asked", async (t) => {
  const bench = await site.visit(t, cluster);
  await eventually(async () => assert.ok((await bench.time()) > 0));
  // To the page, the machine is now very slow.
  await bench.page.evaluate(() => {
    let gained = 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() + (globalThis.isSlow ? (gained += 500) : gained);
    globalThis.isSlow = true;
  });
  const offer = bench.page.getByRole("button", { name: /Run anyway/ });
  await offer.waitFor();
  await bench.page.evaluate(() => (globalThis.isSlow = false));
  assert.deepEqual(JSON.parse(await bench.savedText()), cluster);
  await offer.click();
  await offer.waitFor({ state: "detached" });
  const first = await bench.time();
  await eventually(async () => assert.notEqual(await bench.time(), first));
});
