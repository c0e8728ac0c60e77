import type { Entry } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import { clamp } from "../paint/numbers.ts";
import { hue, mix, ramp, resolve } from "../paint/theme.ts";
import type { Run } from "../runs/run.ts";
import { groundCorners, outlinePoints } from "./outlines.ts";
import type { DrawContext } from "./draw-context.ts";

/** With more bodies than this, the small ones are drawn as a batch. */
const BATCH_THRESHOLD = 1200;

/** The colour that an entry's bodies have, unless a scale or being fixed says otherwise. */
export function entryColor(context: DrawContext, run: Run, name: string): string {
  const given = run.bodyColors.get(name);
  if (given !== undefined) return resolve(context.theme, given);
  return context.runColor(run) ?? hue(context.theme, run.model.hues.get(name) ?? 0);
}

function colorer(context: DrawContext, run: Run, { name, first }: Entry): (body: number) => string {
  const { theme } = context;
  const scale = run.bodyScales.get(name);
  if (scale) {
    const values = scale.probe.read();
    return (body) => ramp(theme, (values[body - first] - scale.low) / (scale.high - scale.low));
  }
  const color = entryColor(context, run, name);
  const isGiven = run.bodyColors.has(name);
  const { fixed } = run.model;
  return (body) => (fixed[body] && !isGiven ? theme.gray : color);
}

/** A particle has no size, so it is drawn as large as the number of bodies allows. */
export function particleRadius({ ensemble, camera, markScale }: DrawContext, run: Run): number {
  const count = run.model.count * Math.min(ensemble.runs.length, 20);
  const room = (0.3 * ensemble.framing.box.size * camera.scale) / Math.sqrt(count);
  return clamp(room, 0.7, markScale * (count <= 12 ? 7 : count <= 60 ? 5 : 3.2));
}

export const isBatched = ({ ensemble }: DrawContext, { model }: Run) =>
  model.count * ensemble.runs.length > BATCH_THRESHOLD && model.count > 200;

/** Draws the fixed bodies, or the others. */
export function drawBodies(
  context: DrawContext,
  run: Run,
  poses: Float64Array,
  fixed: boolean,
  skipped?: Set<number>,
): void {
  const { painter, camera } = context;
  const { model } = run;
  const dot = particleRadius(context, run);

  const large: [number, string][] = [];
  const visit = (small?: (x: number, y: number, radius: number, color: string) => void) => {
    for (const entry of model.bodies) {
      let colorOf: ((body: number) => string) | undefined;
      for (let body = entry.first, end = body + entry.count; body < end; body++) {
        if (model.fixed[body] !== Number(fixed) || skipped?.has(body)) continue;
        const { kind, reach } = model.outline(body);
        const x = camera.px(poses[POSE_WIDTH * body]);
        const y = camera.py(poses[POSE_WIDTH * body + 1]);
        const radius = kind === "point" ? dot : (reach ?? Infinity) * camera.scale;
        if (!camera.sees(x, y, radius + 4)) continue;
        const color = (colorOf ??= colorer(context, run, entry))(body);
        if (small && radius < (kind === "circle" || kind === "point" ? 12 : 3))
          small(x, y, Math.max(radius, 0.7), color);
        else large.push([body, color]);
      }
    }
  };
  if (!fixed && isBatched(context, run)) painter.batch((batch) => visit(batch.disc.bind(batch)));
  else visit();
  for (const [k, [body, color]] of large.entries()) {
    if (k % 256 === 255 && context.isOverdue) break;
    drawBody(context, run, body, poses.subarray(POSE_WIDTH * body, POSE_WIDTH * (body + 1)), color, dot);
  }
}

function drawBody(context: DrawContext, run: Run, body: number, pose: Float64Array, color: string, dot: number): void {
  const { painter, camera, theme, markScale } = context;
  const { kind, hollow, open, a, reach } = run.model.outline(body);
  const isFixed = run.model.fixed[body] === 1;
  const size = (reach ?? Infinity) * camera.scale;
  traceBody(context, run, body, pose, dot);
  if (kind === "point" || size < 4) return painter.paint({ fill: color });
  if (reach === null) {
    painter.paint({ stroke: color, thickness: 3 * markScale });
    const points = outlinePoints(run, body, pose, camera);
    context.polyline([...points, ...groundCorners(points, pose, camera)], true);
    return painter.paint({ fill: mix(color, theme.paper, 0.86) });
  }
  if (open || hollow) {
    const thickness = open && !isFixed ? clamp(size / 7, 2, 7) : 2.5;
    return painter.paint({ stroke: color, thickness: thickness * markScale });
  }
  const fill = mix(color, theme.paper, isFixed ? 0.82 : 0.74);
  painter.paint({ fill, stroke: color, thickness: size < 10 ? 1 : 1.6 * markScale });
  if (kind === "circle" && size > 7 && !isFixed && (pose[2] !== 0 || run.model.count < 30)) {
    // A spoke, or a disc's turning could not be seen. In a gas that does not turn, spokes would only be clutter.
    const [dx, dy] = [a * Math.cos(pose[2]), a * Math.sin(pose[2])];
    context.segment(pose[0] + 0.45 * dx, pose[1] + 0.45 * dy, pose[0] + dx, pose[1] + dy);
    painter.paint({ stroke: color, thickness: size < 10 ? 1 : 1.3 * markScale });
  }
}

/** Adds a body's outline to the path; `dot` is a particle's radius in pixels. */
export function traceBody(context: DrawContext, run: Run, body: number, pose: Float64Array, dot: number): void {
  const { kind, open, a, reach } = run.model.outline(body);
  if (kind === "point") context.dot(pose[0], pose[1], dot);
  else if (kind === "circle") context.dot(pose[0], pose[1], Math.max(1, a * context.camera.scale));
  else context.polyline(outlinePoints(run, body, pose, context.camera), !open && reach !== null);
}
