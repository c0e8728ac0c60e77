import assert from "node:assert/strict";
import { test } from "node:test";
import { orbit } from "../support/scenarios.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const RANGE = [-2, 2];
const PAUSED = { reducedMotion: "reduce" };

const PENDULUM = `{
  "title": "Pendulum",
  "params": { "L": 1 },
  "gravity": [0, -9.81],
  "bodies": {
    "bob": { "position": ["L", 0] } // starts level
  },
  "joints": { "arm": { "type": "link", "between": [[0, 0], "bob"] } },
  "view": { "x": [-2, 2], "y": [-2, 2] },
  "run": { "duration": 60 }
}`;

const BOUNCE = {
  title: "Bounce",
  gravity: [0, -10],
  bodies: { ball: { shape: { type: "circle", radius: 0.2 }, position: [0, 1.45] }, floor: { shape: { type: "line" } } },
  contacts: { hit: { restitution: 1 } },
  notes: "It falls for $\\sqrt{2h/g}$.",
  plots: [{ y: "ball.vy", marks: "hit" }],
  run: { duration: 4 },
};

const heading = (bench) => bench.page.getByRole("heading", { level: 1 }).textContent();

test("with reduced motion it waits, and scrubbing both ways gives the same picture", async (t) => {
  const bench = await site.visit(t, PENDULUM, PAUSED);
  await bench.button("Play").waitFor();
  const pictureAt = async (position, time) => {
    await bench.page.getByRole("slider", { name: "Time" }).fill(position);
    await eventually(async () => assert.equal(await bench.time(), time));
    return bench.settledPicture();
  };
  const first = await pictureAt("100", 3);
  assert.notEqual(await pictureAt("400", 12), first);
  assert.equal(await pictureAt("100", 3), first);
});

test("dragging while paused moves the start along the linkage, keeps formulas and comments, and is one undo", async (t) => {
  const bench = await site.visit(t, PENDULUM, PAUSED);
  const at = await bench.mapping(RANGE, RANGE);
  await bench.drag(at(1, 0), at(1, -1));
  await eventually(async () => {
    const [[, x, y]] = (await bench.exportTable({ Columns: "bob.x, bob.y", "Until (s)": "0.01" })).rows;
    assert.ok(Math.abs(Math.hypot(x, y) - 1) < 1e-12, "the link keeps its length");
    const [found, nearest] = [at(x, y), at(Math.SQRT1_2, -Math.SQRT1_2)];
    assert.ok(
      Math.hypot(found[0] - nearest[0], found[1] - nearest[1]) < 0.1,
      "to a tenth of a pixel, nearest the pointer",
    );
  });
  assert.match(await bench.savedText(), /"position": \["L - 0\.29\d+", -0\.70\d+\] \} \/\/ starts level/);
  await bench.press("Undo");
  assert.equal(await bench.savedText(), PENDULUM);
});

test("dragging while playing pulls the body; the ledger books the work, and the link leaves it out", async (t) => {
  const resting = { bodies: { puck: { shape: { type: "circle", radius: 0.5 } } }, view: { x: RANGE, y: RANGE } };
  const bench = await site.visit(t, resting);
  const at = await bench.mapping(RANGE, RANGE);
  await bench.drag(at(0, 0), at(1, 0), 800);
  await bench.press("Pause");
  const until = String(Math.ceil(await bench.time()) + 1);
  const { rows } = await bench.exportTable({ Columns: "puck.x, energy.work, energy.error", "Until (s)": until });
  assert.ok(rows.some(([, x, work]) => x > 0.3 && work > 0.01));
  assert.ok(rows.every(([, , , error]) => Math.abs(error) < 1e-7));
  await bench.press("Share");
  await bench.page.getByLabel(/^Paused at/).uncheck();
  assert.equal(await bench.field("Text to copy").inputValue(), site.linkTo(resting));
});

test("parts can be placed and deleted by keyboard", async (t) => {
  const bench = await site.visit(t, { view: { x: RANGE, y: RANGE } });
  await bench.tab("Build");
  await bench.button("Particle").press("Enter");
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await bench.page.keyboard.press(key);
  await bench.page.getByRole("heading", { name: "particle1" }).waitFor();
  const [x, y] = JSON.parse(await bench.savedText()).bodies.particle1.position;
  assert.ok(x > 0 && x === y);
  await bench.scene.press("Delete");
  assert.equal(JSON.parse(await bench.savedText()).bodies, undefined);
});

test("on a phone, taps place a part and two fingers zoom", async (t) => {
  const phone = { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true };
  const bench = await site.visit(t, { view: { x: RANGE, y: RANGE } }, phone);
  const at = await bench.mapping(RANGE, RANGE);
  const session = await bench.page.context().newCDPSession(bench.page);
  const touch = (type, ...places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  await touch("touchStart", at(-0.5, 0), at(0.5, 0));
  await touch("touchMove", at(-1, 0), at(1, 0));
  await touch("touchEnd");
  await bench.tab("Build");
  await bench.press("Rod");
  for (const place of [at(-1, 0), at(1, 0)]) await bench.page.touchscreen.tap(...place);
  await bench.page.getByRole("heading", { name: "rod1" }).waitFor();
  assert.deepEqual(JSON.parse(await bench.savedText()).bodies.rod1, {
    shape: { type: "rod", length: 1 },
    position: [0, 0],
  });
});

test("the editor completes keys and names from the schema, and explains them", async (t) => {
  const bench = await site.visit(t, PENDULUM, PAUSED);
  const { page } = bench;
  await bench.replaceText('{ "bodies": { "bob": {} } }');
  for (let k = 0; k < 5; k++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type('"velo');
  await page.getByRole("option", { name: "velocity" }).click();
  await page.keyboard.type("1, 0");
  assert.equal(await bench.editor.textContent(), '{ "bodies": { "bob": {"velocity": [1, 0]} } }');
  await page.getByText('"velocity"').hover();
  await page.getByText("of the frame's origin at the start").waitFor();
});

test("a link does not overwrite a draft, back and forward work, and a cut link says so", async (t) => {
  const bench = await site.visit(t, PENDULUM, PAUSED);
  const { page } = bench;
  await bench.tab("Build");
  await bench.enter("title", "Edited");
  await page.waitForURL(site.linkTo(PENDULUM.replace("Pendulum", "Edited")));
  await page.goto(site.linkTo({ title: "Linked" }));
  await eventually(async () => assert.equal(await heading(bench), "Linked"));
  await page.goBack();
  await eventually(async () => assert.equal(await heading(bench), "Edited"));
  await page.goForward();
  await eventually(async () => assert.equal(await heading(bench), "Linked"));

  await page.goto(site.linkTo(PENDULUM).slice(0, -20));
  assert.match(await page.getByRole("alert").textContent(), /cut short/);
  await bench.press("Close", "Gallery");
  await page.getByRole("button", { name: /^Edited/ }).click();
  await eventually(async () => assert.equal(await heading(bench), "Edited"));
});

test("a link's time and overrides are taken, and a dropped file opens", async (t) => {
  const bench = await site.visit(t, PENDULUM, { link: { time: 1.5, set: { L: 2 } } });
  await eventually(async () => assert.equal(await bench.time(), 1.5));
  assert.equal(await bench.field("L").inputValue(), "2");
  const dataTransfer = await bench.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['{"title": "Dropped"}'], "dropped.json"));
    return transfer;
  });
  await bench.scene.dispatchEvent("drop", { dataTransfer });
  await eventually(async () => assert.equal(await heading(bench), "Dropped"));
});

test("a stranger's text stays text", async (t) => {
  const markup = '<img src="fetched.png"><script>globalThis.ran = true</script>';
  const notes = `${markup} ![a](fetched.png) [b](javascript:void(0)) $\\href{fetched.html}{c}\\includegraphics{fetched.png}$ $x$`;
  const draw = [{ type: "text", text: markup }];
  const bench = await site.visit(t, {
    title: markup,
    notes,
    draw,
    params: { p: { value: 1, min: 0, max: 2, label: markup } },
  });
  const { page } = bench;
  await page.locator(".katex").last().waitFor();
  assert.equal(await heading(bench), markup);
  assert.equal(await page.locator("main :is(img, script, a)").count(), 0);
  await bench.press("Export");
  await page.getByRole("radio", { name: "Picture" }).check();
  await page.getByRole("combobox", { name: "Format" }).selectOption("SVG");
  assert.doesNotMatch(String(await bench.download(() => bench.press("Download the picture"))), /<img|<script/);
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
  assert.deepEqual(
    site.host.requests.filter((url) => url.includes("fetched")),
    [],
  );
});

test("pictures, a video and rows at impacts are exported", async (t) => {
  const bench = await site.visit(t, BOUNCE, PAUSED);
  const { page } = bench;
  await bench.press("Export");
  await page.getByRole("combobox", { name: "Rows" }).selectOption("at each hit");
  const rows = String(await bench.download(() => bench.press("Download CSV")))
    .trim()
    .split("\r\n")
    .slice(1);
  assert.deepEqual(
    rows.map((row) => row.split(",").map((cell) => Number(Number(cell).toFixed(9)))),
    [0.5, 1.5, 2.5, 3.5].map((time) => [time, 5]),
  );

  await page.getByRole("radio", { name: "Picture" }).check();
  const png = await bench.download(() => bench.press("Download the picture"));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 1920, 1080]);

  await page.getByRole("radio", { name: "Video" }).check();
  await page.getByRole("textbox", { name: "To (s)" }).fill("0.3");
  await page.getByRole("combobox", { name: "Quality" }).selectOption("720p30");
  const video = await bench.download(() => bench.press("Render the video"));
  const blank = await site.browser.newPage();
  const facts = await blank.evaluate(
    async (bytes) => {
      const element = Object.assign(document.createElement("video"), {
        src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
      });
      await new Promise((resolve, reject) => Object.assign(element, { onloadedmetadata: resolve, onerror: reject }));
      return [element.videoWidth, element.videoHeight, Math.round(30 * element.duration)];
    },
    [...video],
  );
  await blank.close();
  assert.deepEqual(facts, [1280, 720, 10]);
});

test("a scene too heavy for real time plays slower and says so, and the page stays alive", async (t) => {
  const heavy = { coordinates: { x: { value: 1, acceleration: "-x" } }, run: { method: "rk4", step: 1e-9 } };
  const bench = await site.visit(t, heavy);
  await bench.page.getByText("Playing slower").waitFor();
  await bench.press("Pause");
  await bench.page.getByRole("slider", { name: "Time" }).fill("2000");
  await bench.press("Stop");
  await eventually(async () => assert.ok((await bench.time()) < 1));
});

test("the trust horizon is worked out while idle, and the shadow can be shown", async (t) => {
  // Euler's method spirals outward as exp(h t/2).
  const spiral = { ...orbit, run: { method: "euler", step: 0.01, duration: 60 } };
  const bench = await site.visit(t, spiral, { link: { time: 50 } });
  const sentence = await bench.page.getByText(/^True until/).textContent();
  const [time, distance] = sentence.match(/[\d.]*\d/g).map(Number);
  const exact = (2 * Math.log(1 + distance)) / 0.01;
  assert.ok(time > 0.5 * exact && time < 1.2 * exact, sentence);
  const alone = await bench.settledPicture();
  await bench.field("Ghost").check();
  await eventually(async () => assert.notEqual(await bench.picture(), alone));
});

test("the gallery shows thumbnails that the engine made, and opens an example", async (t) => {
  const bench = await site.visit(t, PENDULUM, PAUSED);
  await bench.press("Gallery");
  await bench.field("Search the gallery").fill("double-pendulum");
  const card = bench.button("Double pendulum");
  await card.locator("canvas.made").waitFor();
  await bench.assertAccessible();
  await card.click();
  await eventually(async () => assert.equal(await heading(bench), "Double pendulum"));
});

for (const [colorScheme, width] of [
  ["light", 380],
  ["dark", 1280],
]) {
  test(`every panel fits and is accessible: ${colorScheme}, ${width} px wide`, async (t) => {
    const bench = await site.visit(t, BOUNCE, { ...PAUSED, colorScheme, viewport: { width, height: 760 } });
    const { page } = bench;
    const check = async () => {
      await bench.assertAccessible();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    const signs = { Explore: ".katex", Build: ".palette", Text: ".cm-line", Equations: ".katex", Inspect: ".searches" };
    for (const [name, sign] of Object.entries({ ...signs, ...(width < 800 && { Plots: ".plot-card" }) })) {
      await bench.tab(name);
      await page.getByRole("tabpanel", { name }).locator(sign).first().waitFor();
      await check();
    }
    await bench.press("Share");
    await check();
    await bench.press("Close", ...(width < 800 ? ["File"] : []), "Export");
    await check();
  });
}
