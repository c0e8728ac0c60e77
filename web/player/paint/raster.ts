import type { MarkBatch } from "./painter.ts";

/** Writes a batch straight into pixels: ten thousand discs take a few milliseconds, where paths take fifty. */
export class Raster implements MarkBatch {
  readonly image: ImageData;
  /** Pixels of the image to a CSS pixel. */
  ratio = 1;
  readonly #pixels: Uint32Array;
  readonly #codes = new Map<string, number>();
  #color = "";
  #code = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.image.data.buffer);
  }

  clear(): void {
    this.#pixels.fill(0);
  }

  disc(x: number, y: number, radius: number, color: string): void {
    const { width, height, ratio } = this;
    const pixels = this.#pixels;
    const code = this.#codeOf(color);
    const cx = x * ratio - 0.5;
    const cy = y * ratio - 0.5;
    // Antialiasing: coverage falls from 1 to 0 across the edge's pixel, linearly in the squared distance.
    const outer = radius * ratio + 0.5;
    const outerSquared = outer * outer;
    const slope = 255 / (2 * outer - 1);
    const left = Math.max(0, Math.ceil(cx - outer));
    const right = Math.min(width - 1, Math.floor(cx + outer));
    const bottom = Math.min(height - 1, Math.floor(cy + outer));
    for (let row = Math.max(0, Math.ceil(cy - outer)); row <= bottom; row++) {
      const room = outerSquared - (row - cy) * (row - cy);
      for (let column = left, at = row * width + left; column <= right; column++, at++) {
        const cover = ((room - (column - cx) * (column - cx)) * slope) | 0;
        if (cover >= 255) pixels[at] = code | 0xff000000;
        else if (cover > pixels[at] >>> 24) pixels[at] = code | (cover << 24);
      }
    }
  }

  segment(x1: number, y1: number, x2: number, y2: number, color: string): void {
    const { width, height, ratio } = this;
    const code = this.#codeOf(color) | 0xff000000;
    const steps = Math.min(4 * width, Math.ceil(ratio * Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1))));
    const dx = (ratio * (x2 - x1)) / steps;
    const dy = (ratio * (y2 - y1)) / steps;
    for (let k = 0, x = x1 * ratio, y = y1 * ratio; k < steps; k++, x += dx, y += dy) {
      if (x >= 0 && x < width && y >= 0 && y < height) this.#pixels[(y | 0) * width + (x | 0)] = code;
    }
  }

  /** Red is the lowest byte of a pixel. */
  #codeOf(color: string): number {
    if (color !== this.#color) {
      let code = this.#codes.get(color);
      if (code === undefined) {
        code = parseInt(color.slice(5, 7) + color.slice(3, 5) + color.slice(1, 3), 16);
        this.#codes.set(color, code);
      }
      this.#color = color;
      this.#code = code;
    }
    return this.#code;
  }
}
