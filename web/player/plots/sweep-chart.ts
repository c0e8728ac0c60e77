// A plot across a sweep: dots of all runs, or their last values joined.
import type { Plot, Series } from "../../engine/presentation/index.ts";
import type { Answer } from "../tasks/answer.ts";
import { hue, oneOf, resolve, type Theme } from "../paint/theme.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { labelOf } from "../runs/run-label.ts";
import { timeless, type Chart } from "./chart.ts";

const MAX_NAMED = 8;

/** The x and y of one series, in some runs. A run without a value breaks a joined curve, once it has finished. */
function pointsOf({ findings }: Answer, series: number, runs: number[], isJoined: boolean): [number[], number[]] {
  const [x, y]: number[][] = [[], []];
  for (const index of runs) {
    const report = findings.runs[index];
    const { width = 1, rows = [] } = report?.samples.at(series) ?? {};
    for (let at = 0; at < rows.length; at += width) {
      for (let k = at + 1; k < at + width; k += 2) [x[x.length], y[y.length]] = [rows[k], rows[k + 1]];
    }
    if (isJoined && report && rows.length === 0) [x[x.length], y[y.length]] = [NaN, NaN];
  }
  return [x, y];
}

export function sweepChart(ensemble: Ensemble, plot: Plot & { y: Series[] }, answer: Answer, theme: Theme): Chart {
  const { description } = ensemble;
  const param = plot.type === "sweep" ? plot.x : undefined;
  // A joined plot has a curve for each combination of the other swept params.
  const families = new Map<string, number[]>();
  for (const [index, values] of answer.question.swept.entries()) {
    const others = param === undefined ? [] : Object.entries(values).filter(([name]) => name !== param);
    const label = labelOf(Object.fromEntries(others), description);
    (families.get(label) ?? families.set(label, []).get(label))?.push(index);
  }
  const chart: Chart = { curves: [], legend: [] };
  for (const [k, series] of plot.y.entries()) {
    const name = series.label ?? series.value;
    const own = series.color ? resolve(theme, series.color) : hue(theme, k);
    const isPerFamily = families.size > 1 && !series.once;
    const dashed = series.dashed ?? (isPerFamily && k > 0);
    for (const [family, [which, runs]] of [...families].slice(0, isPerFamily ? undefined : 1).entries()) {
      const color = isPerFamily && !series.color ? oneOf(theme, family, families.size) : own;
      const label = isPerFamily ? `${name} (${which})` : name;
      const buffer = timeless(plot, ...pointsOf(answer, k, runs, param !== undefined));
      chart.curves.push({ buffer, kind: param === undefined ? "dots" : "line", color, dashed, label });
      if (family < MAX_NAMED) chart.legend.push({ label, color, dashed, isDot: param === undefined });
    }
  }
  if (!description.sweep.some(({ name }) => name === param))
    chart.cursor = description.params.find(({ name }) => name === param)?.value;
  return chart;
}
