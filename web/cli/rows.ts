// One run of a table, in whichever thread takes it.
import { csvLine } from "../engine/csv.ts";
import type { Stats } from "../engine/description.ts";
import { RunError } from "../engine/errors.ts";
import type { Overrides } from "../engine/options.ts";
import type { Probe } from "../engine/probe.ts";
import type { Simulation } from "../engine/simulation.ts";
import { workFor } from "../engine/slices.ts";
import type { SweepRun } from "../engine/sweep.ts";
import { describeError, describeMessage, type NamedText } from "./report.ts";
import { forOption, MAX_ROWS, timesOf, type Times, type When } from "./times.ts";
import { trustNote } from "./trust.ts";

export interface Table {
  input: NamedText & { overrides: Overrides };
  runs: SweepRun[];
  when: When;
  formulas: string[];
  stats: boolean;
  /** Whether to find each run's trust horizon, and for which distance. */
  verify?: { distance?: string };
}

/** What a run has made since its last chunk. */
export interface Chunk {
  run: number;
  csv: string;
  /** The share of the run that is done. */
  share: number;
  warnings: string[];
  /** In its last chunk. */
  outcome?: Outcome;
}

export interface Outcome {
  status: number;
  /** For standard error: why it stopped, and how far it can be trusted. */
  notes: string[];
  method?: string;
  stats?: Stats;
}

export const CHUNK_MILLISECONDS = 40;

/** `base` is the scenario at time 0. A sweep's runs restart from it, and a lone run is `base` itself. */
export async function* chunksOf(table: Table, run: number, base: Simulation): AsyncGenerator<Chunk> {
  const { values, options } = table.runs[run];
  const input = { ...table.input, run: values };
  const outcome: Outcome = { status: 0, notes: [] };
  let simulation: Simulation | undefined;
  let rows: RowWriter | undefined;
  let warned = 0;
  const takeWarnings = () => {
    const fresh = simulation?.usable ? simulation.warnings.slice(warned) : [];
    warned += fresh.length;
    return fresh.map((warning) => describeMessage(warning, table.input));
  };
  try {
    simulation = base.description.sweep.length > 0 ? await base.restartWith(options) : base;
    simulation.profiling = table.stats;
    rows = new RowWriter(simulation, table, Object.values(values));
    while (!workFor(CHUNK_MILLISECONDS, rows.slice))
      yield { run, csv: rows.take(), share: rows.share, warnings: takeWarnings() };
  } catch (error) {
    const { text, status } = describeError(error, input);
    outcome.status = status;
    outcome.notes.push(text);
  }
  const csv = rows?.take() ?? "";
  const warnings = takeWarnings();
  if (simulation?.usable) {
    outcome.method = simulation.method;
    outcome.stats = simulation.stats();
    if (table.verify && rows) outcome.notes.push(await trustNote(simulation, rows.end, table.verify.distance, input));
  }
  if (simulation !== base) simulation?.dispose();
  yield { run, csv, share: 1, warnings, outcome };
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

class RowWriter {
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
