import type { MarkBatch, Painter, Rect, Style, TextStyle } from "./painter.ts";

/** A horizontal strip of another painter, for pictures that are stacked. */
export class Band implements Painter {
  readonly width: number;

  constructor(
    readonly whole: Painter,
    readonly top: number,
    readonly height: number,
  ) {
    this.width = whole.width;
  }

  move(x: number, y: number): void {
    this.whole.move(x, y + this.top);
  }

  line(x: number, y: number): void {
    this.whole.line(x, y + this.top);
  }

  close(): void {
    this.whole.close();
  }

  circle(x: number, y: number, radius: number): void {
    this.whole.circle(x, y + this.top, radius);
  }

  paint(style: Style): void {
    this.whole.paint(style);
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    this.whole.text(text, x, y + this.top, style);
  }

  measure(text: string, size?: number): number {
    return this.whole.measure(text, size);
  }

  group({ clip, opacity }: { clip?: Rect; opacity?: number }, draw: () => void): void {
    this.whole.group({ clip: clip && { ...clip, y: clip.y + this.top }, opacity }, draw);
  }

  batch(draw: (batch: MarkBatch) => void): void {
    const { top } = this;
    this.whole.batch((batch) =>
      draw({
        disc: (x, y, radius, color) => batch.disc(x, y + top, radius, color),
        segment: (x1, y1, x2, y2, color) => batch.segment(x1, y1 + top, x2, y2 + top, color),
      }),
    );
  }
}
