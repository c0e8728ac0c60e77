import { place } from "../runs/drawing.ts";
import type { Run } from "../runs/run.ts";
import type { Camera } from "./camera.ts";

const traces = new WeakMap<Run, Map<string, Float64Array>>();

/** The stretch of a line's or a graph's own x axis that can be in the picture, in round numbers that seldom change. */
function visibleStretch(camera: Camera, pose: Float64Array): { from: number; to: number } {
  const middle = Math.cos(pose[2]) * (camera.x - pose[0]) + Math.sin(pose[2]) * (camera.y - pose[1]);
  const half = Math.hypot(camera.width, camera.height) / camera.scale / 2;
  const unit = 2 ** Math.ceil(Math.log2(half / 4));
  return { from: unit * Math.floor((middle - half) / unit), to: unit * Math.ceil((middle + half) / unit) };
}

/** x, y, x, y… of a body's outline in the world, grown by `margin`, and true to a fraction of a pixel. */
export function outlinePoints(run: Run, body: number, pose: Float64Array, camera: Camera, margin = 0): number[] {
  const { points, kind, reach } = run.model.outline(body);
  if (margin === 0 && (kind === "polygon" || kind === "polyline")) return place(points.flat(), pose);
  const stretch = reach === null ? visibleStretch(camera, pose) : undefined;
  const tolerance = Math.max(2 ** Math.floor(Math.log2(0.2 / camera.scale)), 1e-6 * (reach ?? 0));
  const outline = run.model.outlineIndex[body];
  const key = [outline, margin, tolerance, stretch?.from, stretch?.to].join();
  const known = traces.get(run) ?? new Map<string, Float64Array>();
  traces.set(run, known);
  let local = known.get(key);
  if (!local) {
    if (known.size > 2000) known.clear();
    known.set(key, (local = run.simulation.scene.trace(outline, { margin, tolerance, ...stretch })));
  }
  return place(local, pose);
}

/** The two corners that close the outline of a line or a graph, far down on its solid side. */
export function groundCorners(points: number[], pose: Float64Array, camera: Camera): number[] {
  const [downX, downY] = [Math.sin(pose[2]), -Math.cos(pose[2])];
  const depthOf = (x: number, y: number) => x * downX + y * downY;
  let deepest = depthOf(camera.x, camera.y) + (camera.width + camera.height) / camera.scale;
  for (let k = 0; k < points.length; k += 2) deepest = Math.max(deepest, depthOf(points[k], points[k + 1]));
  return [points.length - 2, 0].flatMap((k) => {
    const drop = deepest - depthOf(points[k], points[k + 1]);
    return [points[k] + drop * downX, points[k + 1] + drop * downY];
  });
}
