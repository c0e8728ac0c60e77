import type { Probe, Recorder, Schedule } from "../../engine/probe.ts";
import type { Track } from "./track.ts";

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

/** Deals rows of x, y pairs out to a track for each pair. */
export function pairsInto(tracks: Track[], convertX = (x: number) => x, convertY = convertX): Sink {
  return {
    add(row) {
      for (let k = 0; k < tracks.length; k++) tracks[k].add(row[0], convertX(row[2 * k + 1]), convertY(row[2 * k + 2]));
    },
    truncate(time) {
      for (const track of tracks) track.truncate(time);
    },
  };
}
