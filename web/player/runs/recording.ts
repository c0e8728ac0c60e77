import type { Probe, Recorder, Schedule } from "../../engine/probe.ts";
import type { SampleBuffer } from "./sample-buffer.ts";

/** Where a recorder's rows go. */
export interface Sink {
  add(row: Float64Array): void;
  truncate(time: number): void;
}

export class Recording {
  readonly #recorder: Recorder;

  constructor(
    probe: Probe,
    schedule: Schedule,
    readonly sink: Sink,
  ) {
    this.#recorder = probe.record(schedule);
  }

  /** Hands on the new rows that are later than `after`. */
  collect(after: number): void {
    const { width } = this.#recorder;
    const rows = this.#recorder.take();
    for (let at = 0; at < rows.length; at += width) if (rows[at] > after) this.sink.add(rows.subarray(at, at + width));
  }

  dispose(): void {
    this.#recorder.dispose();
  }
}

/** A sink that appends each x, y pair of a row to its own buffer. */
export function pairsInto(buffers: SampleBuffer[], convertX = (x: number) => x, convertY = convertX): Sink {
  return {
    add(row) {
      for (let k = 0; k < buffers.length; k++)
        buffers[k].add(row[0], convertX(row[2 * k + 1]), convertY(row[2 * k + 2]));
    },
    truncate(time) {
      for (const buffer of buffers) buffer.truncate(time);
    },
  };
}
