// No way of using the workbench may lose what was made in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const RANGE = [-2, 2];
const PAUSED = { reducedMotion: "reduce" };
const disc = (x, y) => ({ shape: { type: "circle", radius: 0.25 }, position: [x, y] });
const SCENE = {
  title: "Mine",
  gravity: [0, -1],
  bodies: { left: disc(-1, 1), right: disc(1, 1), floor: { shape: { type: "line" } } },
  contacts: { hit: { between: [["left", "right"], "floor"], restitution: 0 } },
  view: { x: RANGE, y: RANGE },
  run: { duration: 60 },
};

const saved = async (bench) => JSON.parse(await bench.savedText());
const titled = (bench, name) => bench.page.getByRole("heading", { level: 1, name, exact: true }).waitFor();

async function building(t, scenario = SCENE) {
  const bench = await site.visit(t, scenario, PAUSED);
  await bench.tab("Build");
  return [bench, await bench.mapping(RANGE, RANGE)];
}

test("a scene outlives another tab that pastes over its draft", async (t) => {
  const [bench] = await building(t);
  await bench.enter("title", "Built");
  await bench.page.getByText("Draft saved").waitFor();
  const second = await site.secondTab(bench);
  await titled(second, "Built");
  await second.replaceText('{ "title": "Pasted" }');
  await titled(second, "Pasted");
  await second.page.close();
  await bench.page.reload();
  assert.deepEqual(await saved(bench), { ...SCENE, title: "Built" });
  await bench.tab("Build");
  await bench.enter("title", "Built on");
  await bench.press("Gallery");
  for (const name of [/^Built on/, /^Pasted/]) await bench.page.getByRole("button", { name }).waitFor();
});

test("what was pasted over is among the earlier versions, and a deleted draft is not called saved", async (t) => {
  const [bench] = await building(t);
  await bench.enter("title", "Built");
  await bench.replaceText('{ "title": "Pasted" }');
  await bench.press("File", "Earlier versions…");
  await bench.page.getByRole("button", { name: /^Built/ }).click();
  assert.deepEqual(await saved(bench), { ...SCENE, title: "Built" });
  bench.page.on("dialog", (dialog) => dialog.accept());
  await bench.press("Gallery", "Delete the draft Pasted");
  await bench.page.getByText("Draft saved").waitFor({ state: "detached" });
});

test("a field's text is entered before a click elsewhere, a save or a reload, and undo reaches it", async (t) => {
  const [bench, at] = await building(t);
  const { page } = bench;
  await bench.press("left");
  await bench.field("name").fill("port");
  await page.mouse.click(...at(1, 1));
  await page.getByRole("heading", { name: "right" }).waitFor();
  await bench.field("mass").fill("3");
  const { bodies } = JSON.parse(await bench.download(() => page.keyboard.press("Control+s")));
  assert.deepEqual([Object.keys(bodies), bodies.right.mass], [["port", "right", "floor"], 3]);
  await bench.enter("mass", "9");
  await page.keyboard.press("Control+z");
  assert.deepEqual([await bench.field("mass").inputValue(), (await saved(bench)).bodies.right.mass], ["3", 3]);
  await bench.field("mass").fill("5");
  await page.reload();
  assert.equal((await saved(bench)).bodies.right.mass, 5);
});

test("a first edit that is only typed outlives a reload", async (t) => {
  const [bench] = await building(t);
  await bench.field("title").fill("Typed");
  await bench.page.reload();
  await titled(bench, "Typed");
});

test("dragging after a pull keeps the plots that were added since", async (t) => {
  const bench = await site.visit(t, { bodies: { puck: disc(0, 0) }, view: SCENE.view });
  const at = await bench.mapping(RANGE, RANGE);
  await bench.drag(at(0, 0), at(0.3, 0), 400);
  await bench.press("Pause");
  await bench.enter("Formula to plot", "puck.x");
  await bench.page.getByRole("img", { name: "Plot: puck.x" }).waitFor();
  await bench.page.getByRole("slider", { name: "Time" }).fill("0");
  await bench.settledPicture();
  const resized = await bench.mapping(RANGE, RANGE);
  await bench.drag(resized(0, 0), resized(1, 0));
  await eventually(async () => assert.deepEqual((await saved(bench)).bodies.puck.position, [1, 0]));
  assert.deepEqual((await saved(bench)).plots, ["puck.x"]);
});

test("a drag at a later time moves the start by as much as the pointer moved", async (t) => {
  const bench = await site.visit(t, SCENE, { link: { time: 2 } });
  await bench.settledPicture();
  const at = await bench.mapping(RANGE, RANGE);
  await bench.drag(at(1, 0.25), at(1.4, 0.25));
  await eventually(async () => assert.deepEqual((await saved(bench)).bodies.right.position, [1.4, 1]));
});

test("the canvas refuses what would not load, and stays usable", async (t) => {
  const [bench, at] = await building(t);
  const { page } = bench;
  await bench.drag(at(1, 1), at(1, -0.2));
  await page.getByText("It cannot start there").waitFor();
  assert.ok((await saved(bench)).bodies.right.position[1] >= 0.2);
  await bench.press("Contact");
  for (const place of [at(-1, 1), at(-1, -1)]) await page.mouse.click(...place);
  await page.getByText(/That was not added.*hit/).waitFor();
  await bench.press("Particle");
  await page.mouse.dblclick(...at(0, 1.6));
  await page.getByRole("heading", { name: "particle1" }).waitFor();
  const { bodies, contacts } = await saved(bench);
  assert.deepEqual([Object.keys(bodies), contacts], [["left", "right", "floor", "particle1"], SCENE.contacts]);
});

test("Delete works after choosing from the list, and leaves a shared contact to the others", async (t) => {
  const [bench] = await building(t);
  await bench.press("left");
  await bench.page.keyboard.press("Delete");
  assert.deepEqual((await saved(bench)).contacts.hit.between, [["right"], "floor"]);
});
