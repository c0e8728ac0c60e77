import { LAYER_WIDTHS, POSE_WIDTH, type Layer } from "../../engine/scene.ts";
import { Bounds } from "./bounds.ts";
import { place } from "./drawing.ts";
import type { Run } from "./run.ts";

/** The bounds of all that a run shows now. */
export function extentOf(run: Run): Bounds {
  const box = new Bounds();
  const { model } = run;
  const addAll = (points: ArrayLike<number>) => {
    for (let k = 0; k < points.length; k += 2) box.add(points[k], points[k + 1]);
  };
  const poses = run.layer("poses");
  for (let body = 0; body < model.count; body++) {
    const { kind, points, reach } = model.outline(body);
    if (kind === "graph") continue;
    if (kind === "line" || kind === "point") box.add(poses[POSE_WIDTH * body], poses[POSE_WIDTH * body + 1]);
    else if (model.count > 200 || kind === "circle")
      box.add(poses[POSE_WIDTH * body], poses[POSE_WIDTH * body + 1], reach ?? 0);
    else {
      const tolerance = (reach ?? 1) / 50;
      const local = points.length ? points.flat() : run.simulation.scene.trace(model.outlineIndex[body], { tolerance });
      addAll(place(local, poses.subarray(POSE_WIDTH * body)));
    }
  }
  if (model.springCount < 2000) addAll(run.layer("springs"));
  const joints = run.layer("joints");
  for (let at = 0; at < joints.length; at += LAYER_WIDTHS.joints) addAll(joints.subarray(at, at + 4));
  const each = (layer: Layer, add: (item: Float64Array) => void) => {
    const values = run.layer(layer);
    for (let at = 0; at < values.length; at += LAYER_WIDTHS[layer]) add(values.subarray(at));
  };
  each("beams", ([, x1, y1, , , x2, y2]) => addAll([x1, y1, x2, y2]));
  each("cables", ([, , x1, y1, x2, y2]) => addAll([x1, y1, x2, y2]));
  each("gears", (pair) => [0, 5].forEach((at) => box.add(pair[at + 1], pair[at + 2], 1.15 * pair[at + 4])));
  for (const compiled of run.drawings) {
    const { drawing } = compiled;
    if (drawing.type === "text" && !drawing.at) continue;
    for (const { points, values } of compiled.members()) {
      if (drawing.type === "circle") box.add(points[0], points[1], Math.abs(values[3]));
      else addAll(drawing.type === "arrow" ? points.slice(0, 2) : points);
    }
  }
  for (const { probe } of run.trails) addAll(probe.read());
  return box;
}
