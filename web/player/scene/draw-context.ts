import type { Layers } from "../../engine/presentation/index.ts";
import { Pen, segment, type Painter } from "../paint/painter.ts";
import { oneOf, type Theme } from "../paint/theme.ts";
import type { Run } from "../runs/run.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import type { Camera } from "./camera.ts";

export const DEFAULT_LAYERS: Required<Layers> = {
  bodies: true,
  springs: true,
  joints: true,
  trails: true,
  axes: true,
  impacts: true,
  velocities: false,
  forces: false,
  reactions: false,
  moments: false,
  contacts: false,
  centers: false,
  nearest: false,
  margins: false,
  names: false,
};

/** The painter, camera and theme for one picture, and helpers that draw in world coordinates. */
export class DrawContext {
  /** A factor on sizes that are given in pixels, below 1 in a small picture. */
  readonly markScale: number;

  constructor(
    readonly painter: Painter,
    readonly camera: Camera,
    readonly theme: Theme,
    readonly ensemble: Ensemble,
    /** By `performance.now()`. Past it, the rest of a scene is left out, so that no scenario can freeze a page. */
    readonly deadline = Infinity,
  ) {
    this.markScale = Math.min(1, Math.max(0.55, Math.min(painter.width, painter.height) / 340));
  }

  get isOverdue(): boolean {
    return this.deadline < Infinity && performance.now() > this.deadline;
  }

  /** In a sweep, the colour of a run. */
  runColor(run: Run): string | undefined {
    return run.timing.runs > 1 ? oneOf(this.theme, run.index, run.timing.runs) : undefined;
  }

  segment(x1: number, y1: number, x2: number, y2: number): void {
    const { camera } = this;
    segment(this.painter, camera.px(x1), camera.py(y1), camera.px(x2), camera.py(y2));
  }

  /** Through x, y, x, y… */
  polyline(points: ArrayLike<number>, closed = false): void {
    const pen = new Pen(this.painter);
    for (let k = 0; k < points.length; k += 2) pen.to(this.camera.px(points[k]), this.camera.py(points[k + 1]));
    if (closed) this.painter.close();
  }

  /** `radius` is in pixels. */
  dot(x: number, y: number, radius: number): void {
    this.painter.circle(this.camera.px(x), this.camera.py(y), radius);
  }

  coil(x1: number, y1: number, x2: number, y2: number, turns: number, halfWidth: number): void {
    const { painter, camera } = this;
    const [x, y] = [camera.px(x1), camera.py(y1)];
    const [dx, dy] = [camera.px(x2) - x, camera.py(y2) - y];
    const length = Math.hypot(dx, dy);
    const side = Math.min(halfWidth, length / 4) / (length || 1);
    const lead = Math.min(0.2, 16 / length);
    segment(painter, x, y, x + lead * dx, y + lead * dy);
    for (let k = 0; k < 2 * turns; k++) {
      const along = lead + ((1 - 2 * lead) * (k + 0.5)) / (2 * turns);
      const across = k % 2 ? side : -side;
      painter.line(x + along * dx - across * dy, y + along * dy + across * dx);
    }
    painter.line(x + (1 - lead) * dx, y + (1 - lead) * dy);
    painter.line(x + dx, y + dy);
  }

  /** Paints an arrow from (x, y) along a vector that is given in pixels, with y up. */
  arrow(x: number, y: number, right: number, up: number, color: string, thickness = 1.6, dashed = false): void {
    drawArrow(this.painter, this.camera.px(x), this.camera.py(y), right, -up, color, thickness, dashed);
  }

  /** Text beside a place; the offset is in pixels. */
  label(text: string, x: number, y: number, color: string, right = 8, down = -9): void {
    this.painter.text(text, this.camera.px(x) + right, this.camera.py(y) + down, { color, halo: this.theme.paper });
  }
}

export function drawArrow(
  painter: Painter,
  x: number,
  y: number,
  dx: number,
  dy: number,
  color: string,
  thickness = 1.6,
  dashed = false,
): void {
  const length = Math.hypot(dx, dy);
  if (!(length > 1.5 && length < Infinity)) return;
  const head = Math.min(0.6, (5 + 2 * thickness) / length);
  const [baseX, baseY] = [x + (1 - head) * dx, y + (1 - head) * dy];
  segment(painter, x, y, baseX, baseY);
  painter.paint({ stroke: color, thickness, dashed });
  segment(painter, x + dx, y + dy, baseX - 0.42 * head * dy, baseY + 0.42 * head * dx);
  painter.line(baseX + 0.42 * head * dy, baseY - 0.42 * head * dx);
  painter.close();
  painter.paint({ fill: color });
}
