// Springs and joints.
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import { clamp } from "../paint/numbers.ts";
import { segment } from "../paint/painter.ts";
import { mix } from "../paint/theme.ts";
import type { Connector } from "../runs/render-model.ts";
import type { Run } from "../runs/run.ts";
import type { DrawContext } from "./draw-context.ts";

const MAX_COILS = 120;
const BATCH_THRESHOLD = 3000;
const { joints: JOINT, springs: SPRING } = LAYER_WIDTHS;
const WITHOUT_BEARING = ["link", "rope", "cable", "gear"];
const ROUND = ["pin", "slot", "track", "roll"];
const typicalLengths = new WeakMap<Run, number>();

/** The mean length of the springs when first drawn. It sets the coils' turns, which must not change as they stretch. */
function typicalLength(run: Run): number {
  let length = typicalLengths.get(run);
  if (length === undefined) {
    const ends = run.layer("springs");
    const count = Math.min(ends.length / SPRING, 1000);
    length = 0;
    for (let at = 0; at < SPRING * count; at += SPRING)
      length += Math.hypot(ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]);
    typicalLengths.set(run, (length /= count));
  }
  return length;
}

export function drawSprings(context: DrawContext, run: Run): void {
  const { painter, camera, theme, markScale } = context;
  const count = run.model.springCount;
  if (count === 0) return;
  const pixels = typicalLength(run) * camera.scale;
  // From afar a big lattice's springs are only a grey tint, at a great cost.
  if (count > BATCH_THRESHOLD && pixels < (count > 50_000 ? 12 : 4)) return;
  const ends = run.layer("springs");
  const color = context.runColor(run) ?? theme.gray;
  if (count > BATCH_THRESHOLD) {
    const pale = mix(color, theme.paper, 0.5);
    return painter.batch((batch) => {
      for (let at = 0; at < ends.length; at += SPRING) {
        const x = camera.px(ends[at]);
        const y = camera.py(ends[at + 1]);
        if (camera.sees(x, y, 4 * pixels)) batch.segment(x, y, camera.px(ends[at + 2]), camera.py(ends[at + 3]), pale);
      }
    });
  }
  const coiled = count <= MAX_COILS && (count < 4 || pixels > 14);
  const turns = count < 4 ? 8 : Math.round(clamp(pixels / 12, 2, 8));
  for (let at = 0; at < ends.length; at += SPRING) {
    const [x1, y1, x2, y2] = ends.subarray(at, at + 4);
    if (coiled) context.coil(x1, y1, x2, y2, turns, (count < 12 ? 7 : 4) * markScale);
    else context.segment(x1, y1, x2, y2);
  }
  painter.paint({ stroke: color, thickness: (coiled ? 1.4 : 1) * markScale, opacity: coiled ? 1 : 0.6 });
  if (coiled) for (const connector of run.model.springs) drawAnchors(context, connector, ends, SPRING);
}

/** What lies under the bodies: links, guides and the supports in the world. */
export function drawLinks(context: DrawContext, run: Run, joints: Float64Array): void {
  const { painter, camera, theme, markScale } = context;
  const color = context.runColor(run) ?? theme.label;
  for (const connector of run.model.joints) {
    const isGuide = connector.type === "slot" || connector.type === "slider";
    for (let at = JOINT * connector.first; at < JOINT * (connector.first + connector.count); at += JOINT) {
      const [x1, y1, x2, y2, , , , axisX, axisY] = joints.subarray(at, at + JOINT);
      if (connector.type === "link") context.segment(x1, y1, x2, y2);
      if (!isGuide) continue;
      const travel = (x2 - x1) * axisX + (y2 - y1) * axisY;
      const spare = (connector.anchored[0] ? camera.width + camera.height : 30) / camera.scale;
      const [from, to] = [Math.min(0, travel) - spare, Math.max(0, travel) + spare];
      context.segment(x1 + from * axisX, y1 + from * axisY, x1 + to * axisX, y1 + to * axisY);
    }
    if (isGuide) painter.paint({ stroke: theme.gray, dashed: true });
    else painter.paint({ stroke: color, thickness: 2 * markScale });
    if (!isGuide && connector.type !== "gear") drawAnchors(context, connector, joints, JOINT);
  }
}

/** What lies on top of the bodies: the bearings. */
export function drawBearings(context: DrawContext, run: Run, joints: Float64Array): void {
  const { painter, camera, theme, markScale } = context;
  if (joints.length > JOINT * 400) return;
  const radius = (joints.length > JOINT * 20 ? 2 : 3.6) * markScale;
  for (const connector of run.model.joints) {
    if (WITHOUT_BEARING.includes(connector.type ?? "")) continue;
    for (let at = JOINT * connector.first; at < JOINT * (connector.first + connector.count); at += JOINT) {
      const [x, y] = [camera.px(joints[at + 2]), camera.py(joints[at + 3])];
      if (ROUND.includes(connector.type ?? "")) {
        painter.circle(x, y, connector.type === "roll" ? radius / 2 : radius);
        continue;
      }
      const [width, long] =
        connector.type === "skate" ? [radius / 2, 8] : [radius, connector.type === "slider" ? 2 : 1];
      const [ux, uy] = connector.type === "weld" ? [width, 0] : [width * joints[at + 7], -width * joints[at + 8]];
      segment(painter, x - long * ux + uy, y - long * uy - ux, x + long * ux + uy, y + long * uy - ux);
      painter.line(x + long * ux - uy, y + long * uy + ux);
      painter.line(x - long * ux - uy, y - long * uy + ux);
      painter.close();
    }
    const fill = connector.type === "weld" ? theme.ink : theme.paper;
    painter.paint({ fill, stroke: theme.ink, thickness: radius > 2 ? 1.4 : 1 });
  }
}

/** A ring around each end that is fixed in the world. */
function drawAnchors(context: DrawContext, connector: Connector, values: Float64Array, width: number): void {
  const { painter, theme, markScale } = context;
  if (connector.count > 100) return;
  const onEachEnd = (radius: number) => {
    for (let at = width * connector.first; at < width * (connector.first + connector.count); at += width) {
      for (const end of [0, 1])
        if (connector.anchored[end]) context.dot(values[at + 2 * end], values[at + 2 * end + 1], radius);
    }
  };
  onEachEnd((connector.type === "pin" ? 9 : 5.5) * markScale);
  painter.paint({ fill: mix(theme.gray, theme.paper, 0.72), stroke: theme.gray });
  onEachEnd(2 * markScale);
  painter.paint({ fill: theme.label });
}
