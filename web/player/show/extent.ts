import { Box } from "./box.ts";
import { place } from "./figure.ts";
import type { Run } from "./run.ts";

/** The bounds of all that a run shows now. */
export function extentOf(run: Run): Box {
  const box = new Box();
  const { cast } = run;
  const addAll = (points: ArrayLike<number>) => {
    for (let k = 0; k < points.length; k += 2) box.add(points[k], points[k + 1]);
  };
  const poses = run.layer("poses");
  for (let body = 0; body < cast.count; body++) {
    const { kind, points, reach } = cast.outline(body);
    if (kind === "graph") continue;
    if (kind === "line" || kind === "point") box.add(poses[3 * body], poses[3 * body + 1]);
    else if (cast.count > 200 || kind === "circle") box.add(poses[3 * body], poses[3 * body + 1], reach ?? 0);
    else {
      const tolerance = (reach ?? 1) / 50;
      const local = points.length ? points.flat() : run.simulation.scene.trace(cast.outlineIndex[body], { tolerance });
      addAll(place(local, poses.subarray(3 * body)));
    }
  }
  if (cast.springCount < 2000) addAll(run.layer("springs"));
  const joints = run.layer("joints");
  for (let at = 0; at < joints.length; at += 9) addAll(joints.subarray(at, at + 4));
  for (const figure of run.figures) {
    const { drawing } = figure;
    if (drawing.type === "text" && !drawing.at) continue;
    for (const { points, values } of figure.members()) {
      if (drawing.type === "circle") box.add(points[0], points[1], Math.abs(values[3]));
      else addAll(drawing.type === "arrow" ? points.slice(0, 2) : points);
    }
  }
  for (const { probe } of run.trails) addAll(probe.read());
  return box;
}
