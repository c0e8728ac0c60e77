import { Pen, rectangle, type Painter } from "../paint/painter.ts";
import { mix, type Theme } from "../paint/theme.ts";
import { PeakBuffer } from "../runs/sample-buffer.ts";
import type { Axes } from "./axis.ts";
import type { Curve } from "./chart.ts";

/** The part of the curve that is later than `time` is drawn faint. */
export function drawCurve(painter: Painter, curve: Curve, { x, y }: Axes, time: number, theme: Theme): void {
  const { buffer, color, kind, now, dashed, thickness = 1.5 } = curve;
  const { data, count } = buffer;
  const px = (k: number) => x.pixel(data[3 * k + 1]);
  const py = (k: number) => y.pixel(data[3 * k + 2]);
  if (kind === "bars") {
    for (let k = 0; k < count; k += 2) {
      const height = y.start - py(k);
      if (height > 0) rectangle(painter, { x: px(k) + 0.5, y: py(k), width: px(k + 1) - px(k) - 1, height });
    }
    return painter.paint({ fill: color, opacity: 0.6 });
  }
  const past = buffer.countUpTo(time);
  const stretch = (from: number, to: number, opacity: number) => {
    if (kind === "dots" && count > 1500) {
      const faded = mix(theme.paper, color, opacity);
      if (to > from) {
        painter.batch((batch) => {
          for (let k = from; k < to; k++) batch.disc(px(k), py(k), 1, faded);
        });
      }
    } else if (kind === "dots") {
      for (let k = from; k < to; k++) painter.circle(px(k), py(k), count > 200 ? 1.4 : 2.2);
      painter.paint({ fill: color, opacity });
    } else {
      const pen = new ColumnPen(painter, buffer instanceof PeakBuffer && count > (x.end - x.start) * 3);
      if (now && from > 0) pen.to(x.pixel(now[0]), y.pixel(now[1]));
      for (let k = from; k < to; k++) pen.to(px(k), py(k));
      if (now && to === past) pen.to(x.pixel(now[0]), y.pixel(now[1]));
      pen.flush();
      // A line of noise reads better thin, and a thin line is much cheaper to paint.
      painter.paint({ stroke: color, thickness: pen.zigzags > 40 ? 1 : thickness, dashed, opacity });
    }
  };
  if (past < count) stretch(past, count, 0.22);
  stretch(0, past, 1);
  if (now) {
    painter.circle(x.pixel(now[0]), y.pixel(now[1]), 2.6);
    painter.paint({ fill: color });
  }
}

/** Min/max decimation: of consecutive points in one pixel column, it draws the first, the extremes and the last. */
class ColumnPen {
  /** The columns in which the line turned back. */
  zigzags = 0;
  readonly #pen: Pen;
  readonly #thins: boolean;
  #column = NaN;
  #x = 0;
  #first = 0;
  #low = 0;
  #high = 0;
  #last = 0;
  #count = 0;

  /** `thins` is for a line against time; a curve in the plane would be left with steps. */
  constructor(painter: Painter, thins: boolean) {
    this.#thins = thins;
    this.#pen = new Pen(painter);
  }

  to(x: number, y: number): void {
    const column = Number.isFinite(y) && this.#thins ? Math.round(x) : NaN;
    if (column === this.#column) {
      this.#low = Math.min(this.#low, y);
      this.#high = Math.max(this.#high, y);
      this.#count++;
    } else {
      this.flush();
      this.#pen.to(x, y);
      this.#column = column;
      this.#first = this.#low = this.#high = y;
    }
    this.#x = x;
    this.#last = y;
  }

  flush(): void {
    const [least, most] = [Math.min(this.#first, this.#last), Math.max(this.#first, this.#last)];
    if (this.#count > 1 && least - this.#low + this.#high - most > 0.3) {
      this.zigzags++;
      this.#pen.to(this.#x, this.#low);
      this.#pen.to(this.#x, this.#high);
    }
    if (this.#count > 0) this.#pen.to(this.#x, this.#last);
    this.#count = 0;
  }
}
