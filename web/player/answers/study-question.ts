import type { StudyEntry } from "../../engine/description.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { readWritten } from "../runs/render-model.ts";
import type { Question } from "../tasks/answer.ts";
import { perform } from "../tasks/pool.ts";
import { keyOf, sourceOf } from "./source.ts";
import { defaultFormulas } from "./study-formulas.ts";

/** The times at which a fitted run is read between those of the data, to draw it as a curve. */
const CURVE_TIMES = 600;

/** Of a sweep, the study is that of the first run. */
export function studyQuestion(ensemble: Ensemble, study: StudyEntry): Question {
  const { text, description, presentation, first, runs } = ensemble;
  const { name, type, along, vary, match = [] } = study;
  const source = sourceOf(ensemble, first.source.options, along);
  const given = presentation.plots.flatMap((plot) => (plot.type === "study" && plot.study === name && plot.y) || []);
  const formulas = given.length > 0 ? [...new Set(given.map(({ value }) => value))] : defaultFormulas(ensemble, study);
  const measured = match.flatMap(({ table }) => ensemble.table(table).x);
  return {
    subject: JSON.stringify([description.title, name, type, along, vary]),
    key: keyOf(source, [name, readWritten(text).studies?.[name], formulas]),
    swept: [runs[0].values],
    async work(findings, signal, changed) {
      await perform({ ...source, kind: "study", name, formulas }, signal, (report) => {
        Object.assign(findings, { study: report, progress: report.progress, warnings: report.result.warnings });
        changed();
      });
      const fitted = findings.study?.result.rows.at(0);
      if (type !== "fit" || !fitted) return;
      const end = measured.reduce((latest, time) => Math.max(latest, time), 0);
      const even = Array.from({ length: CURVE_TIMES }, (_, k) => (end * k) / CURVE_TIMES);
      const task = {
        kind: "runs" as const,
        runs: [{ index: 0, overrides: { set: fitted.params } }],
        probes: [{ formulas: match.map(({ formula }) => formula) }],
        times: [...new Set([...measured, ...even])].sort((a, b) => a - b),
        mostValues: Infinity,
      };
      await perform({ ...source, ...task }, signal, (run) => (findings.runs = [run]));
    },
  };
}
