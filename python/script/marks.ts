import { batchInPaths, dashes, TEXT_SIZE } from "../../web/player/paint/painter.ts";
import type { MarkBatch, Painter, Rect, Style, TextStyle } from "../../web/player/paint/painter.ts";

const CIRCLE_SIDES = 48;

/** Lists what is painted, as polygons and texts, for python/pendula/_raster.py. */
export class MarkPainter implements Painter {
  #marks: object[] = [];
  /** Each is x, y, x, y… */
  #lines: number[][] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  json(): string {
    return JSON.stringify(this.#marks);
  }

  move(x: number, y: number): void {
    if (Number.isFinite(x + y)) this.#lines.push([x, y]);
  }

  line(x: number, y: number): void {
    if (this.#lines.length === 0) this.move(x, y);
    else if (Number.isFinite(x + y)) this.#lines.at(-1)?.push(x, y);
  }

  close(): void {
    const line = this.#lines.at(-1);
    line?.push(line[0], line[1]);
  }

  circle(x: number, y: number, radius: number): void {
    if (!(radius > 0 && Number.isFinite(x + y + radius))) return;
    const sides = Math.min(8 * CIRCLE_SIDES, Math.ceil(CIRCLE_SIDES * Math.sqrt(radius / 30)) + 4);
    this.move(x + radius, y);
    for (let k = 1; k < sides; k++) {
      const angle = (2 * Math.PI * k) / sides;
      this.line(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
    this.close();
  }

  paint({ stroke, fill, thickness = 1, dashed, opacity = 1 }: Style): void {
    const dash = dashed ? dashes(thickness) : undefined;
    if (this.#lines.length > 0) this.#marks.push({ lines: this.#lines, stroke, fill, thickness, dash, opacity });
    this.#lines = [];
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    if (text && Number.isFinite(x + y)) this.#marks.push({ text, x, y, ...style, size: style.size ?? TEXT_SIZE });
  }

  /** The font is unknown here, so this is a little generous. */
  measure(text: string, size = TEXT_SIZE): number {
    return 0.58 * size * text.length;
  }

  group({ clip, opacity = 1 }: { clip?: Rect; opacity?: number }, draw: () => void): void {
    if (!clip && opacity === 1) return draw();
    const outer = this.#marks;
    outer.push({ group: (this.#marks = []), clip, opacity });
    draw();
    this.#marks = outer;
  }

  batch(draw: (batch: MarkBatch) => void): void {
    batchInPaths(this, draw);
  }
}
