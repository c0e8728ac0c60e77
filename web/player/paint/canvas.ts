import { dashes, FONT, TEXT_SIZE } from "./painter.ts";
import type { MarkBatch, Painter, Rect, Style, TextStyle } from "./painter.ts";
import { Raster } from "./raster.ts";

/** A batch's image is cleared and uploaded in every frame, which bounds its size. */
const MAX_BATCH_PIXELS = 2_000_000;

export class CanvasPainter implements Painter {
  width = 0;
  height = 0;
  readonly #context: CanvasRenderingContext2D;
  #ratio = 1;
  #opacity = 1;
  #isBatching = false;
  #font = "";
  #layer: { raster: Raster; context: CanvasRenderingContext2D } | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#context = contextOf(canvas);
  }

  /** Starts a blank picture, with `ratio` device pixels to a CSS pixel. */
  begin(width: number, height: number, ratio: number): this {
    const { canvas } = this;
    const [columns, rows] = [width, height].map((size) => Math.max(1, Math.round(size * ratio)));
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    this.width = width;
    this.height = height;
    this.#ratio = ratio;
    const context = this.#context;
    context.setTransform(columns / width, 0, 0, rows / height, 0, 0);
    context.clearRect(0, 0, width, height);
    context.lineJoin = context.lineCap = "round";
    context.textBaseline = "middle";
    context.beginPath();
    this.#font = "";
    return this;
  }

  move(x: number, y: number): void {
    this.#context.moveTo(x, y);
  }

  line(x: number, y: number): void {
    this.#context.lineTo(x, y);
  }

  close(): void {
    this.#context.closePath();
  }

  circle(x: number, y: number, radius: number): void {
    if (!(radius > 0)) return;
    this.#context.moveTo(x + radius, y);
    this.#context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  paint({ stroke, fill, thickness = 1, dashed, opacity = 1 }: Style): void {
    const context = this.#context;
    context.globalAlpha = this.#opacity * opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = thickness;
      if (dashed) context.setLineDash(dashes(thickness));
      context.stroke();
      if (dashed) context.setLineDash([]);
    }
    context.beginPath();
  }

  text(text: string, x: number, y: number, { color, size, align = "left", bold, halo, vertical }: TextStyle): void {
    const context = this.#context;
    context.globalAlpha = this.#opacity;
    this.#useFont(fontOf(size, bold));
    context.textAlign = align;
    if (vertical) {
      context.save();
      context.rotate(-Math.PI / 2);
      [x, y] = [-y, x];
    }
    if (halo) {
      context.strokeStyle = halo;
      context.lineWidth = 3;
      context.strokeText(text, x, y);
    }
    context.fillStyle = color;
    context.fillText(text, x, y);
    if (vertical) context.restore();
  }

  measure(text: string, size?: number): number {
    this.#useFont(fontOf(size));
    return this.#context.measureText(text).width;
  }

  group({ clip, opacity = 1 }: { clip?: Rect; opacity?: number }, draw: () => void): void {
    const context = this.#context;
    const outer = this.#opacity;
    context.save();
    if (clip) {
      context.rect(clip.x, clip.y, clip.width, clip.height);
      context.clip();
      context.beginPath();
    }
    this.#opacity *= opacity;
    try {
      draw();
    } finally {
      this.#opacity = outer;
      this.#font = "";
      context.restore();
    }
  }

  batch(draw: (batch: MarkBatch) => void): void {
    if (this.#isBatching && this.#layer) return draw(this.#layer.raster);
    const ratio = Math.min(this.#ratio, Math.sqrt(MAX_BATCH_PIXELS / (this.width * this.height)));
    const [width, height] = [this.width, this.height].map((size) => Math.max(1, Math.round(size * ratio)));
    if (this.#layer?.raster.width !== width || this.#layer.raster.height !== height) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      this.#layer = { raster: new Raster(width, height), context: contextOf(canvas) };
    }
    const { raster, context } = this.#layer;
    raster.ratio = ratio;
    raster.clear();
    this.#isBatching = true;
    try {
      draw(raster);
    } finally {
      this.#isBatching = false;
    }
    context.putImageData(raster.image, 0, 0);
    this.#context.globalAlpha = this.#opacity;
    this.#context.drawImage(context.canvas, 0, 0, this.width, this.height);
  }

  /** Setting a font costs more than drawing a label. */
  #useFont(font: string): void {
    if (font !== this.#font) this.#context.font = this.#font = font;
  }
}

function fontOf(size = TEXT_SIZE, bold = false): string {
  return `${bold ? 600 : 400} ${size}px ${FONT}`;
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser gives no canvas to draw on");
  return context;
}
