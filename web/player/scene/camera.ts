import type { Bounds } from "../runs/bounds.ts";

/** Maps the world, in metres with y up, to pixels. (x, y) is at the middle, and `scale` is pixels a metre. */
export class Camera {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly scale: number,
    readonly width: number,
    readonly height: number,
  ) {}

  static fitting(box: Bounds, width: number, height: number): Camera {
    const scale = Math.min(width / box.width, height / box.height);
    return new Camera((box.left + box.right) / 2, (box.bottom + box.top) / 2, scale, width, height);
  }

  /** Shows at least as much, in a picture of another size. */
  scaledTo(width: number, height: number): Camera {
    return new Camera(this.x, this.y, this.scale * Math.min(width / this.width, height / this.height), width, height);
  }

  moved(dx: number, dy: number): Camera {
    return new Camera(this.x + dx, this.y + dy, this.scale, this.width, this.height);
  }

  px(x: number): number {
    return this.width / 2 + (x - this.x) * this.scale;
  }

  py(y: number): number {
    return this.height / 2 - (y - this.y) * this.scale;
  }

  world(px: number, py: number): [number, number] {
    return [this.x + (px - this.width / 2) / this.scale, this.y - (py - this.height / 2) / this.scale];
  }

  /** Whether anything within `reach` pixels of a pixel is in the picture. */
  sees(px: number, py: number, reach: number): boolean {
    return px > -reach && px < this.width + reach && py > -reach && py < this.height + reach;
  }
}
