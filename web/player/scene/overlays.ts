import type { Layers } from "../../engine/presentation/index.ts";
import { LAYER_WIDTHS, POSE_WIDTH, type Layer } from "../../engine/scene.ts";
import { formatNumber, roundStep } from "../paint/numbers.ts";
import type { Run } from "../runs/run.ts";
import { outlinePoints } from "./outlines.ts";
import type { DrawContext } from "./draw-context.ts";

const MAX_ARROWS = 1500;
/** Seconds of playing that an impact's ring lasts. */
const RING_SECONDS = 0.45;

/** The scale of one kind of arrow, for the legend. */
export interface ArrowKey {
  label: string;
  color: string;
  pixels: number;
}

type Vector = [x: number, y: number, alongX: number, alongY: number];

/** The items of a layer; of very many, an even choice. */
function items(run: Run, layer: Layer): Float64Array[] {
  const values = run.layer(layer);
  const width = LAYER_WIDTHS[layer];
  const stride = width * Math.ceil(values.length / width / MAX_ARROWS);
  const chosen: Float64Array[] = [];
  for (let at = 0; at < values.length; at += stride) chosen.push(values.subarray(at, at + width));
  return chosen;
}

const VECTORS = {
  velocities: {
    name: "velocity",
    unit: "m/s",
    color: "green",
    of: (run: Run) => items(run, "centres").map(([x, y, vx, vy]): Vector => [x, y, vx, vy]),
  },
  forces: {
    name: "force",
    unit: "N",
    color: "red",
    of(run: Run): Vector[] {
      const centres = items(run, "centres");
      const net = items(run, "netForces").map(([fx, fy], k): Vector => [centres[k][0], centres[k][1], fx, fy]);
      return [...net, ...items(run, "applied").map(([x, y, fx, fy]): Vector => [x, y, fx, fy])];
    },
  },
  reactions: {
    name: "reaction",
    unit: "N",
    color: "purple",
    of: (run: Run) => items(run, "joints").map(([, , x, y, fx, fy]): Vector => [x, y, fx, fy]),
  },
  contacts: {
    name: "contact",
    unit: "N",
    color: "pink",
    of: (run: Run) =>
      items(run, "contacts").flatMap(([, , , x, y, nx, ny, , normal, friction]): Vector[] => [
        [x, y, normal * nx, normal * ny],
        [x, y, -friction * ny, friction * nx],
      ]),
  },
} as const;

export const VECTOR_LAYERS = Object.keys(VECTORS) as (keyof typeof VECTORS)[];

/** Arrows of one unit share a scale, which only ever shrinks, so that lengths can be compared through a run. */
export function drawVectors(context: DrawContext, layers: Layers): ArrowKey[] {
  const { ensemble, camera, theme, markScale } = context;
  const kinds = Object.entries(VECTORS)
    .filter(([layer]) => layers[layer as keyof Layers])
    .map(([, kind]) => ({ ...kind, vectors: ensemble.runs.flatMap((run) => kind.of(run)) }));
  for (const { unit, vectors } of kinds) {
    const sizes = vectors.map(([, , dx, dy]) => Math.hypot(dx, dy)).filter(Number.isFinite);
    ensemble.longestVector.set(
      unit,
      sizes.reduce((a, b) => Math.max(a, b), ensemble.longestVector.get(unit) ?? 0),
    );
  }
  const longest = (ensemble.runs[0].model.count > 50 ? 0.08 : 0.22) * Math.min(camera.width, camera.height);
  return kinds.flatMap(({ name, unit, color, vectors }) => {
    const longestVector = ensemble.longestVector.get(unit) ?? 0;
    // Less than this is round-off, which would be blown up into a full arrow.
    if (longestVector < 1e-12) return [];
    const scale = longest / 2 ** (Math.ceil(2 * Math.log2(longestVector)) / 2);
    const thickness = (vectors.length > 50 ? 1 : 1.7) * markScale;
    for (const [x, y, dx, dy] of vectors) context.arrow(x, y, scale * dx, scale * dy, theme[color], thickness);
    const size = roundStep(16 / scale);
    return { label: `${name} ${formatNumber(size)} ${unit}`, color: theme[color], pixels: size * scale };
  });
}

export function drawCenters(context: DrawContext, run: Run): void {
  const { painter, camera, theme, markScale } = context;
  const radius = 5 * markScale;
  for (const [x, y] of items(run, "centres").filter((_, body) => !run.model.fixed[body])) {
    context.dot(x, y, radius);
    painter.paint({ fill: theme.paper, stroke: theme.ink });
    for (const half of [0, Math.PI]) {
      painter.move(camera.px(x), camera.py(y));
      for (let k = 0; k <= 4; k++) {
        const angle = half + (k * Math.PI) / 8;
        painter.line(camera.px(x) + radius * Math.cos(angle), camera.py(y) + radius * Math.sin(angle));
      }
    }
    painter.paint({ fill: theme.ink });
  }
}

export function drawNearest(context: DrawContext, run: Run): void {
  const { painter, theme, markScale } = context;
  const nearest = items(run, "nearest");
  for (const [gap, x1, y1, x2, y2, nx, ny] of nearest) {
    if (!Number.isFinite(gap + x1 + x2)) continue;
    context.segment(x1, y1, x2, y2);
    painter.paint({ stroke: theme.teal, thickness: 1.2, dashed: true });
    const length = 24 * markScale;
    context.arrow(x1, y1, length * nx, length * ny, theme.teal, 1.3);
    context.arrow(x2, y2, -length * nx, -length * ny, theme.teal, 1.3);
    context.dot(x1, y1, 3 * markScale);
    context.dot(x2, y2, 3 * markScale);
    painter.paint({ fill: theme.teal });
    if (nearest.length > 12 || markScale < 1) continue;
    context.label(`${formatNumber(Math.abs(gap) < 1e-9 ? 0 : gap, 3)} m`, (x1 + x2) / 2, (y1 + y2) / 2, theme.teal);
  }
}

export function drawMargins(context: DrawContext, run: Run, poses: Float64Array): void {
  for (const { name, first, count } of run.model.bodies) {
    for (const margin of run.model.margins.get(name) ?? []) {
      for (let body = first; body < first + Math.min(count, 500); body++) {
        const { kind, a, reach } = run.model.outline(body);
        const pose = poses.subarray(POSE_WIDTH * body);
        if (kind === "point" || kind === "circle") context.dot(pose[0], pose[1], (a + margin) * context.camera.scale);
        else context.polyline(outlinePoints(run, body, pose, context.camera, margin), reach !== null);
      }
    }
  }
  context.painter.paint({ stroke: context.theme.gray, dashed: true, opacity: 0.8 });
}

export function drawImpacts(context: DrawContext, run: Run, rate: number): void {
  const { time } = run.simulation;
  const lasts = RING_SECONDS * run.timing.speed * rate;
  const size = (run.model.count > 50 ? 0.4 : 1) * context.markScale;
  for (const mark of run.occurrences.between(time - lasts, time, 40)) {
    const age = (time - mark.time) / lasts;
    context.dot(mark.x, mark.y, size * (4 + 13 * Math.sqrt(age)));
    context.painter.paint({ stroke: context.theme.red, thickness: 1.5, opacity: 0.8 * (1 - age) });
  }
}

export function drawNames(context: DrawContext, run: Run, poses: Float64Array): void {
  const { camera, theme } = context;
  let room = 150;
  for (const { name, first, count, rank } of run.model.bodies) {
    for (let body = first; body < first + count && room > 0; body++) {
      const [x, y] = [poses[POSE_WIDTH * body], poses[POSE_WIDTH * body + 1]];
      if (!camera.sees(camera.px(x), camera.py(y), 0)) continue;
      context.label(rank > 0 ? run.simulation.scene.memberName(name, body - first) : name, x, y, theme.ink, 9, -11);
      room--;
    }
  }
}
