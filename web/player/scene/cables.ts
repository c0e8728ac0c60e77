// Ropes and cables. A slack one has no mass and so no shape of its own; it is drawn hanging, at its true length.
import type { Point } from "../../engine/description.ts";
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import type { Run } from "../runs/run.ts";
import type { DrawContext } from "./draw-context.ts";

const SPAN = LAYER_WIDTHS.cables;
const MAX_HANGING = 500;
const SEGMENTS = 20;

const strokeOf = (context: DrawContext, run: Run) => ({
  stroke: context.runColor(run) ?? context.theme.label,
  thickness: 1.3 * context.markScale,
});

/** The free spans, which lie under the bodies. A stretch's slack is shared among its spans by their length. */
export function drawSpans(context: DrawContext, run: Run, spans: Float64Array): void {
  const lengthAt = (at: number) => Math.hypot(spans[at + 4] - spans[at + 2], spans[at + 5] - spans[at + 3]);
  const stretches = new Map<number, number>();
  for (let at = 0; at < spans.length; at += SPAN)
    stretches.set(spans[at], (stretches.get(spans[at]) ?? 0) + lengthAt(at));
  for (let at = 0; at < spans.length; at += SPAN) {
    const [stretch, slack, x1, y1, x2, y2] = spans.subarray(at, at + SPAN);
    const whole = stretches.get(stretch) ?? 0;
    const spare = whole > 0 ? (slack * lengthAt(at)) / whole : slack;
    if (spare > 1e-6 * whole && spans.length <= SPAN * MAX_HANGING)
      context.polyline(hanging([x1, y1], [x2, y2], lengthAt(at) + spare, run.simulation.description.gravity));
    else context.segment(x1, y1, x2, y2);
  }
  context.painter.paint(strokeOf(context, run));
}

/** What lies on top of the bodies: the arcs around pulleys, and the eyelets. */
export function drawWraps(context: DrawContext, run: Run, spans: Float64Array): void {
  const eyelets: Point[] = [];
  for (let at = 0; at < spans.length; at += SPAN) {
    const [stretch, , , , x, y, centreX, centreY, radius, wrap] = spans.subarray(at, at + SPAN);
    if (radius === 0) {
      if (spans[at + SPAN] === stretch) eyelets.push([x, y]);
      continue;
    }
    const from = Math.atan2(y - centreY, x - centreX);
    const sweep = Math.sign(radius) * Math.min(wrap, 2 * Math.PI);
    const angles = Array.from({ length: 49 }, (_, k) => from + (sweep * k) / 48);
    context.polyline(
      angles.flatMap((a) => [centreX + Math.abs(radius) * Math.cos(a), centreY + Math.abs(radius) * Math.sin(a)]),
    );
  }
  context.painter.paint(strokeOf(context, run));
  for (const [x, y] of eyelets) context.dot(x, y, 3.5 * context.markScale);
  context.painter.paint({ stroke: context.theme.ink, thickness: 1.4 });
}

/** x, y, x, y… along a parabola of this length. It leans to one side, so that a vertical rope bows visibly. */
export function hanging([x1, y1]: Point, [x2, y2]: Point, length: number, [gx, gy]: Point): number[] {
  const gravity = Math.hypot(gx, gy);
  const [downX, downY] = gravity > 0 ? [gx / gravity, gy / gravity] : [0, -1];
  const lean = (0.6 * ((x2 - x1) * downX + (y2 - y1) * downY) ** 2) / length ** 2;
  const side = ((x2 - x1) * downY - (y2 - y1) * downX) * ((x2 - x1) * downX + (y2 - y1) * downY) > 0 ? 1 : -1;
  const [sagX, sagY] = [downX - side * lean * downY, downY + side * lean * downX];
  const curve = (sag: number) =>
    Array.from({ length: SEGMENTS + 1 }, (_, k): Point => {
      const s = k / SEGMENTS;
      const drop = 4 * sag * s * (1 - s);
      return [x1 + s * (x2 - x1) + drop * sagX, y1 + s * (y2 - y1) + drop * sagY];
    });
  const lengthOf = (points: Point[]) =>
    points.slice(1).reduce((sum, [x, y], k) => sum + Math.hypot(x - points[k][0], y - points[k][1]), 0);
  let [low, high] = [0, length];
  for (let round = 0; round < 14; round++) {
    if (lengthOf(curve((low + high) / 2)) < length) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return curve(low).flat();
}
