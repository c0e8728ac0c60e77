// The values under the pointer. They are recorded samples, never interpolated.
import type { Plot } from "../../engine/presentation/index.ts";
import { clamp, formatNumber } from "../paint/numbers.ts";
import { rectangle, type Painter } from "../paint/painter.ts";
import type { Theme } from "../paint/theme.ts";
import { isAgainstTime, xFormula } from "../runs/plot-record.ts";
import type { Axes } from "./axis.ts";
import type { Curve } from "./chart.ts";

const NEAR_PIXELS = 30;
const MAX_ROWS = 6;
const ROW = 15;
const DIGITS = 6;

interface Hit {
  curve: Curve;
  /** As the axes lay them out. */
  x: number;
  y: number;
  /** The row of a study that it stands for. */
  row?: number;
  /** From the pointer, in pixels. */
  distance: number;
}

function nearestPoint(
  curve: Curve,
  { x, y }: Axes,
  [px, py]: readonly number[],
  byXAlone: boolean,
  reach = NEAR_PIXELS,
): Hit[] {
  const { data, count } = curve.buffer;
  let [nearest, least] = [-1, reach];
  for (let k = 0; k < count; k++) {
    const [dx, dy] = [x.pixel(data[3 * k + 1]) - px, y.pixel(data[3 * k + 2]) - py];
    const distance = byXAlone ? Math.abs(dx) : Math.hypot(dx, dy);
    if (distance < least && Number.isFinite(dy)) [nearest, least] = [k, distance];
  }
  if (nearest < 0) return [];
  const [atX, atY] = data.subarray(3 * nearest + 1);
  return [
    { curve, x: atX, y: atY, row: curve.rows?.[nearest], distance: Math.hypot(x.pixel(atX) - px, y.pixel(atY) - py) },
  ];
}

/** The row of a study that is drawn nearest the pointer. */
export function rowAt(curves: Curve[], axes: Axes, pointer: readonly number[]): number | undefined {
  const hits = curves.flatMap((curve) => (curve.rows ? nearestPoint(curve, axes, pointer, false, Infinity) : []));
  return hits.sort((a, b) => a.distance - b.distance).at(0)?.row;
}

/** Against time it lists the curves at the pointer's time; otherwise the one nearest point. Returns the text. */
export function drawReadout(
  painter: Painter,
  plot: Plot,
  curves: Curve[],
  axes: Axes,
  pointer: readonly number[],
  theme: Theme,
): string {
  const { x, y } = axes;
  const isTimeLine = plot.type === "line" && isAgainstTime(plot);
  const all = curves.flatMap((curve) => nearestPoint(curve, axes, pointer, isTimeLine || curve.kind === "bars"));
  const closest = all.toSorted((a, b) => a.distance - b.distance).slice(0, isTimeLine ? MAX_ROWS : 1);
  // A waterfall's heights are offsets for the eye, not values.
  if (closest.length === 0 || plot.type === "waterfall") return "";
  const hits = all.filter((hit) => closest.includes(hit));
  const rows = [
    { text: `${xFormula(plot)} = ${formatNumber(x.valueAt(closest[0].x), DIGITS)}`, color: theme.label },
    ...hits.map(({ curve, y: at }) => ({
      text: `${curve.label} = ${formatNumber(y.valueAt(at), DIGITS)}`,
      color: curve.color,
    })),
  ];
  for (const hit of hits) {
    painter.circle(x.pixel(hit.x), y.pixel(hit.y), 3.5);
    painter.paint({ fill: theme.paper, stroke: hit.curve.color, thickness: 1.5 });
  }
  const [width, height] = [12 + Math.max(...rows.map(({ text }) => painter.measure(text))), 6 + ROW * rows.length];
  const fitsRight = pointer[0] + 14 + width < painter.width;
  const left = Math.max(1, fitsRight ? pointer[0] + 14 : pointer[0] - 14 - width);
  const top = clamp(pointer[1] - height / 2, 1, painter.height - height - 1);
  rectangle(painter, { x: left, y: top, width, height });
  painter.paint({ fill: theme.paper, stroke: theme.axis });
  rows.forEach(({ text, color }, k) => painter.text(text, left + 6, top + 3 + ROW * (k + 0.5), { color }));
  return rows.map(({ text }) => text).join(", ");
}
