// Machines built by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const RANGE = [-2, 2];
const crank = { shape: { type: "rod", length: "hypot(1, 1)" }, position: [0.5, 0.5], angle: "45deg" };
const axle = { type: "pin", between: [[0, 0], { body: "crank", at: ["-hypot(1, 1)/2", 0] }] };
const box = (x, y) => ({ shape: { type: "box", width: 0.6, height: 0.46 }, position: [x, y] });

async function building(t, scenario) {
  const bench = await site.visit(t, { ...scenario, view: { x: RANGE, y: RANGE } }, { reducedMotion: "reduce" });
  await bench.tab("Build");
  return [bench, await bench.mapping(RANGE, RANGE)];
}

const saved = async (bench) => JSON.parse(await bench.savedText());

/** What the saved scenario gives at a time. */
async function readAt(bench, time, ...formulas) {
  const simulation = await load(await bench.savedText());
  simulation.advanceTo(time);
  const values = formulas.map((formula) => simulation.read(formula));
  simulation.dispose();
  return values;
}

test("a motor turns a crank from where it stands, and the assembled start can be adopted", async (t) => {
  const [bench, at] = await building(t, { bodies: { crank } });
  await bench.press("Motor");
  await bench.page.mouse.click(...at(0, 0));
  await bench.press("Adopt the assembled start");
  await bench.button("Adopt the assembled start").waitFor({ state: "detached" });
  assertNear(await readAt(bench, 1, "crank.angle"), [Math.PI / 4 + 2]);
  assertNear((await saved(bench)).bodies.crank.spin, 2);
});

test("a motor on a pin drives that pin, and a typed drive does not snap the crank to 0", async (t) => {
  const [bench, at] = await building(t, { bodies: { crank }, joints: { axle } });
  await bench.press("Motor");
  await bench.page.mouse.click(...at(0, 0));
  await bench.enter("angle", "3*t");
  assert.deepEqual((await saved(bench)).joints, { axle: { ...axle, angle: "45deg + 3*t" } });
});

test("a rough linkage of typed coordinates and bodies adopts its assembled start", async (t) => {
  const rough = { bodies: { crank: { ...crank, position: [0.6, 0.4] } }, joints: { axle } };
  const typed = { coordinates: { q: 1 }, lagrangian: "q'^2/2", constraints: { held: "q - 1.5" } };
  const [bench] = await building(t, { ...rough, ...typed });
  const before = await readAt(bench, 0, "crank.x", "crank.angle", "q");
  await bench.press("Adopt the assembled start");
  await bench.button("Adopt the assembled start").waitFor({ state: "detached" });
  assertNear(await readAt(bench, 0, "crank.x", "crank.angle", "q"), before);
});

test("the handle turns a body, and its field is in degrees", async (t) => {
  const [bench, at] = await building(t, { bodies: { bar: { shape: { type: "rod", length: 2 } } } });
  await bench.press("bar");
  const [x, y] = at(1, 0);
  await bench.drag([x + 30, y], at(1, 0.6));
  await eventually(async () => assert.equal(await bench.field("angle").inputValue(), "30"));
  await bench.enter("angle", "-90");
  assert.equal((await saved(bench)).bodies.bar.angle, "-90deg");
  assert.equal(await bench.field("mass").locator("..").innerText(), "kg");
});

test("a joint at a rod's end follows its length", async (t) => {
  const bodies = { bar: { shape: { type: "rod", length: 2 }, position: [1, 0] } };
  const points = { mark: { body: "bar", at: [0.5, 0] } };
  const [bench] = await building(t, {
    bodies,
    points,
    joints: { axle: { type: "pin", between: [[0, 0], { body: "bar", at: [-1, 0] }] } },
  });
  await bench.press("bar");
  for (const [length, end] of [
    ["3", -1.5],
    ["sqrt(2)", "-sqrt(2)/2"],
    ["4", -2],
  ]) {
    await bench.enter("length", length);
    const scenario = await saved(bench);
    assert.deepEqual([scenario.joints.axle.between[1].at, scenario.points], [[end, 0], points]);
  }
});

test("with one switch everything touches, and a dragged box lands exactly on a slope and on a box", async (t) => {
  const slope = { shape: { type: "line" }, position: [0, -1], angle: "10deg" };
  const [bench, at] = await building(t, { bodies: { low: box(-1, 1), high: box(1, 1), slope } });
  await bench.field("Everything touches").click();
  await eventually(async () => assert.ok(await bench.field("Everything touches").isChecked()));
  await bench.drag(at(1, 1), at(-1, 1.5));
  await eventually(async () => assertNear((await saved(bench)).bodies.high.position, [-1, 1.46]));
  await bench.drag(at(-1, 1), at(0, -0.7));
  await eventually(async () => assertNear(await readAt(bench, 0, "touch1.gap", "low.y < 0"), [0, 1]));
});

test("a contact is drawn between its bodies, and a click on that line selects it", async (t) => {
  const contacts = { hit: { between: ["crate", "floor"], restitution: 0 } };
  const [bench, at] = await building(t, {
    bodies: { crate: box(1, 1.5), floor: { shape: { type: "line" } } },
    contacts,
  });
  const whileBuilding = await bench.settledPicture();
  await bench.page.mouse.click(...at(1, 0.6));
  await bench.page.getByRole("heading", { name: "hit" }).waitFor();
  assert.notEqual(await bench.settledPicture(), whileBuilding);
});
