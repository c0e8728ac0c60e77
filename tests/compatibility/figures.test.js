// A user's program, which touches the names that came with live params and with figures of one plot. It is never edited
// to make it pass.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula, scratch } from "../support/command.js";
import { useChromium } from "../support/site.js";

// x = cos(w·t).
const swing = {
  params: { w: { value: 1, min: 1, max: 4, step: 1 } },
  coordinates: { x: { value: 1, acceleration: "-w^2*x" } },
  plots: [{ title: "Swing", y: "x" }],
  run: { duration: 2 },
};
const { openBody } = useChromium();

test("the library", async () => {
  const sim = await load(swing);
  const faster = await sim.restartWith({ set: { w: 3 } });
  faster.advanceTo(1);
  assertNear(faster.read("x"), Math.cos(3));
  for (const each of [sim, faster]) each.dispose();
});

test("the command line", async () => {
  const cwd = scratch({ "swing.json": JSON.stringify(swing) });
  assert.match((await pendula(["svg", "swing.json", "--plot", "Swing"], { cwd })).stdout, /<svg[^]*Swing/);
  assert.equal((await pendula(["check", ".", "--run", "--strict"], { cwd })).status, 0);
});

test("the element", async (t) => {
  const page = await openBody(t, `<pendula-sim plot="Swing" scenario='${JSON.stringify(swing)}'></pendula-sim>`);
  const figure = page.locator("pendula-sim");
  await figure.evaluate((sim) => {
    sim.addEventListener("params", ({ detail }) => (window.moved = detail.set));
    return sim.ready;
  });
  await figure.getByRole("slider", { name: /^w\b/ }).fill("2");
  assert.equal(await (await page.waitForFunction(() => Number(window.moved?.w))).jsonValue(), 2);
});
