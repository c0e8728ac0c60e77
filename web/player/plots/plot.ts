import type { Plot } from "../../engine/presentation/index.ts";
import { clamp, formatNumber } from "../paint/numbers.ts";
import { background, segment, type Painter, type Rect } from "../paint/painter.ts";
import { mix, oneOf, type Theme } from "../paint/theme.ts";
import { legendRuns } from "../scene/legend.ts";
import { Bounds } from "../runs/bounds.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { Axis, type Axes } from "./axis.ts";
import type { Chart, Curve } from "./chart.ts";
import { chartOf } from "./curves.ts";
import { converter, isAgainstTime, xFormula } from "../runs/plot-record.ts";
import { drawCurve } from "./stroke.ts";
import { drawTable, studyTable } from "./study-table.ts";

const ROW = 17;
const VALUE_WIDTH = 58;

export function plotTitle(plot: Plot): string {
  if (plot.title) return plot.title;
  if (plot.type === "study") return plot.study;
  if (plot.type === "histogram") return `Distribution of ${plot.value}`;
  const names = plot.y.map((series) => series.label ?? series.value).join(", ");
  return isAgainstTime(plot) ? names : `${names} against ${xFormula(plot)}`;
}

export interface PlotOptions {
  /** Without the scene's legend beside it, it names the runs of a sweep itself. */
  isAlone?: boolean;
  /** Later times are not drawn faint. */
  isWhole?: boolean;
  /** Their ranges replace those that fit the data. */
  ranges?: Axes;
  /** A row of the study, which gets a ring. */
  chosenRow?: number;
}

/** Draws a plot of the ensemble as it is now. */
export function drawPlot(
  painter: Painter,
  ensemble: Ensemble,
  index: number,
  theme: Theme,
  { isAlone, isWhole, ranges, chosenRow }: PlotOptions = {},
): { axes: Axes; curves: Curve[] } {
  const plot = ensemble.presentation.plots[index];
  const answer = ensemble.answers[index];
  if (plot.type === "study" && plot.show === "table") {
    const result = answer?.findings.study?.result;
    drawTable(painter, plotTitle(plot), result ? studyTable(result, ensemble.description) : { lines: [] }, theme);
    return { axes: { x: new Axis(0, 1, false), y: new Axis(0, 1, false) }, curves: [] };
  }
  const chart = chartOf(ensemble, index, theme);
  if (plot.type === "study" && ensemble.runs.length > 1)
    chart.legend.push({ label: ensemble.runs[0].label, color: theme.paper });
  const runs = isAlone && !answer ? legendRuns(ensemble) : [];
  for (const run of runs) chart.legend.push({ label: run.label, color: oneOf(theme, run.index, ensemble.runs.length) });
  background(painter, theme.paper);
  const top = drawHeading(painter, plot, chart, theme);
  const { x, y } = ranges ?? axesOf(ensemble, index, chart);
  const yLabel = plot.yLabel ?? (plot.type === "waterfall" ? "t (s)" : undefined);
  Object.assign(y, { start: painter.height - 34, end: top });
  const widest = Math.max(...y.ticks(rowsApart(y)).map(({ label }) => painter.measure(label)));
  Object.assign(x, {
    start: Math.max(44, 8 * Math.ceil(widest / 8) + 14) + (yLabel ? 14 : 0),
    end: painter.width - 16,
  });
  if (plot.equal) for (const axis of [x, y]) axis.rescale(Math.min(x.pixelsPerUnit, y.pixelsPerUnit));
  const area: Rect = { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end };
  if (area.width < 20 || area.height < 20) return { axes: { x, y }, curves: [] };

  drawAxes(painter, { x, y }, theme);
  const xLabel = plot.xLabel ?? withUnit(xFormula(plot), ensemble);
  const label = { color: theme.label, align: "center" } as const;
  painter.text(xLabel, area.x + area.width / 2, painter.height - 9, label);
  if (yLabel) painter.text(yLabel, 12, area.y + area.height / 2, { ...label, vertical: true });
  painter.group({ clip: { x: area.x - 3, y: area.y - 3, width: area.width + 6, height: area.height + 6 } }, () => {
    if (isAgainstTime(plot)) drawTimeMarks(painter, ensemble, plot, { x, y }, theme);
    drawReferences(painter, ensemble, index, { x, y }, theme);
    // An exact solution goes on top of the runs that are held against it.
    const onTop = (curve: Curve) => Number(curve.color === theme.ink);
    const curves = chart.curves.toSorted((a, b) => onTop(a) - onTop(b));
    painter.group({ opacity: answer?.earlier && 0.45 }, () => {
      for (const curve of curves) {
        if (isWhole) drawCurve(painter, { ...curve, now: undefined }, { x, y }, Infinity, theme);
        else drawCurve(painter, curve, { x, y }, ensemble.time, theme);
      }
    });
    if (chart.cursor !== undefined && !isWhole) {
      const at = x.pixel(converter(plot, "x")(chart.cursor));
      segment(painter, at, y.start, at, y.end);
      painter.paint({ stroke: theme.gray });
    }
    drawMarks(painter, chart, chosenRow, { x, y }, theme);
  });
  return { axes: { x, y }, curves: chart.curves };
}

function withUnit(formula: string, { description }: Ensemble): string {
  const unit = formula.trim() === "t" ? "s" : description.params.find(({ name }) => name === formula)?.unit;
  return unit ? `${formula} (${unit})` : formula;
}

/** The named points, and a ring around the chosen row. */
function drawMarks(
  painter: Painter,
  { marks = [], curves }: Chart,
  row: number | undefined,
  { x, y }: Axes,
  theme: Theme,
): void {
  const labelled: number[][] = [];
  for (const mark of marks) {
    const [px, py] = [x.pixel(mark.x), y.pixel(mark.y)];
    painter.circle(px, py, 3.5);
    painter.paint({ fill: theme.red });
    if (labelled.some(([otherX, otherY]) => Math.abs(px - otherX) < 70 && Math.abs(py - otherY) < 12)) continue;
    labelled.push([px, py]);
    const side = px + painter.measure(mark.text) + 8 > x.end ? -1 : 1;
    const style = { color: theme.ink, halo: theme.paper, align: side < 0 ? "right" : "left" } as const;
    painter.text(mark.text, px + 7 * side, py + (py < y.end + 16 ? 10 : -9), style);
  }
  for (const { rows = [], buffer } of curves) {
    const k = rows.indexOf(row ?? -1);
    if (k >= 0) painter.circle(x.pixel(buffer.data[3 * k + 1]), y.pixel(buffer.data[3 * k + 2]), 6);
  }
  painter.paint({ stroke: theme.gold, thickness: 2 });
}

/** The title and the legend. Returns where they end. */
function drawHeading(painter: Painter, plot: Plot, { legend }: Chart, theme: Theme): number {
  let [x, y] = [12, 15];
  const title = plot.title ?? (legend.length === 0 ? plotTitle(plot) : "");
  painter.text(title, x, y, { color: theme.ink, size: 12, bold: true });
  if (title) x += 1.06 * painter.measure(title, 12) + 16;
  // A low plot has no height to spare for the rows that the values would add.
  const needed = legend.reduce((sum, { label }) => sum + painter.measure(label) + VALUE_WIDTH + 27, x);
  const withValues = painter.height > 240 || needed < painter.width - 30;
  for (const { label, color, dashed, isDot, ...item } of legend) {
    const value = withValues ? item.value : undefined;
    const named = 19 + painter.measure(label);
    const width = named + (value === undefined ? 12 : VALUE_WIDTH + 8);
    // The first row leaves room for the host's buttons.
    if (x > 12 && x + width > painter.width - (y < 20 ? 30 : 0)) [x, y] = [12, y + ROW];
    if (y > painter.height / 3) return y;
    if (isDot) painter.circle(x + 8, y, 1.5);
    else segment(painter, x, y, x + 13, y);
    painter.paint({ stroke: color, thickness: dashed ? 1.2 : 2.5, dashed });
    painter.text(label, x + 19, y, { color: theme.ink });
    if (value !== undefined)
      painter.text(formatNumber(value, Math.abs(value) < 1e-3 ? 2 : 4), x + named + 6, y, { color: theme.label });
    x += width;
  }
  return y + ROW;
}

function axesOf(ensemble: Ensemble, index: number, { curves }: Chart): Axes {
  const record = ensemble.runs[0].plots[index];
  const { plot } = record;
  const [toX, toY] = [converter(plot, "x"), converter(plot, "y")];
  const data = curves.reduce((box, { buffer }) => box.joined(buffer.bounds), new Bounds());
  for (const { now } of curves) if (now) data.add(...now);
  for (const line of data.empty ? [] : (plot.lines ?? [])) {
    data.add(line.x ? toX(record.constant(line.x)) : data.left, line.y ? toY(record.constant(line.y)) : data.top);
  }
  if (plot.type === "waterfall") data.add(data.left, Math.max(data.top, 1.05 * ensemble.span));
  const axis = (range: string[] | undefined, convert: (value: number) => number, fit: (isLog: boolean) => Axis) => {
    const isLog = convert(10) !== 10;
    const [low, high] = range?.map((end) => convert(record.constant(end))) ?? [];
    return low < high ? new Axis(low, high, isLog) : fit(isLog);
  };
  const fitX = (isLog: boolean) => {
    if (isAgainstTime(plot) && !isLog) return new Axis(0, Math.max(ensemble.span, plot.points ? data.right : 0), false);
    if (plot.type === "histogram" && !data.empty) return new Axis(data.left, data.right, isLog);
    // The axis of a sweep holds still while its runs come in.
    const all = new Bounds(data.left, data.right, 0, 0);
    for (const values of ensemble.answers[index]?.question.swept ?? []) all.add(toX(Number(values[xFormula(plot)])), 0);
    return Axis.around(all.left, all.right, isLog);
  };
  return {
    x: axis(plot.xRange, toX, fitX),
    y: axis(plot.yRange, toY, (isLog) => Axis.around(data.bottom, data.top, isLog)),
  };
}

function rowsApart({ start, end }: Axis): number {
  return clamp((start - end) / 7, 22, 44);
}

function drawAxes(painter: Painter, { x, y }: Axes, theme: Theme): void {
  for (const { value, label } of y.ticks(rowsApart(y))) {
    const at = Math.round(y.pixel(value)) + 0.5;
    segment(painter, x.start, at, x.end, at);
    painter.paint({ stroke: value === 0 && !y.isLog ? theme.axis : theme.grid });
    painter.text(label, x.start - 7, at, { color: theme.label, align: "right" });
  }
  for (const { value, label } of x.ticks(56)) {
    const at = Math.round(x.pixel(value)) + 0.5;
    segment(painter, at, y.start, at, y.end);
    painter.paint({ stroke: value === 0 && !x.isLog ? theme.axis : theme.grid });
    painter.text(label, Math.min(at, painter.width - painter.measure(label) / 2), y.start + 11, {
      color: theme.label,
      align: "center",
    });
  }
  segment(painter, x.start, Math.round(y.start) + 0.5, x.end, Math.round(y.start) + 0.5);
  painter.paint({ stroke: theme.axis });
}

/** The impacts and events that the plot asks for, and the cursor. */
function drawTimeMarks(painter: Painter, ensemble: Ensemble, plot: Plot, { x, y }: Axes, theme: Theme): void {
  const toX = converter(plot, "x");
  const vertical = (at: number) => segment(painter, at, y.start, at, y.end);
  const { marks } = plot;
  const names = Array.isArray(marks) ? marks.map((name) => name.replace(/\s*\[.*/s, "")) : [];
  const entries = ensemble.description.entries.filter(({ name }) => names.includes(name));
  let last = -Infinity;
  for (const { time, isContact, item } of marks ? ensemble.runs[0].occurrences.list : []) {
    const at = x.pixel(toX(time));
    const isNamed = entries.some(
      ({ section, first, count }) => (section === "contacts") === isContact && item >= first && item < first + count,
    );
    if (at >= last + 1.5 && (marks === true || isNamed)) vertical((last = at));
  }
  painter.paint({ stroke: mix(theme.red, theme.paper, 0.7) });
  vertical(x.pixel(toX(ensemble.time)));
  painter.paint({ stroke: theme.gray });
}

function drawReferences(painter: Painter, ensemble: Ensemble, index: number, { x, y }: Axes, theme: Theme): void {
  const record = ensemble.runs[0].plots[index];
  const style = { color: theme.label, halo: theme.paper };
  for (const line of record.plot.lines ?? []) {
    const [name, axis] = line.x ? (["x", x] as const) : (["y", y] as const);
    const at = axis.pixel(converter(record.plot, name)(record.constant(line[name] ?? "")));
    if (line.x) segment(painter, at, y.start, at, y.end);
    else segment(painter, x.start, at, x.end, at);
    painter.paint({ stroke: theme.gray, dashed: true });
    if (line.label && line.x) painter.text(line.label, at + 5, y.end + 7, style);
    else if (line.label)
      painter.text(line.label, x.end - 2, at + (at < y.end + 14 ? 9 : -8), { ...style, align: "right" });
  }
}
