import type { Point } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import type { Run } from "../runs/run.ts";
import type { Camera } from "./camera.ts";
import { groundCorners, outlinePoints } from "./outlines.ts";

/** How near a pointer must be to an outline, in pixels. */
const NEAR = 10;

export function distanceToSegment([x, y]: Point, x1: number, y1: number, x2: number, y2: number): number {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
}

/** A point of the world, in the frame of a pose. */
export function toLocal([x, y]: Point, pose: ArrayLike<number>): Point {
  const [cos, sin] = [Math.cos(pose[2]), Math.sin(pose[2])];
  return [cos * (x - pose[0]) + sin * (y - pose[1]), cos * (y - pose[1]) - sin * (x - pose[0])];
}

/** 0 inside a solid. The ground is solid only `withGroundFill`, since a press on it usually means to pan. */
function distanceToBody(
  run: Run,
  body: number,
  pose: Float64Array,
  camera: Camera,
  point: Point,
  withGroundFill: boolean,
): number {
  const { kind, a, hollow, open, reach } = run.model.outline(body);
  const [x, y] = point;
  const away = Math.hypot(x - pose[0], y - pose[1]);
  if (kind === "point") return away;
  if (kind === "circle") return hollow ? Math.abs(away - a) : Math.max(0, away - a);
  const points = outlinePoints(run, body, pose, camera);
  if (reach === null && withGroundFill) points.push(...groundCorners(points, pose, camera));
  const closed = reach === null ? withGroundFill : !open;
  let [least, inside] = [Infinity, false];
  for (let k = closed ? 0 : 2; k < points.length; k += 2) {
    const [x1, y1, x2, y2] = [points.at(k - 2) ?? 0, points.at(k - 1) ?? 0, points[k], points[k + 1]];
    least = Math.min(least, distanceToSegment(point, x1, y1, x2, y2));
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
  }
  return inside && closed && !hollow ? 0 : least;
}

/** The bodies at a point of the world, the likeliest to be meant first: near before far, and small before large. */
export function bodiesAt(run: Run, camera: Camera, point: Point, withGroundFill = false): number[] {
  const poses = run.layer("poses");
  const near = NEAR / camera.scale;
  const found: { body: number; rank: number }[] = [];
  for (let body = 0; body < run.model.count; body++) {
    const reach = run.model.outline(body).reach ?? Infinity;
    if (Math.abs(point[0] - poses[POSE_WIDTH * body]) > reach + near) continue;
    if (Math.abs(point[1] - poses[POSE_WIDTH * body + 1]) > reach + near) continue;
    const distance = distanceToBody(run, body, poses.subarray(POSE_WIDTH * body), camera, point, withGroundFill);
    if (distance <= near) found.push({ body, rank: distance / near + Math.min(1.5, reach / near / 10) });
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ body }) => body);
}
