// Gears, wheels, cables and beams, placed by hand. What they then do is held against the textbook.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { useWorkbench } from "../support/workbench.js";

const site = useWorkbench();
const RANGE = [-2, 2];
const G = 9.81;
const disc = (radius, position, more) => ({ shape: { type: "circle", radius }, position, ...more });
const axle = (body, at) => ({ type: "pin", between: [at, body] });

/** Gives functions that place a part by clicks, and that read the scenario as it would be saved. */
async function building(t, scenario) {
  const bench = await site.visit(t, { ...scenario, view: { x: RANGE, y: RANGE } }, { reducedMotion: "reduce" });
  await bench.tab("Build");
  const at = await bench.mapping(RANGE, RANGE);
  const place = async (label, ...points) => {
    await bench.press(label);
    for (const point of points) await bench.page.mouse.click(...at(...point));
    await bench.page.getByRole("heading", { name: `${label.toLowerCase()}1` }).waitFor();
  };
  const readAt = async (time, ...formulas) => {
    const simulation = await load(await bench.savedText());
    simulation.advanceTo(time);
    const values = formulas.map((formula) => simulation.read(formula));
    simulation.dispose();
    return values;
  };
  return { bench, at, place, readAt };
}

test("gears and a belt turn in the ratio of their discs", async (t) => {
  const { place, readAt } = await building(t, {
    bodies: { small: disc(0.3, [-1, 1], { spin: 2 }), large: disc(0.6, [0, 1]), far: disc(0.2, [0, -1]) },
    joints: { a: { ...axle("small", [-1, 1]), angle: "2*t" }, b: axle("large", [0, 1]), c: axle("far", [0, -1]) },
  });
  await place("Gear", [-1, 1], [0, 1]);
  await place("Cable", [0, 1], [0, -1], [0, 1]);
  assertNear(await readAt(1, "large.angle", "far.spin"), [-1, -3], 1e-6);
});

test("a cable over a pulley makes Atwood's machine", async (t) => {
  const { place, readAt } = await building(t, {
    gravity: [0, -G],
    bodies: {
      wheel: disc(0.5, [0, 1], { mass: 2 }),
      heavy: { mass: 3, position: [0.5, -1] },
      light: { position: [-0.5, -1.5] },
    },
    joints: { shaft: axle("wheel", [0, 1]) },
  });
  await place("Cable", [0.5, -1], [0, 1.4], [-0.5, -1.5]);
  assertNear(await readAt(0.2, "heavy.ay"), [(-G * (3 - 1)) / (3 + 1 + 2 / 2)], 1e-6);
});

test("a disc rolls down a slope, a bead follows a hoop, and a skate keeps to its blade", async (t) => {
  const slope = Math.PI / 18;
  const { place, readAt } = await building(t, {
    gravity: [0, -G],
    bodies: {
      wheel: disc(0.3, [-0.3 * Math.sin(slope), -1.5 + 0.3 * Math.cos(slope)]),
      hill: { shape: { type: "line" }, position: [0, -1.5], angle: slope },
      hoop: disc(0.5, [-1, 1], { fixed: true }),
      bead: { position: [-0.5, 1] },
      sled: { shape: { type: "box", width: 0.4, height: 0.2 }, position: [1, 1], angle: "90deg" },
    },
  });
  await place("Roll", [0, -1.2], [1.5, -1.8]);
  await place("Track", [-0.5, 1], [-1, 1]);
  await place("Skate", [1, 1], [1.5, 0.5]);
  assertNear(
    await readAt(0.3, "hypot(wheel.ax, wheel.ay)", "hypot(bead.x + 1, bead.y - 1)", "sled.ax", "sled.ay"),
    [(2 / 3) * G * Math.sin(slope), 0.5, G / 2, -G / 2],
    1e-6,
  );
});

test("a beam is clamped by a weld, and a click selects it", async (t) => {
  const { bench, at, place } = await building(t, { gravity: [0, -G] });
  await place("Beam", [-1, 0], [1, 0]);
  await place("Weld", [-1, 0]);
  await bench.press("Select");
  await bench.page.mouse.click(...at(0.4, 0));
  assert.equal(await bench.field("bending").locator("..").innerText(), "N·m²");
  const { beams, joints } = JSON.parse(await bench.savedText());
  assert.deepEqual(
    [beams.beam1.from, beams.beam1.to],
    [
      [-1, 0],
      [1, 0],
    ],
  );
  assert.deepEqual(joints.weld1.between, [[-1, 0], { body: "beam1", along: 0 }]);
});
