import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { orbit, oscillator } from "../support/scenarios.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const PLOTTED = { ...orbit, plots: [{ y: "bob.x", title: "Across" }], run: { duration: 10 } };

test("a plot gives the values under the pointer, zooms about it, pans, and fits again", async (t) => {
  const bench = await site.visit(t, PLOTTED, { link: { time: 10 } });
  const { mouse, keyboard } = bench.page;
  const plot = bench.page.getByRole("img", { name: "Plot: Across" });
  const { x, y, width, height } = await plot.boundingBox();
  const place = (share) => [x + share * width, y + height / 2];
  const timeAt = async (share) => {
    await mouse.move(0, 0);
    await eventually(async () => assert.equal(await plot.getAttribute("aria-description"), ""));
    await mouse.move(...place(share));
    const text = await eventually(async () =>
      /^t = (.*), bob.x = (.*)$/.exec(await plot.getAttribute("aria-description")).slice(1),
    );
    const [time, value] = text.map((number) => Number(number.replace("−", "-")));
    assertNear(value, Math.cos(time), 1e-5);
    return time;
  };
  const [right, middle] = [await timeAt(0.8), await timeAt(0.5)];
  await mouse.wheel(0, -Math.log(2) / 0.002);
  await bench.button("Fit the plot").waitFor();
  assertNear([await timeAt(0.5), await timeAt(0.8)], [middle, (middle + right) / 2], 0.05);
  await keyboard.down("Shift");
  await bench.drag(place(0.8), place(0.5));
  await keyboard.up("Shift");
  assertNear([await timeAt(0.5), await bench.time()], [(middle + right) / 2, 10], 0.05);
  await bench.press("Fit the plot");
  assertNear(await timeAt(0.8), right, 0.05);
});

test("a time can be typed, as a formula too, and Inspect gives units, speed and acceleration", async (t) => {
  const bench = await site.visit(t, PLOTTED, { link: { set: { r: 2 } } });
  await bench.page.getByTitle("Type a time").click();
  await bench.enter("Go to time", "1,5");
  assert.match(await bench.field("Go to time").evaluate((input) => input.validationMessage), /1\.5/);
  await bench.enter("Go to time", "r*pi/2");
  await eventually(async () => assert.equal(await bench.time(), 3.14));
  await bench.tab("Inspect");
  const panel = bench.page.getByRole("tabpanel");
  await eventually(async () =>
    assert.match(await panel.innerText(), /\bx\s+−2 m[^]*speed\s+2 m\/s\s+acceleration\s+2 m\/s²[^]*total\s+4 J/),
  );
});

test("typed equations that draw nothing get a large plot of their coordinates, and a drawing on request", async (t) => {
  const bench = await site.visit(t, oscillator);
  const plot = bench.page.getByRole("img", { name: "Plot: x" });
  assert.ok((await plot.boundingBox()).height > 500);
  await bench.press("Draw a pendulum");
  await eventually(async () => assert.ok((await bench.scene.boundingBox()).height > 300));
  assert.deepEqual(JSON.parse(await bench.savedText()).draw[1].at, ["sin(x)", "-cos(x)"]);
  await plot.waitFor();
  await bench.press("Undo", "Remove the plot x");
  await plot.waitFor({ state: "detached" });
});

test("a scenario with many plots opens on the first, and one that is added comes into sight", async (t) => {
  const plots = Array.from({ length: 8 }, (_, k) => `${k + 1}*t`);
  const bench = await site.visit(t, { bodies: { ball: {} }, plots }, { reducedMotion: "reduce" });
  const cards = bench.page.locator(".plot-cards");
  await cards.waitFor();
  await bench.settledPicture();
  assert.equal(await cards.evaluate((one) => one.scrollLeft), 0);
  await bench.enter("Formula to plot", "9*t");
  await eventually(async () => assert.ok((await cards.evaluate((one) => one.scrollLeft)) > 0));
});
