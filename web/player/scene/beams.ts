// Beams, plain or coloured by their bending moment.
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import { formatNumber } from "../paint/numbers.ts";
import { hue, mix } from "../paint/theme.ts";
import type { Run } from "../runs/run.ts";
import type { DrawContext } from "./draw-context.ts";
import type { Caption } from "./drawings.ts";

const ELEMENT = LAYER_WIDTHS.beams;
/** The colour scale only ever widens, so that colours can be compared through a run. */
const largestMoments = new WeakMap<Run, number>();

/** Hermite's cubic through an element's ends and tangents, at a share s of its length. */
function pointOn([, x1, y1, angle1, , x2, y2, angle2]: Float64Array, s: number): number[] {
  const length = Math.hypot(x2 - x1, y2 - y1) * (1 + (angle2 - angle1) ** 2 / 24);
  const [blend, first, second] = [s * s * (3 - 2 * s), length * s * (1 - s) ** 2, length * s * s * (s - 1)];
  return [
    x1 + blend * (x2 - x1) + first * Math.cos(angle1) + second * Math.cos(angle2),
    y1 + blend * (y2 - y1) + first * Math.sin(angle1) + second * Math.sin(angle2),
  ];
}

export function drawBeams(context: DrawContext, run: Run, byMoment: boolean, captions: Caption[]): void {
  const { painter, theme, markScale } = context;
  const values = run.layer("beams");
  if (values.length === 0) return;
  const elements = Array.from({ length: values.length / ELEMENT }, (_, k) =>
    values.subarray(ELEMENT * k, ELEMENT * (k + 1)),
  );
  const pieces = Math.min(8, Math.ceil(64 / elements.length));
  const thickness = 4.5 * markScale;
  if (!byMoment) {
    let points: number[] = [];
    for (const [k, element] of elements.entries()) {
      for (let piece = 0; piece < pieces; piece++) points.push(...pointOn(element, piece / pieces));
      if (elements[k + 1]?.[0] === element[0]) continue;
      context.polyline([...points, ...pointOn(element, 1)]);
      painter.paint({ stroke: context.runColor(run) ?? hue(theme, run.model.hues.size + element[0]), thickness });
      points = [];
    }
    return;
  }
  const largest = elements.reduce(
    (most, it) => Math.max(most, Math.abs(it[4]), Math.abs(it[8])),
    largestMoments.get(run) ?? 0,
  );
  largestMoments.set(run, largest);
  for (const element of elements) {
    for (let piece = 0; piece < pieces; piece++) {
      const moment = element[4] + ((element[8] - element[4]) * (piece + 0.5)) / pieces;
      const strength = Math.round(24 * Math.sqrt(Math.abs(moment) / (largest || 1))) / 24;
      context.polyline([...pointOn(element, piece / pieces), ...pointOn(element, (piece + 1) / pieces)]);
      painter.paint({ stroke: mix(theme.axis, moment > 0 ? theme.red : theme.blue, strength), thickness });
    }
  }
  const scale = formatNumber(largest, 2);
  if (run.index === 0 && largest > 0)
    captions.push({ text: `Bending moment: blue −${scale} to red ${scale} N·m`, color: theme.label, size: 11 });
}
