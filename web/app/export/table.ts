import { csvLine } from "../../engine/csv.ts";
import { InputError } from "../../engine/errors.ts";
import { workInSlices } from "../../engine/slices.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";

const MAX_VALUES = 10_000_000;

export interface Job {
  signal: AbortSignal;
  /** From 0 to 1. */
  progress(share: number): void;
}

export interface TableRequest {
  formulas: string[];
  until: number;
  /** A time between rows, or the name of an event or contact. */
  when: number | string;
}

/** The readings as CSV, laid out as `pendula run` does. It replays the ensemble itself, so pulls are in it. */
export async function tableOf(ensemble: Ensemble, { formulas, until, when }: TableRequest, job: Job): Promise<Blob> {
  const tooMany = new InputError(`That is more than ${MAX_VALUES.toLocaleString("en")} values. Take fewer rows.`);
  const rows = typeof when === "number" ? Math.floor((until / when) * (1 + 1e-12)) + 1 : 0;
  if (rows * (formulas.length + 1) * ensemble.runs.length > MAX_VALUES) throw tooMany;
  await ensemble.seek(0, job.signal);
  const lines = [csvLine([...Object.keys(ensemble.runs[0].values), "t", ...formulas])];
  for (const run of ensemble.runs) {
    const probe = run.simulation.probe(formulas);
    const add = (cells: Iterable<number>) => lines.push(csvLine([...Object.values(run.values), ...cells]));
    try {
      const recorder = typeof when === "string" ? probe.record({ on: when }) : undefined;
      let row = 0;
      const slice = () => {
        job.progress((run.index + run.simulation.time / until) / ensemble.runs.length);
        if (recorder) {
          const arrived = run.advanceToward(until, 4);
          const values = recorder.take();
          for (let at = 0; at < values.length; at += recorder.width) add(values.subarray(at, at + recorder.width));
          if (lines.length * recorder.width > MAX_VALUES) throw tooMany;
          return arrived;
        }
        // A decimal interval has decimal multiples: 3 × 0.1 is 0.3.
        const time = Math.min(until, Number((row * Number(when)).toPrecision(15)));
        if (!run.advanceToward(time, 4)) return false;
        if (run.failure && run.failure.time < time) return true;
        add([time, ...probe.read()]);
        return ++row >= rows;
      };
      await workInSlices(slice, job.signal);
    } finally {
      probe.dispose();
    }
  }
  return new Blob([lines.join("")]);
}
