import { csvLine } from "../../engine/csv.ts";
import { InputError } from "../../engine/errors.ts";
import type { Answer } from "../../player/tasks/answer.ts";
import { fitSeries } from "../../player/plots/study-chart.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { xFormula } from "../../player/runs/plot-record.ts";

/** Throws InputError unless the work on the plot is over, so that no part passes for the whole. */
export function finishedAnswer(ensemble: Ensemble, index: number): Answer | undefined {
  const answer = ensemble.answers[index];
  if (answer?.isPending) throw new InputError("This is still being worked out. Try again when it is done.");
  if (answer?.state === "stopped") throw new InputError("This was stopped. Start it again first.");
  return answer;
}

/** A study as `pendula study` prints it; the points of a fit; or a row for each sample of a sweep's runs. */
export function answerCsv(ensemble: Ensemble, index: number): string {
  const plot = ensemble.presentation.plots[index];
  const answer = finishedAnswer(ensemble, index);
  if (!answer || plot.type === "histogram") throw new InputError("That plot has no rows of its own.");
  const { findings, question } = answer;
  const swept = Object.keys(question.swept.at(0) ?? {});
  const lines: (number | string)[][] = [];
  if (plot.type === "study" && (plot.show === "data" || plot.show === "residuals")) {
    lines.push(["formula", "t", "measured", "fitted", "residual"]);
    for (const { formula, data, fitted, residuals } of fitSeries(ensemble, plot.study, findings))
      data.x.forEach((time, k) => lines.push([formula, time, data.y[k], fitted[k], residuals[k]]));
  } else if (plot.type === "study") {
    const { columns = [], table = [] } = findings.study?.result ?? {};
    lines.push([...swept, ...columns]);
    for (const row of table) lines.push([...Object.values(question.swept[0]), ...row]);
  } else {
    // Each series has its own x, which is the same for all. A group has a column for each member.
    const membersOf = (series: number) =>
      ((findings.runs.find((run) => run?.samples.length)?.samples[series].width ?? 3) - 1) / 2;
    const names = plot.y.flatMap(({ value }, k) =>
      Array.from({ length: membersOf(k) }, (_, member) => (membersOf(k) > 1 ? `${value} #${member + 1}` : value)),
    );
    const x = swept.includes(xFormula(plot)) ? [] : [xFormula(plot)];
    lines.push([...swept, "t", ...x, ...names]);
    for (const [run, values] of question.swept.entries()) {
      const samples = findings.runs[run]?.samples ?? [];
      const count = Math.min(...samples.map(({ width, rows }) => rows.length / width));
      for (let back = samples.length > 0 ? count : 0; back > 0; back--) {
        const cells = samples.map(({ width, rows }) => [
          ...rows.subarray(rows.length - back * width).subarray(0, width),
        ]);
        const y = cells.flatMap((row) => row.filter((_, k) => k > 0 && k % 2 === 0));
        lines.push([...Object.values(values), ...cells[0].slice(0, 1 + x.length), ...y]);
      }
    }
  }
  if (lines.length === 1 && answer.failure) throw new InputError(answer.failure);
  return lines.map((line) => csvLine(line)).join("");
}
