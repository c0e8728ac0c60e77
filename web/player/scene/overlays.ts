import type { Layers } from "../../engine/presentation/index.ts";
import { LAYER_WIDTHS, type Layer } from "../../engine/scene.ts";
import { formatNumber, roundStep } from "../paint/numbers.ts";
import type { Run } from "../show/run.ts";
import { outlinePoints } from "./outlines.ts";
import type { Sheet } from "./sheet.ts";

const MOST_ARROWS = 1500;
/** Seconds of playing that an impact's ring lasts. */
const RING_SECONDS = 0.45;

/** The scale of one kind of arrow, for the corner of the picture. */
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
  const stride = width * Math.ceil(values.length / width / MOST_ARROWS);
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

/** Arrows of one unit share a scale, which only ever shrinks, so that lengths can be compared through a run. */
export function drawVectors(sheet: Sheet, layers: Layers): ArrowKey[] {
  const { show, camera, theme, weight } = sheet;
  const kinds = Object.entries(VECTORS)
    .filter(([layer]) => layers[layer as keyof Layers])
    .map(([, kind]) => ({ ...kind, vectors: show.runs.flatMap((run) => kind.of(run)) }));
  for (const { unit, vectors } of kinds) {
    const sizes = vectors.map(([, , dx, dy]) => Math.hypot(dx, dy)).filter(Number.isFinite);
    show.greatest.set(
      unit,
      sizes.reduce((a, b) => Math.max(a, b), show.greatest.get(unit) ?? 0),
    );
  }
  const longest = (show.runs[0].cast.count > 50 ? 0.08 : 0.22) * Math.min(camera.width, camera.height);
  return kinds.flatMap(({ name, unit, color, vectors }) => {
    const greatest = show.greatest.get(unit) ?? 0;
    // Less than this is round-off, which would be blown up into a full arrow.
    if (greatest < 1e-12) return [];
    const scale = longest / 2 ** (Math.ceil(2 * Math.log2(greatest)) / 2);
    const thickness = (vectors.length > 50 ? 1 : 1.7) * weight;
    for (const [x, y, dx, dy] of vectors) sheet.arrow(x, y, scale * dx, scale * dy, theme[color], thickness);
    const size = roundStep(16 / scale);
    return { label: `${name} ${formatNumber(size)} ${unit}`, color: theme[color], pixels: size * scale };
  });
}

export function drawCenters(sheet: Sheet, run: Run): void {
  const { painter, camera, theme, weight } = sheet;
  const radius = 5 * weight;
  for (const [x, y] of items(run, "centres").filter((_, body) => !run.cast.fixed[body])) {
    sheet.dot(x, y, radius);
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

export function drawNearest(sheet: Sheet, run: Run): void {
  const { painter, theme, weight } = sheet;
  const nearest = items(run, "nearest");
  for (const [gap, x1, y1, x2, y2, nx, ny] of nearest) {
    if (!Number.isFinite(gap + x1 + x2)) continue;
    sheet.segment(x1, y1, x2, y2);
    painter.paint({ stroke: theme.teal, thickness: 1.2, dashed: true });
    const length = 24 * weight;
    sheet.arrow(x1, y1, length * nx, length * ny, theme.teal, 1.3);
    sheet.arrow(x2, y2, -length * nx, -length * ny, theme.teal, 1.3);
    sheet.dot(x1, y1, 3 * weight);
    sheet.dot(x2, y2, 3 * weight);
    painter.paint({ fill: theme.teal });
    if (nearest.length > 12 || weight < 1) continue;
    sheet.label(`${formatNumber(Math.abs(gap) < 1e-9 ? 0 : gap, 3)} m`, (x1 + x2) / 2, (y1 + y2) / 2, theme.teal);
  }
}

export function drawMargins(sheet: Sheet, run: Run, poses: Float64Array): void {
  for (const { name, first, count } of run.cast.bodies) {
    for (const margin of run.cast.margins.get(name) ?? []) {
      for (let body = first; body < first + Math.min(count, 500); body++) {
        const { kind, a, reach } = run.cast.outline(body);
        const pose = poses.subarray(3 * body);
        if (kind === "point" || kind === "circle") sheet.dot(pose[0], pose[1], (a + margin) * sheet.camera.scale);
        else sheet.polyline(outlinePoints(run, body, pose, sheet.camera, margin), reach !== null);
      }
    }
  }
  sheet.painter.paint({ stroke: sheet.theme.gray, dashed: true, opacity: 0.8 });
}

export function drawImpacts(sheet: Sheet, run: Run, rate: number): void {
  const { time } = run.simulation;
  const lasts = RING_SECONDS * run.pace.speed * rate;
  const size = (run.cast.count > 50 ? 0.4 : 1) * sheet.weight;
  for (const mark of run.marks.between(time - lasts, time, 40)) {
    const age = (time - mark.time) / lasts;
    sheet.dot(mark.x, mark.y, size * (4 + 13 * Math.sqrt(age)));
    sheet.painter.paint({ stroke: sheet.theme.red, thickness: 1.5, opacity: 0.8 * (1 - age) });
  }
}

export function drawNames(sheet: Sheet, run: Run, poses: Float64Array): void {
  const { camera, theme } = sheet;
  let room = 150;
  for (const { name, first, count, rank } of run.cast.bodies) {
    for (let body = first; body < first + count && room > 0; body++) {
      const [x, y] = [poses[3 * body], poses[3 * body + 1]];
      if (!camera.sees(camera.px(x), camera.py(y), 0)) continue;
      sheet.label(rank > 0 ? run.simulation.scene.memberName(name, body - first) : name, x, y, theme.ink, 9, -11);
      room--;
    }
  }
}
