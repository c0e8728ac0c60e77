// The long work behind a plot. A task and its reports are plain data, so it runs alike on a worker and in the page.
import { InputError, RunError } from "../../engine/errors.ts";
import { loadMotion } from "../../engine/load.ts";
import type { LoadOptions, Overrides } from "../../engine/options.ts";
import type { Schedule } from "../../engine/probe.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { makeYielder, workInSlices } from "../../engine/slices.ts";
import { performStudy, type StudyReport, type StudyTask } from "./study-task.ts";

/** Runs of one scenario, each read in the same way. */
export interface RunsTask {
  kind: "runs";
  runs: { index: number; overrides: Overrides }[];
  probes: { formulas: string[]; range?: string }[];
  /** Without a schedule or times, a run is read once, at its end. */
  schedule?: Schedule;
  /** In rising order. */
  times?: number[];
  /** Of a probe's rows in one run, the latest are kept up to this many numbers. */
  mostValues: number;
}

export interface RunReport {
  index: number;
  /** For each probe, rows of the time and then its values. */
  samples: { width: number; rows: Float64Array }[];
  /** Why the run ended early, or could not start. */
  failure?: string;
  warnings: string[];
}

export interface Source {
  text: string;
  options: Omit<LoadOptions, "signal">;
}

export type Task = Source & (RunsTask | StudyTask);
export type Report = RunReport | StudyReport;

/** Rejects with an InputError or a RunError if there is no answer. */
export type Perform = <Kind extends Task>(
  task: Kind,
  signal: AbortSignal,
  report: (report: Kind extends RunsTask ? RunReport : StudyReport) => void,
) => Promise<void>;

/** In slices, on this thread. */
export const performHere: Perform = async (task: Task, signal, report) => {
  const tell = report as (report: Report) => void;
  const base = await loadMotion(task.text, { ...task.options, signal });
  try {
    if (task.kind === "study") return await performStudy(base, task, signal, tell);
    const yieldIfDue = makeYielder(signal);
    for (const { index, overrides } of task.runs) {
      tell({ index, ...(await performRun(base, overrides, task, signal)) });
      await yieldIfDue();
    }
  } finally {
    base.dispose();
  }
};

async function performRun(base: Simulation, overrides: Overrides, task: RunsTask, signal: AbortSignal) {
  const report: Omit<RunReport, "index"> = { samples: [], warnings: [] };
  let simulation: Simulation | undefined;
  try {
    simulation = await base.restartWith({ ...overrides, signal });
    const atStart = simulation.warnings.length;
    await sample(simulation, task, signal, report.samples);
    report.warnings = simulation.warnings.slice(atStart).map(({ text }) => text);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    report.failure = error instanceof InputError ? error.reason : error.message;
  } finally {
    simulation?.dispose();
  }
  return report;
}

/** What was sampled before a failure stays in `samples`. */
async function sample(simulation: Simulation, task: RunsTask, signal: AbortSignal, samples: RunReport["samples"]) {
  const { schedule, times, mostValues } = task;
  const probes = task.probes.map(({ formulas, range }) => simulation.probe(formulas, range));
  const widths = probes.map((probe) => 1 + probe.read().length);
  const recorders = schedule ? probes.map((probe) => probe.record(schedule)) : [];
  const values = probes.map((): number[] => []);
  const add = (k: number, more: Iterable<number>) => {
    for (const value of more) values[k].push(value);
    const excess = Math.floor((values[k].length - Math.max(mostValues, widths[k])) / widths[k]);
    if (excess > 0) values[k].splice(0, excess * widths[k]);
  };
  const collect = () => recorders.forEach((recorder, k) => add(k, recorder.take()));
  try {
    for (const time of times ?? [simulation.description.duration ?? 0]) {
      await workInSlices(() => {
        const isThere = simulation.advanceToward(time, 4);
        collect();
        return isThere;
      }, signal);
      if (schedule) continue;
      // After an event with `stop`, t must read as the time of that event.
      if (!times && simulation.endedAt !== null) await simulation.seek(simulation.endedAt, { signal });
      probes.forEach((probe, k) => add(k, [simulation.time, ...probe.read()]));
    }
  } finally {
    if (simulation.usable) collect();
    samples.push(...values.map((rows, k) => ({ width: widths[k], rows: Float64Array.from(rows) })));
  }
}
