// Turns what the runs have recorded for a plot into curves to draw.
import type { Plot, Series } from "../../engine/presentation/index.ts";
import { clamp, roundStep } from "../paint/numbers.ts";
import { hue, oneOf, ramp, resolve, type Theme } from "../paint/theme.ts";
import { Box } from "../show/box.ts";
import type { Run } from "../show/run.ts";
import type { Show } from "../show/show.ts";
import { Track } from "../show/track.ts";
import { converter, type PlotRecord, type SeriesRecord } from "./record.ts";

/** Its points are as the axes lay them out: logarithms, on a logarithmic axis. */
export interface Curve {
  track: Track;
  kind: "line" | "dots" | "bars";
  color: string;
  dashed?: boolean;
  thickness?: number;
  /** Its point at the present time. */
  now?: [number, number];
}

export interface LegendItem {
  label: string;
  color: string;
  dashed?: boolean;
  value?: number;
}

export interface Chart {
  curves: Curve[];
  legend: LegendItem[];
}

export function chartOf(show: Show, index: number, theme: Theme): Chart {
  const chart: Chart = { curves: [], legend: [] };
  const plot = show.presentation.plots[index];
  const swept = show.runs.length > 1;
  for (const run of show.runs) {
    const record = run.plots[index];
    const perRun = record.series.filter(({ series }) => !series.once);
    for (const one of record.series) {
      const { series } = one;
      const color = colorOf(series, one.index, run, theme);
      // In a sweep the colours tell the runs apart, so dashes must tell the series apart.
      const dashed = series.dashed ?? (swept && perRun.indexOf(one) > 0);
      const now = one.probe.read();
      const curves = curvesOf(plot, record, one, now, show.time, color, theme);
      const isGroup = one.tracks.length > 1 && !series.color && !swept;
      for (const [member, curve] of curves.entries()) {
        chart.curves.push({ dashed, ...curve, ...(isGroup && { color: oneOf(theme, member, curves.length) }) });
      }
      if (run.index > 0 || plot.type === "histogram" || plot.type === "waterfall") continue;
      const value = plot.type === "line" && now.length === 2 && !swept ? now[1] : undefined;
      const shown = swept && !series.once && !series.color ? theme.gray : color;
      chart.legend.push({ label: series.label ?? series.value, color: shown, dashed, value });
    }
  }
  return chart;
}

function colorOf(series: Series, index: number, run: Run, theme: Theme): string {
  if (series.color) return resolve(theme, series.color);
  if (run.pace.runs === 1) return hue(theme, index);
  return series.once ? theme.ink : oneOf(theme, run.index, run.pace.runs);
}

function curvesOf(
  plot: Plot,
  record: PlotRecord,
  { tracks }: SeriesRecord,
  now: Float64Array,
  time: number,
  color: string,
  theme: Theme,
): Curve[] {
  const [x, y] = [converter(plot, "x"), converter(plot, "y")];
  switch (plot.type) {
    case "line":
      return tracks.map((track, k) => ({
        track,
        kind: "line",
        color,
        now: record.covers(time) ? [x(now[2 * k]), y(now[2 * k + 1])] : undefined,
      }));
    case "scatter":
      return tracks.map((track) => ({ track, kind: "dots", color }));
    case "profile": {
      const track = trackOf(now, -Infinity, x, y);
      const line: Curve = { track, kind: "line", color };
      return track.count <= 60 ? [line, { track, kind: "dots", color }] : [line];
    }
    case "waterfall":
      return waterfall(record, x, record.series[0].series.color ? () => color : (share) => ramp(theme, share));
    case "histogram": {
      const samples = record.rows?.rows.filter((row) => row[0] <= time).map((row) => row.subarray(1)) ?? [now];
      return histogram(plot, record, samples, color, theme);
    }
  }
}

function trackOf(pairs: Float64Array, time: number, x: (x: number) => number, y: (y: number) => number): Track {
  const track = new Track(pairs.length / 2);
  for (let k = 0; k < pairs.length; k += 2) track.add(time, x(pairs[k]), y(pairs[k + 1]));
  return track;
}

/** Each profile stands at its time on the upright axis. A typical large swing covers a few intervals. */
function waterfall(record: PlotRecord, x: (x: number) => number, colorAt: (share: number) => string): Curve[] {
  const rows = record.rows?.rows ?? [];
  const values = rows.flatMap((row) => [...row].filter((value, k) => k > 0 && k % 2 === 0 && Number.isFinite(value)));
  const swing = new Box();
  for (const value of values) swing.add(0, value);
  const base = clamp(0, swing.bottom, swing.top);
  const largest = Math.max(swing.top - base, base - swing.bottom);
  const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - base) ** 2, 0) / values.length);
  const scale = (2.5 * record.interval) / (clamp(3 * spread, largest / 2.5, largest) || 1);
  return rows.map((row) => ({
    track: trackOf(row.subarray(1), row[0], x, (value) => row[0] + scale * (value - base)),
    kind: "line",
    color: colorAt(row[0] / Math.max(record.span, rows[rows.length - 1][0])),
    thickness: 1.1,
  }));
}

function histogram(
  plot: Extract<Plot, { type: "histogram" }>,
  record: PlotRecord,
  samples: Float64Array[],
  color: string,
  theme: Theme,
): Curve[] {
  const [x, y] = [converter(plot, "x"), converter(plot, "y")];
  const each = (take: (value: number) => void) => {
    for (const pairs of samples) for (let k = 0; k < pairs.length; k += 2) take(x(pairs[k]));
  };
  const seen = new Box();
  each((value) => seen.add(value, 0));
  if (seen.empty) return [];
  // Round ends keep the bars from shifting with every new extreme.
  const step = roundStep((seen.width || Math.abs(seen.left) || 1) / 8);
  const [from, to] = plot.xRange?.map((end) => x(record.constant(end))) ?? [
    step * Math.floor(seen.left / step),
    step * (Math.floor(seen.right / step) + 1),
  ];
  const counts = new Float64Array(plot.bins ?? 20);
  const width = (to - from) / counts.length;
  let total = 0;
  each((value) => {
    if (!Number.isNaN(value)) total++;
    if (value >= from && value <= to) counts[Math.min(counts.length - 1, Math.floor((value - from) / width))]++;
  });
  const unconvert = (value: number) => (x(10) === 10 ? value : 10 ** value);
  const bars = new Track(2 * counts.length);
  counts.forEach((count, bin) => {
    const [left, right] = [from + bin * width, from + (bin + 1) * width];
    const height = y(plot.density ? count / (total * (unconvert(right) - unconvert(left))) : count);
    bars.add(-Infinity, left, height);
    bars.add(-Infinity, right, height);
  });
  if (y(10) === 10) bars.bounds.add(from, 0);
  const curves: Curve[] = [{ track: bars, kind: "bars", color }];
  if (plot.density && Number.isFinite(from + to)) {
    const expected = record.density(plot.density, unconvert(from), unconvert(to));
    curves.push({ track: trackOf(expected, -Infinity, x, y), kind: "line", color: theme.ink });
  }
  return curves;
}
