import { formatNumber } from "../paint/numbers.ts";
import { Pen, type MarkBatch } from "../paint/painter.ts";
import { ramp, resolve } from "../paint/theme.ts";
import type { Run } from "../runs/run.ts";
import type { SampleBuffer } from "../runs/sample-buffer.ts";
import type { Trail } from "../runs/trail.ts";
import { entryColor } from "./bodies.ts";
import type { DrawContext } from "./draw-context.ts";

/** The members of a trail by colour. A body with a colour scale gives its trail the colour that it has now. */
function membersByColor(context: DrawContext, run: Run, { drawing, buffers }: Trail): Map<string, number[]> {
  const { theme } = context;
  const isOwn = "once" in drawing && drawing.once;
  const fallback = drawing.body
    ? entryColor(context, run, drawing.body)
    : (!isOwn && context.runColor(run)) || theme.blue;
  const plain = drawing.color ? resolve(theme, drawing.color) : fallback;
  const scale = drawing.body && !drawing.color ? run.bodyScales.get(drawing.body) : undefined;
  const values = scale?.probe.read();
  const groups = new Map<string, number[]>();
  for (const member of buffers.keys()) {
    // Few shades, since each is painted on its own.
    const color =
      scale && values
        ? ramp(theme, Math.round((12 * (values[member] - scale.low)) / (scale.high - scale.low)) / 12)
        : plain;
    if (!groups.get(color)?.push(member)) groups.set(color, [member]);
  }
  return groups;
}

export function drawTrail(context: DrawContext, run: Run, trail: Trail): void {
  const { painter, camera, markScale } = context;
  const { drawing, buffers, seconds } = trail;
  if (drawing.type !== "trail") return;
  const groups = membersByColor(context, run, trail);
  const { time } = run.simulation;
  const many = buffers.length > 16;
  const { dashed, opacity = trail.style === "full" ? 0.6 : 0.75 } = drawing;
  const thickness = drawing.thickness ? drawing.thickness * markScale : many ? 1 : 1.4 * markScale;

  if (trail.style === "strobe") {
    const each = (members: number[], dot: (x: number, y: number) => void) => {
      for (const buffer of members.map((member) => buffers[member])) {
        const [{ data }, end] = [buffer, 3 * buffer.countUpTo(time)];
        for (let at = 0; at < end; at += 3) dot(camera.px(data[at + 1]), camera.py(data[at + 2]));
      }
    };
    const radius = 1.6 * thickness;
    const asBatch = (batch: MarkBatch) => {
      for (const [color, members] of groups) each(members, (x, y) => batch.disc(x, y, radius, color));
    };
    if (buffers.length * (buffers[0]?.count ?? 0) > 2000)
      return painter.group({ opacity }, () => painter.batch(asBatch));
    for (const [color, members] of groups) {
      each(members, (x, y) => painter.circle(x, y, radius));
      painter.paint({ fill: color, opacity });
    }
    return;
  }

  const now = trail.probe.read();
  const bands = trail.style === "full" ? 1 : many ? 5 : 16;
  for (let band = 0; band < bands; band++) {
    const to = time - (seconds * band) / bands;
    const from = bands === 1 ? -Infinity : to - seconds / bands;
    for (const [color, members] of groups) {
      for (const k of members) traceStretch(context, buffers[k], from, to, [time, now[2 * k], now[2 * k + 1]]);
      painter.paint({ stroke: color, thickness, dashed, opacity: opacity * (1 - band / bands) ** 1.3 });
    }
  }
}

/** Adds the part of a buffer between two times to the path. `now` (t, x, y) stands after the points up to its time. */
function traceStretch(
  { painter, camera }: DrawContext,
  buffer: SampleBuffer,
  from: number,
  to: number,
  now: number[],
): void {
  const { data } = buffer;
  const past = buffer.countUpTo(now[0]);
  const value = (k: number, part: number) => (k < past ? data[3 * k + part] : now[part]);
  const pen = new Pen(painter);
  const between = (next: number, time: number) => {
    const share = (time - value(next - 1, 0)) / (value(next, 0) - value(next - 1, 0) || 1);
    const at = (part: number) => value(next - 1, part) + share * (value(next, part) - value(next - 1, part));
    if (next > 0) pen.to(camera.px(at(1)), camera.py(at(2)));
  };
  const [first, end] = [buffer.countUpTo(from), buffer.countUpTo(to)];
  between(first, from);
  for (let k = first; k < end; k++) pen.to(camera.px(data[3 * k + 1]), camera.py(data[3 * k + 2]));
  between(end, to);
}

/** Joins the same point of all runs: now, and at the times that were recorded. */
export function drawFronts(context: DrawContext): void {
  const { painter, theme, ensemble, markScale } = context;
  const byRun = ensemble.runs.map((run) => run.trails.filter(({ drawing }) => drawing.type === "front"));
  for (const [index, { drawing, buffers }] of byRun[0].entries()) {
    const color = drawing.color ? resolve(theme, drawing.color) : theme.label;
    const { dashed, opacity = 1, thickness = 1.1 } = drawing;
    const fronts = byRun.map((trails) => trails[index]);
    const count = buffers[0].countUpTo(ensemble.time);
    for (let k = Math.max(0, count - 200); k < count; k++) {
      const time = buffers[0].data[3 * k];
      const points = fronts.flatMap(({ buffers: [buffer] }) =>
        k < buffer.count ? [buffer.data[3 * k + 1], buffer.data[3 * k + 2]] : [NaN, NaN],
      );
      context.polyline(points);
      painter.paint({ stroke: color, thickness: thickness * markScale, dashed, opacity: 0.6 * opacity });
      const [x, y] = points.slice(-2);
      if (time > 0 && count <= 16 && markScale === 1) context.label(`${formatNumber(time)} s`, x, y, color, -26);
    }
    context.polyline(fronts.flatMap(({ probe }) => [...probe.read()]));
    painter.paint({ stroke: color, thickness: 1.5 * thickness * markScale, dashed, opacity });
  }
}
