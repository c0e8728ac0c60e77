// One run of a table, in whichever thread takes it.
import { csvLine } from "../engine/csv.ts";
import type { Stats } from "../engine/description.ts";
import { RunError } from "../engine/errors.ts";
import { loadMotion } from "../engine/load.ts";
import type { Probe } from "../engine/probe.ts";
import type { Simulation } from "../engine/simulation.ts";
import { workFor } from "../engine/slices.ts";
import type { SweepRun } from "../engine/sweep.ts";
import { describeError, describeMessage, type Named } from "./report.ts";
import { forOption, MAX_ROWS, timesOf, type Times, type When } from "./times.ts";
import { trustNote } from "./trust.ts";

export interface Table {
  source: Named;
  runs: SweepRun[];
  when: When;
  formulas: string[];
  stats: boolean;
  /** Whether to find each run's trust horizon, and for which distance. */
  verify?: { distance?: string };
}

/** What a run has made since its last piece. */
export interface Piece {
  run: number;
  csv: string;
  /** The share of the run that is done. */
  share: number;
  /** In its last piece. */
  outcome?: Outcome;
}

export interface Outcome {
  status: number;
  warnings: string[];
  /** For standard error: why it stopped, and how far it can be trusted. */
  notes: string[];
  method?: string;
  stats?: Stats;
}

const PIECE_MILLISECONDS = 40;

/** `loaded` is this run's simulation at time 0, where there is one already. */
export async function* piecesOf(table: Table, run: number, loaded?: Simulation): AsyncGenerator<Piece> {
  const { values, options } = table.runs[run];
  const source = { ...table.source, run: values };
  const outcome: Outcome = { status: 0, warnings: [], notes: [] };
  let simulation = loaded;
  let rows: Rows | undefined;
  try {
    simulation ??= await loadMotion(source.text, options);
    simulation.profiling = table.stats;
    rows = new Rows(simulation, table, Object.values(values));
    while (!workFor(PIECE_MILLISECONDS, rows.slice)) yield { run, csv: rows.take(), share: rows.share };
  } catch (error) {
    const { text, status } = describeError(error, source);
    outcome.status = status;
    outcome.notes.push(text);
  }
  const csv = rows?.take() ?? "";
  if (simulation?.usable) {
    outcome.warnings = simulation.warnings.map((warning) => describeMessage(warning, table.source));
    outcome.method = simulation.method;
    outcome.stats = simulation.stats();
    if (table.verify && rows) outcome.notes.push(await trustNote(simulation, rows.end, table.verify.distance, source));
  }
  if (!loaded) simulation?.dispose();
  yield { run, csv, share: 1, outcome };
}

/** Compiles the columns, and says which of them is wrong. */
export function probeOf(simulation: Simulation, formulas: string[]): Probe {
  try {
    return simulation.probe(formulas);
  } catch (error) {
    for (const formula of formulas) forOption(`--get ${formula}`, () => simulation.probe([formula]).dispose());
    throw error;
  }
}

class Rows {
  /** Does a little of the run. True when all rows are made. */
  readonly slice: () => boolean;
  readonly #simulation: Simulation;
  readonly #times: Times;
  readonly #leading: (number | string)[];
  #csv = "";
  #count = 0;

  constructor(simulation: Simulation, { when, formulas, runs }: Table, leading: (number | string)[]) {
    this.#simulation = simulation;
    this.#times = timesOf(simulation, when, runs.length);
    this.#leading = leading;
    const probe = probeOf(simulation, formulas);
    this.slice = when.on === undefined ? this.#atTimes(probe) : this.#onEvents(probe, when.on);
  }

  get end(): number {
    return this.#times.end;
  }

  get share(): number {
    return this.#simulation.time / this.#times.end || 0;
  }

  take(): string {
    const csv = this.#csv;
    this.#csv = "";
    return csv;
  }

  #atTimes(probe: Probe): () => boolean {
    let values: Float64Array | undefined;
    return () => {
      const time = this.#times.at(this.#count);
      if (!this.#simulation.advanceToward(time, 0)) return false;
      values = probe.read(values);
      this.#add([time, ...values]);
      return this.#count === this.#times.count;
    };
  }

  #onEvents(probe: Probe, on: string): () => boolean {
    const recorder = forOption(`--on ${on}`, () => probe.record({ on }));
    return () => {
      if (this.#count > MAX_ROWS) throw new RunError(`more rows than the limit, at t = ${this.#simulation.time}`);
      try {
        return this.#simulation.advanceToward(this.#times.end, 0);
      } finally {
        const rows = recorder.take();
        for (let at = 0; at < rows.length; at += recorder.width) this.#add(rows.subarray(at, at + recorder.width));
      }
    };
  }

  #add(row: Iterable<number>): void {
    this.#csv += csvLine([...this.#leading, ...row]);
    this.#count++;
  }
}
