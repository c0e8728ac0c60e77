import assert from "node:assert/strict";
import { test } from "node:test";
import { hanging } from "../../web/player/scene/cables.ts";
import { gearsOf } from "../../web/player/scene/gears.ts";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";

test("a slack rope is drawn at its true length, and below its chord", () => {
  for (const end of [
    [2, 0],
    [0, -2],
    [0, 0],
    [-1, 1],
  ]) {
    const points = hanging([0, 0], end, 3, [0, -9.81]);
    let length = 0;
    for (let k = 2; k < points.length; k += 2)
      length += Math.hypot(points[k] - points[k - 2], points[k + 1] - points[k - 1]);
    assertNear(length, 3, 1e-3);
    assertNear(points.slice(-2), end);
    assert.ok(points[21] < end[1] / 2);
  }
});

test("in a planetary train the teeth turn with their gears, and those of the ring stand still", () => {
  const train = (carrier) => {
    const planet = [1, 0.3 * Math.cos(carrier), 0.3 * Math.sin(carrier), -3 * carrier, 0.1];
    return gearsOf(Float64Array.of(0, 0, 0, 3 * carrier, 0.2, ...planet, 0, ...planet, -1, 0, 0, 0, 0.4, 1));
  };
  const start = train(0);
  assert.deepEqual(
    start.map(({ teeth }) => teeth),
    [24, 12, 48],
  );
  for (const carrier of [0.1, 4]) {
    const slips = train(carrier).map(({ phase, angle, teeth }, k) =>
      Math.sin((teeth * (phase - angle - start[k].phase)) / 2),
    );
    assertNear(slips, [0, 0, 0], 1e-10);
  }
});

test("each part is in the SVG", async () => {
  const rod = { shape: { type: "rod", length: 1 } };
  const parts = {
    beam: { beams: { b: { from: [0, 0], to: [1, 1], bending: 1, axial: 1 } } },
    torsion: { forces: { s: { type: "torsion", between: ["world", "rod"], stiffness: 1, angle: 0 } } },
    rope: { joints: { r: { type: "rope", between: [[1, 0], "rod"], length: 2 } } },
    gear: { joints: { g: { type: "gear", between: ["rod", [1, 0]], radii: [0.5, 0.5] } } },
    cable: { joints: { c: { type: "cable", path: [[1, 1], { around: "rod", turn: "cw", radius: 0.5 }] } } },
  };
  const numbers = async (sections) => {
    const input = { bodies: { rod }, view: { x: [-2, 2], y: [-2, 2], still: 0 }, ...sections };
    const { status, stdout, stderr } = await pendula(["svg", "-"], { input });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stdout, /NaN/);
    return stdout.match(/[\d.]+/g).length;
  };
  const bare = await numbers({});
  for (const [name, sections] of Object.entries(parts)) assert.ok((await numbers(sections)) > bare + 30, name);
});
