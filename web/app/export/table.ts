import { csvLine } from "../../engine/csv.ts";
import { InputError } from "../../engine/errors.ts";
import { workInSlices } from "../../engine/slices.ts";
import type { Show } from "../../player/show/show.ts";

const MOST_VALUES = 10_000_000;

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

/** The readings as CSV, laid out as `pendula run` does. It replays the show itself, so pulls are in it. */
export async function tableOf(show: Show, { formulas, until, when }: TableRequest, job: Job): Promise<Blob> {
  const tooMany = new InputError(`That is more than ${MOST_VALUES.toLocaleString("en")} values. Take fewer rows.`);
  const rows = typeof when === "number" ? Math.floor((until / when) * (1 + 1e-12)) + 1 : 0;
  if (rows * (formulas.length + 1) * show.runs.length > MOST_VALUES) throw tooMany;
  await show.seek(0, job.signal);
  const lines = [csvLine([...Object.keys(show.runs[0].values), "t", ...formulas])];
  for (const run of show.runs) {
    const probe = run.simulation.probe(formulas);
    const add = (cells: Iterable<number>) => lines.push(csvLine([...Object.values(run.values), ...cells]));
    try {
      const recorder = typeof when === "string" ? probe.record({ on: when }) : undefined;
      let row = 0;
      const slice = () => {
        job.progress((run.index + run.simulation.time / until) / show.runs.length);
        if (recorder) {
          const arrived = run.advanceToward(until, 4);
          const values = recorder.take();
          for (let at = 0; at < values.length; at += recorder.width) add(values.subarray(at, at + recorder.width));
          if (lines.length * recorder.width > MOST_VALUES) throw tooMany;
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
