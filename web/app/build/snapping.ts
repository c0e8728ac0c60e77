import type { Point } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import type { Camera } from "../../player/scene/camera.ts";
import { gridStep } from "../../player/scene/grid.ts";
import { bodiesAt, toLocal } from "../../player/scene/picking.ts";
import { place } from "../../player/runs/drawing.ts";
import type { Run } from "../../player/runs/run.ts";
import { valueAt, type Json, type JsonObject } from "../text/json.ts";
import { beamPointsAt, type BeamPoint } from "./beam-points.ts";
import { half, tidy } from "./expressions.ts";

const SNAP_PIXELS = 12;
const MAX_BODIES = 5000;

/** A place that the user has pointed at. */
export interface PickedPoint {
  point: Point;
  /** The bodies there, the likeliest first. */
  bodies: number[];
  beams: BeamPoint[];
  /** Whether it is an end, corner or centre of a body. */
  isFeature: boolean;
}

/** The metres that the canvas snaps to: a round part of the grid. */
export function snapStep(camera: Camera): number {
  const step = gridStep(camera);
  return tidy(step / (step.toExponential().startsWith("2") ? 4 : 5), 0);
}

export function roundTo(value: number, step: number): number {
  return tidy(step * Math.round(value / step), step);
}

/** Snaps to a body's origin, end or corner, to a beam, or else to the grid. `free` rounds only to about a pixel. */
export function pickAt(
  run: Run,
  camera: Camera,
  pointed: Point,
  { free = false, withGroundFill = false } = {},
): PickedPoint {
  const poses = run.layer("poses").slice();
  let feature: Point | undefined;
  let least = free ? 0 : SNAP_PIXELS / camera.scale;
  for (let body = 0; body < Math.min(run.model.count, MAX_BODIES); body++) {
    const points = place([0, 0, ...run.model.outline(body).points.flat()], poses.subarray(POSE_WIDTH * body));
    for (let k = 0; k < points.length; k += 2) {
      const distance = Math.hypot(points[k] - pointed[0], points[k + 1] - pointed[1]);
      if (distance < least) [least, feature] = [distance, [tidy(points[k]), tidy(points[k + 1])]];
    }
  }
  const [onBeam] = feature ? [] : beamPointsAt(run, pointed, SNAP_PIXELS / camera.scale);
  if (onBeam) feature = [tidy(onBeam.point[0]), tidy(onBeam.point[1])];
  const step = free ? 10 ** Math.floor(Math.log10(1 / camera.scale)) : snapStep(camera);
  const point = feature ?? ([roundTo(pointed[0], step), roundTo(pointed[1], step)] as const);
  return {
    point,
    bodies: bodiesAt(run, camera, feature ?? pointed, withGroundFill),
    beams: beamPointsAt(run, point, SNAP_PIXELS / camera.scale).map(({ body, along }) => ({ body, along })),
    isFeature: feature !== undefined,
  };
}

/** A point as a scenario writes it: on a body, or without one in the world. */
export function writePoint(run: Run, scenario: JsonObject, point: Point, body?: number): Json {
  if (body === undefined) return [...point];
  const name = run.bodyName(body);
  const { kind, points, reach } = run.model.outline(body);
  const local = toLocal(point, run.layer("poses").subarray(POSE_WIDTH * body));
  const isAt = ([x, y]: Point) => Math.hypot(x - local[0], y - local[1]) < 1e-9 * (reach ?? 1);
  if (kind === "point" || isAt([0, 0])) return name;
  const corner = points.find(isAt);
  const shape = valueAt(scenario, ["bodies", name, "shape"]) as JsonObject | undefined;
  if (corner && (shape?.type === "rod" || shape?.type === "box")) {
    const [signX, signY] = corner.map(Math.sign);
    return { body: name, at: [half(shape.length ?? shape.width, signX), half(shape.height, signY)] };
  }
  return { body: name, at: (corner ?? local).map((value) => tidy(value, 100 * (reach ?? 1))) };
}
