// Springs and joints.
import { clamp } from "../paint/numbers.ts";
import { segment } from "../paint/painter.ts";
import { mix } from "../paint/theme.ts";
import type { Tie } from "../show/cast.ts";
import type { Run } from "../show/run.ts";
import type { Sheet } from "./sheet.ts";

const MOST_COILS = 120;
const CROWD = 3000;
const JOINT = 9;
const typicalLengths = new WeakMap<Run, number>();

/** The mean length of the springs when first drawn. It sets the coils' turns, which must not change as they stretch. */
function typicalLength(run: Run): number {
  let length = typicalLengths.get(run);
  if (length === undefined) {
    const ends = run.layer("springs");
    const count = Math.min(ends.length / 4, 1000);
    length = 0;
    for (let at = 0; at < 4 * count; at += 4)
      length += Math.hypot(ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]);
    typicalLengths.set(run, (length /= count));
  }
  return length;
}

export function drawSprings(sheet: Sheet, run: Run): void {
  const { painter, camera, theme, weight } = sheet;
  const count = run.cast.springCount;
  if (count === 0) return;
  const pixels = typicalLength(run) * camera.scale;
  // From afar a big lattice's springs are only a grey tint, at a great cost.
  if (count > CROWD && pixels < (count > 50_000 ? 12 : 4)) return;
  const ends = run.layer("springs");
  const color = sheet.runColor(run) ?? theme.gray;
  if (count > CROWD) {
    const pale = mix(color, theme.paper, 0.5);
    return painter.crowd((crowd) => {
      for (let at = 0; at < ends.length; at += 4) {
        const x = camera.px(ends[at]);
        const y = camera.py(ends[at + 1]);
        if (camera.sees(x, y, 4 * pixels)) crowd.segment(x, y, camera.px(ends[at + 2]), camera.py(ends[at + 3]), pale);
      }
    });
  }
  const coiled = count <= MOST_COILS && (count < 4 || pixels > 14);
  const turns = count < 4 ? 8 : Math.round(clamp(pixels / 12, 2, 8));
  for (let at = 0; at < ends.length; at += 4) {
    const [x1, y1, x2, y2] = ends.subarray(at, at + 4);
    if (coiled) sheet.coil(x1, y1, x2, y2, turns, (count < 12 ? 7 : 4) * weight);
    else sheet.segment(x1, y1, x2, y2);
  }
  painter.paint({ stroke: color, thickness: (coiled ? 1.4 : 1) * weight, opacity: coiled ? 1 : 0.6 });
  if (coiled) for (const tie of run.cast.springs) drawAnchors(sheet, tie, ends, 4);
}

/** What lies under the bodies: links, ropes, guides and the supports in the world. */
export function drawLinks(sheet: Sheet, run: Run, joints: Float64Array): void {
  const { painter, camera, theme, weight } = sheet;
  const color = sheet.runColor(run) ?? theme.label;
  for (const tie of run.cast.joints) {
    const isGuide = tie.type === "slot" || tie.type === "slider";
    for (let at = JOINT * tie.first; at < JOINT * (tie.first + tie.count); at += JOINT) {
      const [x1, y1, x2, y2, , , , axisX, axisY] = joints.subarray(at, at + JOINT);
      if (tie.type === "link" || tie.type === "rope") sheet.segment(x1, y1, x2, y2);
      if (!isGuide) continue;
      const travel = (x2 - x1) * axisX + (y2 - y1) * axisY;
      const spare = (tie.anchored[0] ? camera.width + camera.height : 30) / camera.scale;
      const [from, to] = [Math.min(0, travel) - spare, Math.max(0, travel) + spare];
      sheet.segment(x1 + from * axisX, y1 + from * axisY, x1 + to * axisX, y1 + to * axisY);
    }
    if (isGuide) painter.paint({ stroke: theme.gray, dashed: true });
    else painter.paint({ stroke: color, thickness: (tie.type === "rope" ? 1.1 : 2) * weight });
    if (!isGuide) drawAnchors(sheet, tie, joints, JOINT);
  }
}

/** What lies on top of the bodies: the bearings. */
export function drawBearings(sheet: Sheet, run: Run, joints: Float64Array): void {
  const { painter, camera, theme, weight } = sheet;
  if (joints.length > JOINT * 400) return;
  const radius = (joints.length > JOINT * 20 ? 2 : 3.6) * weight;
  for (const tie of run.cast.joints) {
    if (tie.type === "link" || tie.type === "rope") continue;
    for (let at = JOINT * tie.first; at < JOINT * (tie.first + tie.count); at += JOINT) {
      const [x, y] = [camera.px(joints[at + 2]), camera.py(joints[at + 3])];
      if (tie.type === "pin" || tie.type === "slot") {
        painter.circle(x, y, radius);
        continue;
      }
      const [ux, uy] = tie.type === "slider" ? [radius * joints[at + 7], -radius * joints[at + 8]] : [radius, 0];
      const long = tie.type === "slider" ? 2 : 1;
      segment(painter, x - long * ux + uy, y - long * uy - ux, x + long * ux + uy, y + long * uy - ux);
      painter.line(x + long * ux - uy, y + long * uy + ux);
      painter.line(x - long * ux - uy, y - long * uy + ux);
      painter.close();
    }
    const fill = tie.type === "weld" ? theme.ink : theme.paper;
    painter.paint({ fill, stroke: theme.ink, thickness: radius > 2 ? 1.4 : 1 });
  }
}

/** A ring around each end that is fixed in the world. */
function drawAnchors(sheet: Sheet, tie: Tie, values: Float64Array, width: number): void {
  const { painter, theme, weight } = sheet;
  if (tie.count > 100) return;
  const onEachEnd = (radius: number) => {
    for (let at = width * tie.first; at < width * (tie.first + tie.count); at += width) {
      for (const end of [0, 1])
        if (tie.anchored[end]) sheet.dot(values[at + 2 * end], values[at + 2 * end + 1], radius);
    }
  };
  onEachEnd((tie.type === "pin" ? 9 : 5.5) * weight);
  painter.paint({ fill: mix(theme.gray, theme.paper, 0.72), stroke: theme.gray });
  onEachEnd(2 * weight);
  painter.paint({ fill: theme.label });
}
