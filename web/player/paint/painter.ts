export interface Style {
  stroke?: string;
  fill?: string;
  thickness?: number;
  dashed?: boolean;
  opacity?: number;
}

export interface TextStyle {
  color: string;
  size?: number;
  align?: "left" | "center" | "right";
  bold?: boolean;
  /** A colour to edge the letters with, so that they can be read over a drawing. */
  halo?: string;
  /** Reads from the bottom up. */
  vertical?: boolean;
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Draws many thousands of small marks as one image, where canvas paths would be too slow. */
export interface MarkBatch {
  disc(x: number, y: number, radius: number, color: string): void;
  segment(x1: number, y1: number, x2: number, y2: number, color: string): void;
}

/** What scenes and plots are drawn with. Units are CSS pixels, y points down, and colours are `#rrggbb`. */
export interface Painter {
  readonly width: number;
  readonly height: number;
  move(x: number, y: number): void;
  line(x: number, y: number): void;
  close(): void;
  circle(x: number, y: number, radius: number): void;
  /** Paints the path made since the last call. */
  paint(style: Style): void;
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, style: TextStyle): void;
  measure(text: string, size?: number): number;
  group(options: { clip?: Rect; opacity?: number }, draw: () => void): void;
  batch(draw: (batch: MarkBatch) => void): void;
}

export const FONT = '"Inter Variable", system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
export const TEXT_SIZE = 11;

export function dashes(thickness: number): number[] {
  return [3 + 2 * thickness, 3 + 2 * thickness];
}

export function segment(painter: Painter, x1: number, y1: number, x2: number, y2: number): void {
  painter.move(x1, y1);
  painter.line(x2, y2);
}

/** `Painter.batch` for a painter of paths: marks that follow each other in one style share a path. */
export function batchInPaths(painter: Painter, draw: (batch: MarkBatch) => void): void {
  let style: Style = {};
  const use = (next: Style) => {
    if (next.fill !== style.fill || next.stroke !== style.stroke) painter.paint(style);
    style = next;
  };
  draw({
    disc: (x, y, radius, fill) => {
      use({ fill });
      painter.circle(x, y, radius);
    },
    segment: (x1, y1, x2, y2, stroke) => {
      use({ stroke });
      segment(painter, x1, y1, x2, y2);
    },
  });
  painter.paint(style);
}

export function rectangle(painter: Painter, { x, y, width, height }: Rect): void {
  segment(painter, x, y, x + width, y);
  painter.line(x + width, y + height);
  painter.line(x, y + height);
  painter.close();
}

export function background(painter: Painter, color: string): void {
  rectangle(painter, { x: 0, y: 0, width: painter.width, height: painter.height });
  painter.paint({ fill: color });
}

/** Draws one line through many points. It lifts at a point that is not finite, and skips steps too small to see. */
export class Pen {
  #down = false;
  #x = 0;
  #y = 0;

  constructor(readonly painter: Painter) {}

  to(x: number, y: number): void {
    if (!Number.isFinite(x + y)) return this.lift();
    if (!this.#down) this.painter.move(x, y);
    else if (Math.abs(x - this.#x) + Math.abs(y - this.#y) > 0.4) this.painter.line(x, y);
    else return;
    this.#down = true;
    this.#x = x;
    this.#y = y;
  }

  lift(): void {
    this.#down = false;
  }
}
