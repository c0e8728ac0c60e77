// Whole jobs, done through the interface alone.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { decodeLink } from "../../web/engine/link.ts";
import { orbit } from "../support/scenarios.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();

test("it opens on the double pendulum, moving, and reopens it from its address", async (t) => {
  const bench = await site.visit(t);
  assert.equal(await bench.page.getByRole("heading", { level: 1 }).textContent(), "Double pendulum");
  const first = await bench.picture();
  await eventually(async () => assert.ok((await bench.time()) > 0.3));
  assert.notEqual(await bench.picture(), first);

  await bench.page.waitForURL(/#.*pendula\.1=/);
  const address = bench.page.url();
  const other = await site.visit(t, { title: "Another" });
  await other.page.goto(address);
  await other.page.getByRole("img", { name: /^Simulation: Double pendulum/ }).waitFor();
  assert.equal(await other.savedText(), await bench.savedText());
});

test("build a four-bar on the canvas, plot a bearing force, export the CSV", async (t) => {
  const bench = await site.visit(t);
  const { page } = bench;
  await bench.press("File", "New scene");
  await page.getByRole("img", { name: "Simulation: New scene" }).waitFor();
  const at = await bench.mapping([-2.28, 2.28], [-1.78, 1.78]);
  // A parallelogram, hung from A and D.
  const [A, B, C, D] = [at(-1, 1), at(-0.4, 0.2), at(1.1, 0.2), at(0.5, 1)];
  await bench.press("Rod");
  for (const [k, ends] of [
    [A, B],
    [B, C],
    [C, D],
  ].entries()) {
    await bench.drag(...ends);
    await page.getByRole("img", { name: new RegExp(`rod${k + 1}`) }).waitFor();
  }
  await bench.press("Pin");
  for (const [k, place] of [A, B, C, D].entries()) {
    await page.mouse.click(place[0] + 3, place[1] - 2);
    await page.getByRole("heading", { name: `pin${k + 1}` }).waitFor();
  }
  await bench.enter("name", "bearing");
  await bench.enter("Formula to plot", "bearing.force");
  await page.getByRole("img", { name: "Plot: bearing.force" }).waitFor();
  await bench.press("Play");
  await eventually(async () => assert.ok((await bench.time()) > 0.2));
  await bench.assertAccessible();

  assert.equal((await bench.exportTable({ "Until (s)": "0.5" })).header, "t,bearing.force");
  const columns = "bearing.fx + pin1.fx\nrod2.angle\nrod1.angle\nrod1.spin";
  const { rows } = await bench.exportTable({ Columns: columns, "Every (s)": "0.1", "Until (s)": "2" });
  assert.equal(rows.length, 21);
  // The coupler stays level, so it is one pendulum: inertia 2/3 + 1, and a weight's moment of 2 g. The bearings'
  // level forces move a momentum of 2 times the crank tip's velocity.
  for (const [, push, level, angle, spin] of rows) {
    const swing = (-2 * 9.81 * Math.cos(angle)) / (5 / 3);
    assert.ok(Math.abs(level) < 1e-9);
    assert.ok(Math.abs((5 / 6) * spin ** 2 + 2 * 9.81 * (Math.sin(angle) + 0.8)) < 1e-8);
    assert.ok(Math.abs(push + 2 * (swing * Math.sin(angle) + spin ** 2 * Math.cos(angle))) < 1e-8);
  }
});

const HOOP = `{
  "title": "Bead on a hoop",
  "params": { "w": { "value": 2, "min": 0, "max": 8, "step": 0.5, "label": "Turning rate" }, "g": 9 },
  "coordinates": { "θ": { "value": "acos(g/36)" } },
  "lagrangian": "(θ'^2 + (w*sin(θ))^2)/2 + g*cos(θ)",
  "draw": [
    { "type": "circle", "radius": 1, "hollow": true },
    { "type": "dot", "at": ["sin(θ)", "-cos(θ)"], "size": 9, "color": "#ff00ff" }
  ]
}`;

test("type the Lagrangian of a bead on a turning hoop, draw it, move a slider, copy the equations", async (t) => {
  const bench = await site.visit(t);
  const { page } = bench;
  await bench.press("File", "New Lagrangian");
  await bench.replaceText(HOOP);
  await page.getByRole("img", { name: /^Simulation: Bead on a hoop/ }).waitFor();
  const beadPixels = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffff00ff).length;
  };
  await eventually(async () => assert.ok((await bench.scene.evaluate(beadPixels)) > 200));
  await bench.assertAccessible();

  const swing = async () => {
    const { rows } = await bench.exportTable({ Columns: "θ", "Until (s)": "2" });
    return Math.max(...rows.map(([, angle]) => Math.abs(angle - Math.acos(0.25))));
  };
  assert.ok((await swing()) > 1);
  await bench.tab("Explore");
  await page.getByRole("slider", { name: "Turning rate" }).fill("6");
  await page.waitForURL(/#w=6&/);
  await eventually(async () => assert.ok((await swing()) < 1e-9, "at cos θ = g/w² the bead rests"));

  await bench.tab("Equations");
  await page.locator(".katex").first().waitFor();
  await bench.assertAccessible();
  await bench.press("Copy all as TeX");
  const tex = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(tex, /\\ddot\s*\{?\\theta/);
  assert.match(tex, /\\sin/);
});

test("break the text, read the message, undo, reload, and find the work intact", async (t) => {
  const bench = await site.visit(t);
  const { page } = bench;
  const work = '{\n  // Mine.\n  "title": "My work",\n  "bodies": { "ball": { "velocity": [1, 0], "mass": 2 } }\n}';
  await bench.replaceText(work);
  const scene = page.getByRole("img", { name: /^Simulation: My work/ });
  await scene.waitFor();

  await page.waitForTimeout(800); // a pause in typing ends a step of undo
  await bench.editor.press("ControlOrMeta+End");
  for (let k = 0; k < 10; k++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("e");
  const message = page.getByRole("list", { name: "Messages" });
  assert.match(await message.textContent(), /masse.*mass.*Line 4, column 45 · bodies\.ball\.masse/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), '"masse"');
  const before = await bench.time();
  await eventually(async () => assert.ok((await bench.time()) > before, "the last good scenario plays on"));
  await bench.assertAccessible();

  await page.keyboard.press("ControlOrMeta+z");
  await message.waitFor({ state: "detached" });
  await page.reload();
  await scene.waitFor();
  assert.equal(await bench.savedText(), work);

  // Even broken text outlives a reload, with the last good scenario on the stage.
  await bench.replaceText(work.slice(0, -1));
  await page.reload();
  await scene.waitFor();
  await message.waitFor();
  assert.equal(await bench.savedText(), work.slice(0, -1));
});

test("a link from a paused run opens on the same picture, speed and exact time, still paused", async (t) => {
  const bench = await site.visit(t, { ...orbit, run: { duration: 100 } });
  await eventually(async () => assert.ok((await bench.time()) > 0.1));
  await bench.press("Pause", "Zoom in", "Follow a body", "Follow bob", "Layers");
  await bench.field("Names").check();
  await bench.field("Speed").selectOption("0.25");
  await bench.press("Share");
  const link = await bench.field("Text to copy").inputValue();
  const { time, paused, view } = decodeLink(link);
  assert.deepEqual([paused, view.layers, view.rate, view.follow], [true, { names: true }, 0.25, "bob"]);
  const other = await site.visit(t, { ...orbit, run: { duration: 100 } }, { link: { time, paused, view } });
  await other.settledPicture();
  await other.button("Play").waitFor();
  await other.press("Share");
  assert.equal(await other.field("Text to copy").inputValue(), link);
});

test("a link that is too long for a browser gets a warning, in the address and in Share", async (t) => {
  const bench = await site.visit(t, orbit);
  const buffer = Buffer.from(`// ${randomBytes(400_000).toString("base64")}\n{}`);
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.press("File", "Open a file…")]);
  await chooser.setFiles({ name: "long.json", mimeType: "application/json", buffer });
  await bench.page.getByText("too long for the address bar").waitFor();
  await bench.press("Share");
  await bench.page.getByRole("alert").getByText("a browser may not open").waitFor();
});

test("the workbench links to the licences of its fonts and libraries", async (t) => {
  const bench = await site.visit(t, orbit);
  await bench.press("File");
  const address = await bench.page.getByRole("link", { name: "Licences" }).evaluate((link) => link.href);
  const notices = await (await fetch(address)).text();
  assert.match(notices, /KaTeX fonts[^]*SIL OPEN FONT LICENSE/);
  assert.match(notices, /mediabunny .*\nSource: https:\/\/github.com\/Vanilagy\/mediabunny/);
});
