// Plots across a sweep. Each run is computed to its end, apart from those that play.
import { InputError } from "../../engine/errors.ts";
import type { Plot, Series } from "../../engine/presentation/index.ts";
import { sweepRuns } from "../../engine/sweep.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { isAcrossSweep, xFormula } from "../runs/plot-record.ts";
import { labelOf } from "../runs/run-label.ts";
import type { Question } from "../tasks/answer.ts";
import { parallelism, perform } from "../tasks/pool.ts";
import { keyOf, sourceOf } from "./source.ts";
import type { RunsTask } from "../tasks/tasks.ts";

const DEFAULT_COUNT = 40;
const MAX_RUNS = 20_000;
/** The numbers that one plot may keep over all runs. */
const MAX_VALUES = 1_500_000;

type SweepPlot = Extract<Plot, { type: "sweep" }>;

/** The plot's own range, or else the scenario's sweep, or else the slider's range. Empty if there is none. */
function valuesOf({ description: { params, sweep }, runs: [run] }: Ensemble, plot: SweepPlot): (number | string)[] {
  const swept = sweep.find(({ name }) => name === plot.x)?.values;
  if (swept && !plot.from && !plot.to && !plot.count) return swept;
  const param = params.find(({ name }) => name === plot.x);
  const from = plot.from ? run.constant(plot.from) : Number(swept?.at(0) ?? param?.min);
  const to = plot.to ? run.constant(plot.to) : Number(swept?.at(-1) ?? param?.max);
  const { count = DEFAULT_COUNT } = plot;
  if (!Number.isFinite(from + to)) return [];
  const isByRatio = (plot.log === "x" || plot.log === "both") && from * to > 0;
  return Array.from({ length: count }, (_, k) =>
    Number(
      (isByRatio ? from * (to / from) ** (k / (count - 1)) : from + ((to - from) * k) / (count - 1)).toPrecision(15),
    ),
  );
}

/** Undefined for a plot of the runs that play. */
export function sweepQuestion(ensemble: Ensemble, plot: Plot): Question | undefined {
  const {
    description,
    overrides,
    runs: [first],
  } = ensemble;
  if ((plot.type !== "sweep" && plot.type !== "scatter") || !isAcrossSweep(plot, description)) return undefined;
  const own = plot.type === "sweep" ? [{ name: plot.x, values: valuesOf(ensemble, plot) }] : [];
  const sweep = [...description.sweep.filter(({ name }) => name !== own.at(0)?.name), ...own];
  const size = sweep.reduce((product, { values }) => product * values.length, 1);
  const planned = size > MAX_RUNS ? [] : sweepRuns({ sweep });
  const source = sourceOf(ensemble, overrides, own.at(0)?.name);
  const asked: Omit<RunsTask, "runs"> = {
    kind: "runs",
    probes: plot.y.map((series: Series) => ({ formulas: [xFormula(plot), series.value], range: series.for })),
    schedule: plot.type === "scatter" ? { every: first.interval(plot.every, 0), on: plot.on } : undefined,
    mostValues: MAX_VALUES / (size * plot.y.length),
  };
  return {
    subject: JSON.stringify([description.title, asked.probes]),
    key: keyOf(source, [asked, sweep]),
    swept: planned.map(({ values }) => values),
    async work(findings, signal, changed) {
      if (size === 0) throw new InputError("Give this plot a `from` and a `to`, or its param a `min` and a `max`.");
      if (size > MAX_RUNS) throw new InputError(`That is ${size} runs, and a page's limit is ${MAX_RUNS}.`);
      if (description.duration === null) throw new InputError("Each run is read at its end, so give `run.duration`.");
      const shares = Math.min(size, parallelism());
      let [finished, failed] = [0, 0];
      const notes = new Map<string, string>();
      const tasks = Array.from({ length: shares }, (_, share) => {
        const runs = planned.flatMap(({ options }, index) =>
          index % shares === share ? [{ index, overrides: options }] : [],
        );
        return perform({ ...source, ...asked, runs }, signal, (report) => {
          const label = labelOf(planned[report.index].values, description);
          const {
            failure,
            warnings: [warning],
          } = report;
          if (failure && failed++ === 0) notes.set("failure", `With ${label}: ${failure}`);
          if (failed > 1) notes.set("count", `${failed} runs in all did not get to their end.`);
          if (warning && !notes.has("warning")) notes.set("warning", `With ${label}: ${warning}`);
          findings.runs[report.index] = report;
          findings.warnings = [...notes.values()];
          findings.progress = ++finished / size;
          changed();
        });
      });
      await Promise.all(tasks);
    },
  };
}
