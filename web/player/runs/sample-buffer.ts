// Recorded points, in bounded memory. The classes differ in which points they discard when full.
import { Bounds } from "./bounds.ts";

/** Points in the order of time. When full, it drops the older half. */
export class SampleBuffer {
  /** t, x, y, t, x, y… */
  data = new Float64Array(48);
  count = 0;
  bounds = new Bounds();

  constructor(readonly capacity: number) {}

  add(t: number, x: number, y: number): void {
    if (this.count >= this.capacity) this.makeRoom();
    if (3 * this.count === this.data.length) {
      const larger = new Float64Array(3 * Math.min(this.capacity, 2 * this.count));
      larger.set(this.data);
      this.data = larger;
    }
    this.put(this.count++, t, x, y);
  }

  /** How many points are no later than `time`. */
  countUpTo(time: number): number {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.data[3 * middle] <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Forgets what came after `time`. */
  truncate(time: number): void {
    const kept = this.countUpTo(time);
    if (kept === this.count) return;
    this.count = kept;
    this.bounds = new Bounds();
    for (let k = 0; k < kept; k++) this.bounds.add(this.data[3 * k + 1], this.data[3 * k + 2]);
  }

  protected put(index: number, t: number, x: number, y: number): void {
    this.data[3 * index] = t;
    this.data[3 * index + 1] = x;
    this.data[3 * index + 2] = y;
    this.bounds.add(x, y);
  }

  protected makeRoom(): void {
    const dropped = this.count >> 1;
    this.data.copyWithin(0, 3 * dropped, 3 * this.count);
    this.count -= dropped;
  }
}

/** A value against time. When full, each slice of time keeps its lowest and highest point, so no peak is lost. */
export class PeakBuffer extends SampleBuffer {
  protected override makeRoom(): void {
    const { data, count } = this;
    const slice = (data[3 * count - 3] - data[0]) / Math.floor(this.capacity / 6);
    let kept = 1;
    for (let first = 1, end = 1; first < count - 1; first = end) {
      let [low, high, gap] = [first, first, first];
      for (; end < count - 1 && data[3 * end] <= data[3 * first] + slice; end++) {
        const value = data[3 * end + 2];
        if (Number.isNaN(value)) gap = end;
        if (value < data[3 * low + 2] || Number.isNaN(data[3 * low + 2])) low = end;
        if (value > data[3 * high + 2] || Number.isNaN(data[3 * high + 2])) high = end;
      }
      const chosen = new Set([low, high, gap].sort((a, b) => a - b));
      for (const index of chosen) data.copyWithin(3 * kept++, 3 * index, 3 * index + 3);
    }
    data.copyWithin(3 * kept++, 3 * count - 3, 3 * count);
    this.count = kept;
  }
}

const STRAIGHT = 1 / 4000;

/**
 * A curve in the plane. While points keep along one line, to a small share of the curve's extent, each replaces the
 * one before (Reumann and Witkam's rule), so corners stay sharp and straight stretches cost nothing.
 */
export class PathBuffer extends SampleBuffer {
  #dx = 0;
  #dy = 0;

  override add(t: number, x: number, y: number): void {
    const { data, count } = this;
    const [last, anchor] = [3 * count - 3, 3 * count - 6];
    if (count >= 2) {
      const [width, height] = [this.bounds.width || 1, this.bounds.height || 1];
      const [ux, uy] = [this.#dx / width, this.#dy / height];
      const aside = (ux * (y - data[anchor + 2])) / height - (uy * (x - data[anchor + 1])) / width;
      const onward = (ux * (x - data[last + 1])) / width + (uy * (y - data[last + 2])) / height;
      const length = Math.sqrt(ux * ux + uy * uy);
      const resting = x === data[last + 1] && y === data[last + 2];
      if (length === 0 ? resting : Math.abs(aside) <= STRAIGHT * length && onward > 0) {
        return this.put(count - 1, t, x, y);
      }
    }
    this.#dx = x - data[last + 1];
    this.#dy = y - data[last + 2];
    super.add(t, x, y);
  }

  override truncate(time: number): void {
    if (this.countUpTo(time) < this.count) this.#dx = this.#dy = NaN;
    super.truncate(time);
  }
}

/** Whole rows, each a time and its values. When full, it drops the oldest. */
export class RowBuffer {
  rows: Float64Array[] = [];

  constructor(readonly values: number) {}

  add(row: Float64Array): void {
    const capacity = Math.max(2, Math.min(50_000, this.values / row.length));
    if (this.rows.length >= capacity) this.rows.splice(0, Math.ceil(capacity / 8));
    this.rows.push(row.slice());
  }

  truncate(time: number): void {
    this.rows = this.rows.filter((row) => row[0] <= time);
  }
}
