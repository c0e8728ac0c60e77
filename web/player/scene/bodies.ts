import type { Entry } from "../../engine/description.ts";
import { clamp } from "../paint/numbers.ts";
import { hue, mix, ramp, resolve } from "../paint/theme.ts";
import type { Run } from "../show/run.ts";
import { groundCorners, outlinePoints } from "./outlines.ts";
import type { Sheet } from "./sheet.ts";

/** With more bodies than this, the small ones are drawn as a crowd. */
const CROWD = 1200;

/** The colour that an entry's bodies have, unless a scale or being fixed says otherwise. */
export function entryColor(sheet: Sheet, run: Run, name: string): string {
  const given = run.bodyColors.get(name);
  if (given !== undefined) return resolve(sheet.theme, given);
  return sheet.runColor(run) ?? hue(sheet.theme, run.cast.hues.get(name) ?? 0);
}

function colorer(sheet: Sheet, run: Run, { name, first }: Entry): (body: number) => string {
  const { theme } = sheet;
  const scale = run.bodyScales.get(name);
  if (scale) {
    const values = scale.probe.read();
    return (body) => ramp(theme, (values[body - first] - scale.low) / (scale.high - scale.low));
  }
  const color = entryColor(sheet, run, name);
  const isGiven = run.bodyColors.has(name);
  const { fixed } = run.cast;
  return (body) => (fixed[body] && !isGiven ? theme.gray : color);
}

/** A particle has no size, so it is drawn as large as the number of bodies allows. */
export function particleRadius({ show, camera, weight }: Sheet, run: Run): number {
  const count = run.cast.count * Math.min(show.runs.length, 20);
  const room = (0.3 * show.framing.box.size * camera.scale) / Math.sqrt(count);
  return clamp(room, 0.7, weight * (count <= 12 ? 7 : count <= 60 ? 5 : 3.2));
}

export const isCrowd = ({ show }: Sheet, { cast }: Run) => cast.count * show.runs.length > CROWD && cast.count > 200;

/** Draws the fixed bodies, or the others. */
export function drawBodies(sheet: Sheet, run: Run, poses: Float64Array, fixed: boolean): void {
  const { painter, camera } = sheet;
  const { cast } = run;
  const dot = particleRadius(sheet, run);

  const large: [number, string][] = [];
  const visit = (small?: (x: number, y: number, radius: number, color: string) => void) => {
    for (const entry of cast.bodies) {
      let colorOf: ((body: number) => string) | undefined;
      for (let body = entry.first, end = body + entry.count; body < end; body++) {
        if (cast.fixed[body] !== Number(fixed)) continue;
        const { kind, reach } = cast.outline(body);
        const x = camera.px(poses[3 * body]);
        const y = camera.py(poses[3 * body + 1]);
        const radius = kind === "point" ? dot : (reach ?? Infinity) * camera.scale;
        if (!camera.sees(x, y, radius + 4)) continue;
        const color = (colorOf ??= colorer(sheet, run, entry))(body);
        if (small && radius < (kind === "circle" || kind === "point" ? 12 : 3))
          small(x, y, Math.max(radius, 0.7), color);
        else large.push([body, color]);
      }
    }
  };
  if (!fixed && isCrowd(sheet, run)) painter.crowd((crowd) => visit(crowd.disc.bind(crowd)));
  else visit();
  for (const [k, [body, color]] of large.entries()) {
    if (k % 256 === 255 && sheet.isOverdue) break;
    drawBody(sheet, run, body, poses.subarray(3 * body, 3 * body + 3), color, dot);
  }
}

function drawBody(sheet: Sheet, run: Run, body: number, pose: Float64Array, color: string, dot: number): void {
  const { painter, camera, theme, weight } = sheet;
  const { kind, hollow, open, a, reach } = run.cast.outline(body);
  const isFixed = run.cast.fixed[body] === 1;
  const size = (reach ?? Infinity) * camera.scale;
  traceBody(sheet, run, body, pose, dot);
  if (kind === "point" || size < 4) return painter.paint({ fill: color });
  if (reach === null) {
    painter.paint({ stroke: color, thickness: 3 * weight });
    const points = outlinePoints(run, body, pose, camera);
    sheet.polyline([...points, ...groundCorners(points, pose, camera)], true);
    return painter.paint({ fill: mix(color, theme.paper, 0.86) });
  }
  if (open || hollow) {
    const thickness = open && !isFixed ? clamp(size / 7, 2, 7) : 2.5;
    return painter.paint({ stroke: color, thickness: thickness * weight });
  }
  const fill = mix(color, theme.paper, isFixed ? 0.82 : 0.74);
  painter.paint({ fill, stroke: color, thickness: size < 10 ? 1 : 1.6 * weight });
  if (kind === "circle" && size > 7 && !isFixed && (pose[2] !== 0 || run.cast.count < 30)) {
    // A spoke, or a disc's turning could not be seen. In a gas that does not turn, spokes would only be clutter.
    const [dx, dy] = [a * Math.cos(pose[2]), a * Math.sin(pose[2])];
    sheet.segment(pose[0] + 0.45 * dx, pose[1] + 0.45 * dy, pose[0] + dx, pose[1] + dy);
    painter.paint({ stroke: color, thickness: size < 10 ? 1 : 1.3 * weight });
  }
}

/** Adds a body's outline to the path; `dot` is a particle's radius in pixels. */
export function traceBody(sheet: Sheet, run: Run, body: number, pose: Float64Array, dot: number): void {
  const { kind, open, a, reach } = run.cast.outline(body);
  if (kind === "point") sheet.dot(pose[0], pose[1], dot);
  else if (kind === "circle") sheet.dot(pose[0], pose[1], Math.max(1, a * sheet.camera.scale));
  else sheet.polyline(outlinePoints(run, body, pose, sheet.camera), !open && reach !== null);
}
