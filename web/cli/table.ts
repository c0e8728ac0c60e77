// Prints the table of a run or a study, over all runs of its sweep.
import { availableParallelism } from "node:os";
import { isatty } from "node:tty";
import { csvLine } from "../engine/csv.ts";
import type { Message } from "../engine/errors.ts";
import type { Simulation } from "../engine/simulation.ts";
import type { Arguments } from "./arguments.ts";
import { Exit, print, printError } from "./output.ts";
import { runTable, type WorkerData } from "./pool.ts";
import { ProgressBar } from "./progress.ts";
import { describeMessage } from "./report.ts";
import type { Outcome } from "./rows.ts";

export const JOBS_OPTION = {
  jobs: { value: "N", help: "threads for a sweep (default: all cores); the output is the same" },
};

export const jobsOf = (given: Arguments) => given.whole("jobs", 1, 1024) ?? availableParallelism();

/** `columns` follow the swept params. `loadWarnings` have been printed. */
export async function printTable(
  simulation: Simulation,
  table: WorkerData["table"],
  columns: string[],
  jobs: number,
  loadWarnings: Message[],
): Promise<Outcome[]> {
  const swept = simulation.description.sweep.map(({ name }) => name);
  const reported = new Set(loadWarnings.map((warning) => describeMessage(warning, table.input)));
  const outcomes: Outcome[] = [];
  const bar = new ProgressBar(table.runs.length);
  const sharesScreen = isatty(1);
  print(csvLine([...swept, ...columns]));
  await runTable(
    table,
    jobs,
    {
      made: ({ run, share, outcome }) => bar.update(run, share, outcome !== undefined),
      due({ csv, warnings, outcome }) {
        if (csv && sharesScreen) bar.clear();
        print(csv);
        if (outcome) outcomes.push(outcome);
        for (const text of [...warnings.filter((warning) => !reported.has(warning)), ...(outcome?.notes ?? [])]) {
          bar.clear();
          reported.add(text);
          printError(text);
        }
      },
    },
    simulation,
  );
  bar.clear();
  return outcomes;
}

/** The worst. */
export function statusOf(outcomes: Outcome[]): number {
  return [Exit.badInput, Exit.stopped].find((exit) => outcomes.some(({ status }) => status === exit)) ?? Exit.done;
}
