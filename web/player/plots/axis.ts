import { formatNumber, formatPowerOfTen, roundStep, ticks, type Tick } from "../paint/numbers.ts";

/** Lays values from `low` to `high` out on the pixels from `start` to `end`. A logarithmic axis takes logarithms. */
export class Axis {
  start = 0;
  end = 1;

  constructor(
    public low: number,
    public high: number,
    readonly isLog: boolean,
  ) {}

  /** Around some data, with room to spare. The ends are round, so that they hold still while the data grows. */
  static around(low: number, high: number, isLog: boolean): Axis {
    if (!(low <= high)) return new Axis(0, 1, isLog);
    const size = Math.max(Math.abs(low), Math.abs(high));
    const flat = high - low <= 1e-9 * size;
    const spare = flat ? 0.1 * size || 1 : 0.03 * (high - low);
    const step = roundStep((high - low + 2 * spare) / 25);
    const from = low === 0 && !flat && !isLog ? 0 : step * Math.floor((low - spare) / step);
    return new Axis(from, step * Math.ceil((high + spare) / step), isLog);
  }

  get pixelsPerUnit(): number {
    return Math.abs(this.end - this.start) / (this.high - this.low);
  }

  pixel(value: number): number {
    return this.start + ((value - this.low) * (this.end - this.start)) / (this.high - this.low);
  }

  /** The inverse of `pixel`. */
  coordinate(pixel: number): number {
    return this.low + ((pixel - this.start) * (this.high - this.low)) / (this.end - this.start);
  }

  value(pixel: number): number {
    return this.valueAt(this.coordinate(pixel));
  }

  valueAt(coordinate: number): number {
    return this.isLog ? 10 ** coordinate : coordinate;
  }

  /** Widens it about its middle, to a smaller scale. */
  rescale(pixelsPerUnit: number): void {
    const [middle, half] = [(this.low + this.high) / 2, Math.abs(this.end - this.start) / pixelsPerUnit / 2];
    [this.low, this.high] = [middle - half, middle + half];
  }

  /** At least `apart` pixels from each other, or half of that where there would be too few to give a scale. */
  ticks(apart: number): Tick[] {
    const { low, high } = this;
    const step = roundStep(apart / this.pixelsPerUnit);
    if (!this.isLog) {
      const usual = ticks(low, high, step);
      const finer = roundStep(Math.max(step / 2.5, apart / 2 / this.pixelsPerUnit));
      return usual.length > 1 ? usual : ticks(low, high, finer);
    }
    if (high - low >= 2) {
      return ticks(low, high, Math.max(1, step)).map(({ value }) => ({ value, label: formatPowerOfTen(value) }));
    }
    const [least, most] = [10 ** low, 10 ** high];
    const values =
      high - low < 0.7
        ? ticks(least, most, roundStep((most - least) / 4)).map(({ value }) => value)
        : [0, 1, 2].flatMap((decade) => [1, 2, 5].map((factor) => factor * 10 ** (Math.floor(low) + decade)));
    const within = values.filter((value) => value >= least && value <= most);
    return within.map((value) => ({ value: Math.log10(value), label: formatNumber(value, 12) }));
  }
}

export interface Axes {
  x: Axis;
  y: Axis;
}
