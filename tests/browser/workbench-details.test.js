import { renderToString } from "katex";
import assert from "node:assert/strict";
import { test } from "node:test";
import { exampleText } from "../../web/engine/examples.ts";
import { PHONE } from "../support/figures.js";
import { orbit } from "../support/scenarios.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const PAUSED = { reducedMotion: "reduce" };
const ROW = {
  title: "Row",
  bodies: { dot: { for: "i in 0..2", position: ["i", 0], velocity: [0, "i"] }, other: { for: "i in 0..1" } },
  plots: [{ title: "Heights", y: [{ for: "i in 0..2", value: "dot[i].y", label: "up" }] }],
  run: { duration: 2 },
};

test("if the engine cannot start, the page says why", async () => {
  const page = await site.browser.newPage();
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(site.host.url);
  assert.match(await page.getByRole("alert").innerText(), /cannot start here.*WebAssembly/);
  await page.close();
});

test("an empty file replaces the scene, and says what is wrong", async (t) => {
  const bench = await site.visit(t, orbit);
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.press("File", "Open a file…")]);
  await chooser.setFiles({ name: "empty.json", mimeType: "application/json", buffer: Buffer.alloc(0) });
  await bench.page.getByText("There is nothing to show yet").waitFor();
  assert.equal(await bench.scene.getAttribute("aria-label"), "Simulation");
});

test("an export has the plotted members, remembers typed columns, and leaves the timeline as it was", async (t) => {
  const bench = await site.visit(t, ROW, PAUSED);
  assert.equal((await bench.exportTable()).header, "t,dot[0].y,dot[1].y,dot[2].y");
  await bench.exportTable({ Columns: "dot[2].x", "Until (s)": "9" });
  assert.equal((await bench.exportTable()).header, "t,dot[2].x");
  await bench.page.getByRole("slider", { name: "Time" }).fill("2000");
  await eventually(async () => assert.equal(await bench.time(), 2));
});

test("pictures are named for what they show, and a click outside does not cancel a video", async (t) => {
  const bench = await site.visit(t, ROW, { link: { time: 1.5 } });
  const { page } = bench;
  await bench.press("Export");
  await page.getByRole("radio", { name: "Picture" }).check();
  const nameOf = async (act) =>
    (await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), act()]))[0].suggestedFilename();
  assert.equal(await nameOf(() => bench.press("Download the picture")), "row-scene-1.5s.png");
  await bench.field("Of").selectOption("Plot: Heights");
  assert.equal(await nameOf(() => bench.press("Download the picture")), "row-heights-1.5s.png");
  await page.getByRole("radio", { name: "Video" }).check();
  await page.getByRole("combobox", { name: "Quality" }).selectOption("720p30");
  const video = await nameOf(async () => {
    await bench.press("Render the video");
    await page.mouse.click(5, 5);
  });
  assert.match(video, /^row-scene\.(mp4|webm)$/);
});

test("Inspect's member field names the member that is shown", async (t) => {
  const bench = await site.visit(t, ROW, PAUSED);
  await bench.tab("Inspect");
  await bench.field("Member").fill("7");
  await bench.page.getByText("dot[2]", { exact: true }).waitFor();
  assert.equal(await bench.field("Member").inputValue(), "2");
  await bench.field("What to read").selectOption("other");
  await bench.page.getByText("other[0]", { exact: true }).waitFor();
  assert.equal(await bench.field("Member").inputValue(), "0");
});

test("a pulled run stops at its end, and says why it does not loop", async (t) => {
  const view = { x: [-2, 2], y: [-2, 2] };
  const bench = await site.visit(t, {
    bodies: { puck: { shape: { type: "circle", radius: 1 } } },
    view,
    run: { duration: 2 },
  });
  const at = await bench.mapping(view.x, view.y);
  await bench.press("Restart");
  await bench.drag(at(0, 0), at(0.3, 0), 800);
  await bench.page.getByText("to keep your pull").waitFor();
  assert.equal(await bench.time(), 2);
});

test("a refused value is named with its param until the next change", async (t) => {
  const bench = await site.visit(t, { params: { m: 1 }, bodies: { bob: { mass: "m" } } }, PAUSED);
  await bench.enter("m", "-1");
  assert.match(await bench.page.getByRole("alert").innerText(), /^m cannot be -1\./i);
  await bench.enter("m", "2");
  await bench.page.getByRole("alert").waitFor({ state: "detached" });
});

test("a plot's series have fields of their own, and the gallery finds the simple pendulum", async (t) => {
  const bench = await site.visit(t, ROW, PAUSED);
  await bench.press("Edit the plot Heights");
  await bench.enter("label", "rise");
  await bench.press("Close");
  assert.equal(JSON.parse(await bench.savedText()).plots[0].y[0].label, "rise");
  await bench.press("Gallery");
  await bench.field("Search the gallery").fill("simple pendulum");
  await bench.button("Pendulum").waitFor();
});

for (const name of ["die-in-cup-lagrangian", "chain-clamped", "andrews-mechanism"]) {
  test(`the copied TeX of ${name} fits LaTeX's narrowest page`, async (t) => {
    const bench = await site.visit(t, exampleText(name), PAUSED);
    await bench.tab("Equations");
    await bench.press("Copy all as TeX");
    const tex = await bench.page.evaluate(() => navigator.clipboard.readText());
    const blocks = tex
      .match(/\\begin\{align\*\}[^]*?\\end\{align\*\}/g)
      .map((block) => renderToString(block, { displayMode: true, output: "html" }));
    const widths = await bench.page.evaluate(async (markup) => {
      document.body.innerHTML = `<style>.katex { font-size: 10px }</style>${markup}`;
      await new Promise(requestAnimationFrame);
      await document.fonts.ready;
      return [...document.querySelectorAll(".mtable")].map((table) => table.getBoundingClientRect().width);
    }, blocks.join(""));
    assert.ok(widths.length > 0 && Math.max(...widths) < 345, `${widths} pt`);
  });
}

test("on a phone there is Step back, a wide timeline, and room to type beside an error", async (t) => {
  const bench = await site.visit(t, ROW, { ...PHONE, ...PAUSED });
  await bench.button("Step back").waitFor();
  assert.ok((await bench.page.locator(".pd-timeline").boundingBox()).width > 340);
  await bench.tab("Plots");
  const plot = bench.page.getByRole("img", { name: "Plot: Heights" });
  await plot.tap();
  await eventually(async () => assert.ok((await bench.time()) > 0.5));
  const [canvas, button] = [await plot.boundingBox(), await bench.button("Edit the plot Heights").boundingBox()];
  assert.ok(button.x >= canvas.x + canvas.width);
  await bench.replaceText('{ "bodys": {} }');
  await bench.page.getByRole("list", { name: "Messages" }).waitFor();
  assert.ok((await bench.page.locator(".editor").boundingBox()).height > 12 * 21);
});
