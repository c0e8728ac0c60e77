// A study for one run of a sweep, in whichever thread takes it.
import { csvLine } from "../engine/csv.ts";
import { unplaced } from "../engine/errors.ts";
import type { Simulation } from "../engine/simulation.ts";
import type { StudyResult } from "../engine/study-result.ts";
import { StudyError, type Study } from "../engine/study.ts";
import { describeError, describeMessage } from "./report.ts";
import { CHUNK_MILLISECONDS, type Chunk, type Outcome, type Table } from "./rows.ts";

export interface StudyTable extends Pick<Table, "input" | "runs" | "formulas"> {
  study: string;
}

/** `base` is the scenario at time 0. */
export async function* studyChunksOf(table: StudyTable, run: number, base: Simulation): AsyncGenerator<Chunk> {
  const { values, options } = table.runs[run];
  const input = { ...table.input, run: values };
  const outcome: Outcome = { status: 0, notes: [] };
  const warnings: string[] = [];
  let simulation: Simulation | undefined;
  let study: Study | undefined;
  let result: StudyResult | undefined;
  try {
    simulation = base.description.sweep.length > 0 ? await base.restartWith(options) : base;
    study = simulation.startStudy(table.study, { get: table.formulas });
    warnings.push(...simulation.warnings.map((warning) => describeMessage(warning, table.input)));
    while (!study.advance(CHUNK_MILLISECONDS)) yield { run, csv: "", share: study.progress, warnings: [] };
    result = study.result();
  } catch (error) {
    const { text, status } = describeError(error, input);
    outcome.status = status;
    outcome.notes.push(text);
    if (error instanceof StudyError) result = error.partial;
  }
  study?.dispose();
  if (simulation !== base) simulation?.dispose();
  for (const text of result?.warnings ?? [])
    warnings.push(describeMessage(unplaced(text, { severity: "warning" }), input));
  const lines = result?.table.map((row) => csvLine([...Object.values(values), ...row]));
  yield { run, csv: lines?.join("") ?? "", share: 1, warnings, outcome };
}
