// The handle that turns the selected body.
import type { Point } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import { segment } from "../../player/paint/painter.ts";
import { place } from "../../player/runs/drawing.ts";
import type { Run } from "../../player/runs/run.ts";
import type { Camera } from "../../player/scene/camera.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import type { Pixel } from "../../player/ui/gestures.ts";

export interface Handle {
  body: number;
  /** In the body's frame. */
  at: Point;
  pixel: Pixel;
  /** The body's origin, which it turns about. */
  centre: Pixel;
}

const STEM_PIXELS = 30;

/** It stands on the body's x axis, beyond its outline. A particle or a group has none. */
export function handleOf(run: Run, camera: Camera, name: string): Handle | undefined {
  const entry = run.model.bodies.find((one) => one.name === name && one.rank === 0);
  if (!entry) return undefined;
  const { kind, reach } = run.model.outline(entry.first);
  if (kind === "point") return undefined;
  const pose = run.layer("poses").subarray(POSE_WIDTH * entry.first);
  const at: Point = [(reach ?? 60 / camera.scale) + STEM_PIXELS / camera.scale, 0];
  const [x, y] = place(at, pose);
  return {
    body: entry.first,
    at,
    pixel: [camera.px(x), camera.py(y)],
    centre: [camera.px(pose[0]), camera.py(pose[1])],
  };
}

export function drawHandle({ painter, theme }: DrawContext, { pixel, centre }: Handle): void {
  segment(painter, ...centre, ...pixel);
  painter.paint({ stroke: theme.gold, dashed: true });
  painter.circle(...pixel, 6);
  painter.paint({ fill: theme.paper, stroke: theme.gold, thickness: 2.5 });
}
