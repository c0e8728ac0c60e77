// Turns what the runs have recorded for a plot into curves to draw.
import type { Plot, Series } from "../../engine/presentation/index.ts";
import { clamp, roundStep } from "../paint/numbers.ts";
import { hue, oneOf, ramp, resolve, type Theme } from "../paint/theme.ts";
import { Bounds } from "../runs/bounds.ts";
import type { Run } from "../runs/run.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { SampleBuffer } from "../runs/sample-buffer.ts";
import { converter, type PlotRecord, type SeriesRecord } from "../runs/plot-record.ts";
import { timeless, type Chart, type Curve } from "./chart.ts";
import { studyChart } from "./study-chart.ts";
import { sweepChart } from "./sweep-chart.ts";

/** While an answer is on its way, the one before it stands in. */
export function chartOf(ensemble: Ensemble, index: number, theme: Theme): Chart {
  const plot = ensemble.presentation.plots[index];
  const answer = ensemble.answers[index]?.earlier ?? ensemble.answers[index];
  let chart: Chart = { curves: [], legend: [] };
  if (!answer) chart = chartOfRuns(ensemble, index, theme);
  else if (plot.type === "study") chart = studyChart(ensemble, plot, answer.findings, theme);
  else if (plot.type !== "histogram") chart = sweepChart(ensemble, plot, answer, theme);
  for (const name of plot.points ?? []) {
    const [{ x, y }, color] = [ensemble.table(name), hue(theme, chart.legend.length)];
    chart.curves.unshift({ buffer: timeless(plot, x, y), kind: "dots", color, label: name });
    chart.legend.push({ label: name, color, isDot: true });
  }
  return chart;
}

function chartOfRuns(ensemble: Ensemble, index: number, theme: Theme): Chart {
  const chart: Chart = { curves: [], legend: [] };
  const plot = ensemble.presentation.plots[index];
  const swept = ensemble.runs.length > 1;
  for (const run of ensemble.runs) {
    const record = run.plots[index];
    const perRun = record.series.filter(({ series }) => !series.once);
    for (const one of record.series) {
      const { series } = one;
      const color = colorOf(series, one.index, run, theme);
      // In a sweep the colours tell the runs apart, so dashes must tell the series apart.
      const dashed = series.dashed ?? (swept && perRun.indexOf(one) > 0);
      const now = one.probe.read();
      const curves = curvesOf(plot, record, one, now, ensemble.time, color, theme);
      const isGroup = one.buffers.length > 1 && !series.color && !swept;
      for (const [member, curve] of curves.entries()) {
        const name = plot.type === "histogram" ? (plot.density ? "density" : "count") : (series.label ?? series.value);
        const which = [
          one.buffers.length > 1 && `${member + 1} of ${curves.length}`,
          swept && !series.once && run.label,
        ];
        const label = which.some(Boolean) ? `${name} (${which.filter(Boolean).join(", ")})` : name;
        chart.curves.push({ dashed, label, ...curve, ...(isGroup && { color: oneOf(theme, member, curves.length) }) });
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
  if (run.timing.runs === 1) return hue(theme, index);
  return series.once ? theme.ink : oneOf(theme, run.index, run.timing.runs);
}

function curvesOf(
  plot: Plot,
  record: PlotRecord,
  { buffers }: SeriesRecord,
  now: Float64Array,
  time: number,
  color: string,
  theme: Theme,
): Curve[] {
  const [x, y] = [converter(plot, "x"), converter(plot, "y")];
  switch (plot.type) {
    case "sweep":
    case "study":
      return [];
    case "line":
      return buffers.map((buffer, k) => ({
        buffer,
        kind: "line",
        color,
        now: record.covers(time) ? [x(now[2 * k]), y(now[2 * k + 1])] : undefined,
      }));
    case "scatter":
      return buffers.map((buffer) => ({ buffer, kind: "dots", color }));
    case "profile": {
      const buffer = bufferOf(now, -Infinity, x, y);
      const line: Curve = { buffer, kind: "line", color };
      return buffer.count <= 60 ? [line, { buffer, kind: "dots", color }] : [line];
    }
    case "waterfall":
      return waterfall(record, x, record.series[0].series.color ? () => color : (share) => ramp(theme, share));
    case "histogram": {
      const samples = record.rows?.rows.filter((row) => row[0] <= time).map((row) => row.subarray(1)) ?? [now];
      return histogram(plot, record, samples, color, theme);
    }
  }
}

function bufferOf(pairs: Float64Array, time: number, x: (x: number) => number, y: (y: number) => number): SampleBuffer {
  const buffer = new SampleBuffer(pairs.length / 2);
  for (let k = 0; k < pairs.length; k += 2) buffer.add(time, x(pairs[k]), y(pairs[k + 1]));
  return buffer;
}

/** Each profile stands at its time on the y axis. A typical large swing covers a few intervals. */
function waterfall(record: PlotRecord, x: (x: number) => number, colorAt: (share: number) => string): Curve[] {
  const rows = record.rows?.rows ?? [];
  const values = rows.flatMap((row) => [...row].filter((value, k) => k > 0 && k % 2 === 0 && Number.isFinite(value)));
  const swing = new Bounds();
  for (const value of values) swing.add(0, value);
  const base = clamp(0, swing.bottom, swing.top);
  const largest = Math.max(swing.top - base, base - swing.bottom);
  const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - base) ** 2, 0) / values.length);
  const scale = (2.5 * record.interval) / (clamp(3 * spread, largest / 2.5, largest) || 1);
  return rows.map((row) => ({
    buffer: bufferOf(row.subarray(1), row[0], x, (value) => row[0] + scale * (value - base)),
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
  const seen = new Bounds();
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
  const bars = new SampleBuffer(2 * counts.length);
  counts.forEach((count, bin) => {
    const [left, right] = [from + bin * width, from + (bin + 1) * width];
    const height = y(plot.density ? count / (total * (unconvert(right) - unconvert(left))) : count);
    bars.add(-Infinity, left, height);
    bars.add(-Infinity, right, height);
  });
  if (y(10) === 10) bars.bounds.add(from, 0);
  const curves: Curve[] = [{ buffer: bars, kind: "bars", color }];
  if (plot.density && Number.isFinite(from + to)) {
    const expected = record.density(plot.density, unconvert(from), unconvert(to));
    curves.push({ buffer: bufferOf(expected, -Infinity, x, y), kind: "line", color: theme.ink });
  }
  return curves;
}
