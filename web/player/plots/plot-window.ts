import { Axis, type Axes } from "./axis.ts";

/** The part of a plot that the user has panned or zoomed to. Until then the plot fits its data. */
export class PlotWindow {
  /** As last drawn. */
  axes: Axes | undefined;
  isManual = false;

  /** By pixels, as the picture moves. */
  pan(dx: number, dy: number): void {
    this.#change((axis, k) => [axis.start - [dx, dy][k], axis.end - [dx, dy][k]]);
  }

  /** Keeps what is at the pixel in place. */
  zoom(factor: number, pixel?: readonly [number, number]): void {
    this.#change(({ start, end }, k) => {
      const centre = pixel?.[k] ?? (start + end) / 2;
      return [centre + (start - centre) / factor, centre + (end - centre) / factor];
    });
  }

  fit(): void {
    this.isManual = false;
  }

  /** `ends` gives the pixels whose values become an axis's ends; `k` is 0 for x and 1 for y. */
  #change(ends: (axis: Axis, k: number) => [number, number]): void {
    if (!this.axes) return;
    const [x, y] = [this.axes.x, this.axes.y].map((axis, k) => {
      const [low, high] = ends(axis, k).map((pixel) => axis.coordinate(pixel));
      const isResolvable = high - low > 1e-12 * Math.max(Math.abs(low), Math.abs(high)) && high - low < 1e100;
      return isResolvable ? Object.assign(new Axis(low, high, axis.isLog), { start: axis.start, end: axis.end }) : axis;
    });
    this.axes = { x, y };
    this.isManual = true;
  }
}
