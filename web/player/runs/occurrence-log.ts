import type { Occurrence } from "../../engine/scene.ts";

const CAPACITY = 20_000;

/** The impacts and events of a run so far, in the order of time. When full, it thins out the older half. */
export class OccurrenceLog {
  list: Occurrence[] = [];

  add(occurrences: Occurrence[]): void {
    for (const occurrence of occurrences) this.list.push(occurrence);
    const { length } = this.list;
    if (length > CAPACITY) {
      // Evenly in time, so that a burst cannot push a lone early mark off the timeline.
      const apart = this.list[length - 1].time / (CAPACITY / 4);
      let latest = -Infinity;
      this.list = this.list.filter(({ time }, index) => {
        const kept = index >= length - CAPACITY / 4 || time > latest + apart;
        if (kept) latest = time;
        return kept;
      });
    }
  }

  /** Those later than `from` and no later than `to`: at most the last `most`. */
  between(from: number, to: number, most: number): Occurrence[] {
    const end = this.list.findLastIndex(({ time }) => time <= to) + 1;
    return this.list.slice(Math.max(0, end - most), end).filter(({ time }) => time > from);
  }

  truncate(time: number): void {
    this.list.length = this.list.findLastIndex((mark) => mark.time <= time) + 1;
  }
}
