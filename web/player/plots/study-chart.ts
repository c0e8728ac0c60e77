// A study as curves: a Bode plot, a diagram of branches, or a fit with its residuals.
import type { StudyResult } from "../../engine/study-result.ts";
import type { Findings } from "../tasks/answer.ts";
import { hue, resolve, type Theme } from "../paint/theme.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { converter } from "../runs/plot-record.ts";
import type { StudyPlot } from "../runs/study-plots.ts";
import { timeless, type Chart } from "./chart.ts";

type Branches = Extract<StudyResult, { type: "equilibrium" | "orbit" }>;

const POINT_NAMES = { fold: "fold", branch: "branch point", hopf: "Hopf", doubling: "doubling", torus: "torus" };

export function studyChart(ensemble: Ensemble, plot: StudyPlot, findings: Findings, theme: Theme): Chart {
  const result = findings.study?.result;
  if (plot.show === "data" || plot.show === "residuals") return fitChart(ensemble, plot, findings, theme);
  if (result?.type === "response") {
    const x = result.rows.map(({ omega }) => omega);
    const y = result.rows.map(({ gain, phase }) => (plot.show === "phase" ? (180 * phase) / Math.PI : gain));
    const curve = { buffer: timeless(plot, x, y), color: theme.blue, label: plot.show };
    return { curves: [{ ...curve, kind: x.length > 1 ? "line" : "dots" }], legend: [] };
  }
  if (!result?.along || (result.type !== "equilibrium" && result.type !== "orbit")) return { curves: [], legend: [] };
  const cursor = ensemble.description.params.find(({ name }) => name === result.along)?.value;
  return { ...branchChart(plot, result, theme), cursor };
}

/** The formulas that the plot names, or else the one that changes most. */
function seriesOf(plot: StudyPlot, { rows, columns }: Branches) {
  const formulas = columns.slice(columns.length - (rows.at(0)?.values.length ?? 0));
  const valuesOf = (column: number) => rows.map(({ values }) => values[column]);
  if (plot.y) return plot.y.map((series) => ({ ...series, y: valuesOf(formulas.indexOf(series.value)) }));
  const spread = (y: number[]) => y.reduce((most, value) => Math.max(most, Math.abs(value - y[0]) || 0), 0);
  const all = formulas.map((value, column) => ({ value, y: valuesOf(column), label: undefined, color: undefined }));
  return all.sort((a, b) => spread(b.y) - spread(a.y)).slice(0, 1);
}

/** Runs of rows that are drawn alike. A special point ends one and begins the next. */
function stretchesOf({ rows }: Branches): { stable: boolean; rows: number[] }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (let k = 1; k < rows.length; k++) {
    if (rows[k].branch !== rows[k - 1].branch) continue;
    const ordinary = [rows[k - 1], rows[k]].filter(({ point }) => !point);
    const stable = (ordinary.length > 0 ? ordinary : [rows[k - 1], rows[k]]).every((row) => row.stable);
    const last = stretches.at(-1);
    if (last?.stable === stable && last.rows.at(-1) === k - 1) last.rows.push(k);
    else stretches.push({ stable, rows: [k - 1, k] });
  }
  return stretches;
}

function branchChart(plot: StudyPlot, result: Branches, theme: Theme): Chart {
  const x = result.rows.map(({ params }) => params[result.along ?? ""]);
  const [toX, toY] = [converter(plot, "x"), converter(plot, "y")];
  const chart: Chart = { curves: [], legend: [], marks: [] };
  const stretches = stretchesOf(result);
  for (const [k, { y, ...series }] of seriesOf(plot, result).entries()) {
    const [label, color] = [series.label ?? series.value, series.color ? resolve(theme, series.color) : hue(theme, k)];
    for (const { stable, rows } of stretches) {
      const buffer = timeless(plot, ...([x, y].map((all) => rows.map((row) => all[row])) as [number[], number[]]));
      chart.curves.push({ buffer, kind: "line", color, label, rows, dashed: !stable, thickness: stable ? 2 : 1.3 });
    }
    chart.legend.push({ label, color });
    for (const [row, { point }] of result.rows.entries()) {
      if (point) chart.marks?.push({ x: toX(x[row]), y: toY(y[row]), text: POINT_NAMES[point] });
    }
  }
  if (stretches.some(({ stable }) => !stable))
    chart.legend.push({ label: "unstable", color: theme.gray, dashed: true });
  return chart;
}

/** For each matched formula: the data, the fitted run, and what is left of the data. */
export function fitSeries(ensemble: Ensemble, study: string, { runs: [run] }: Findings) {
  const { match = [] } = ensemble.description.studies.find(({ name }) => name === study) ?? {};
  const { width = 1, rows = new Float64Array() } = run?.samples.at(0) ?? {};
  const column = (first: number) => [...rows.filter((_, k) => k % width === first)];
  const times = column(0);
  const rowAt = new Map(times.map((time, row) => [time, row]));
  return match.map(({ formula, table }, k) => {
    const [data, model] = [ensemble.table(table), { x: times, y: column(k + 1) }];
    const fitted = data.x.map((time) => model.y[rowAt.get(time) ?? -1] ?? NaN);
    return { formula, table, data, model, fitted, residuals: data.y.map((value, row) => value - fitted[row]) };
  });
}

function fitChart(ensemble: Ensemble, plot: StudyPlot, findings: Findings, theme: Theme): Chart {
  const chart: Chart = { curves: [], legend: [] };
  for (const [k, { formula, table, data, model, residuals }] of fitSeries(ensemble, plot.study, findings).entries()) {
    const [color, ofModel] = [hue(theme, 2 * k + 1), hue(theme, 2 * k)];
    const y = plot.show === "data" ? data.y : residuals;
    chart.curves.push({ buffer: timeless(plot, data.x, y), kind: "dots", color, label: table });
    chart.legend.push({ label: table, color, isDot: true });
    if (plot.show !== "data") continue;
    chart.curves.push({ buffer: timeless(plot, model.x, model.y), kind: "line", color: ofModel, label: formula });
    chart.legend.push({ label: formula, color: ofModel });
  }
  return chart;
}
