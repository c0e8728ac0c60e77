/** The bounds of some points; empty until one is added. */
export class Bounds {
  constructor(
    public left = Infinity,
    public right = -Infinity,
    public bottom = Infinity,
    public top = -Infinity,
  ) {}

  get empty(): boolean {
    return this.left > this.right;
  }

  get width(): number {
    return this.empty ? 0 : this.right - this.left;
  }

  get height(): number {
    return this.empty ? 0 : this.top - this.bottom;
  }

  get size(): number {
    return Math.max(this.width, this.height);
  }

  /** Passes over a point that is not finite. */
  add(x: number, y: number, radius = 0): void {
    if (!Number.isFinite(x + y + radius)) return;
    if (x - radius < this.left) this.left = x - radius;
    if (x + radius > this.right) this.right = x + radius;
    if (y - radius < this.bottom) this.bottom = y - radius;
    if (y + radius > this.top) this.top = y + radius;
  }

  /** With another box, which is measured from (x, y). */
  joined(other: Bounds, x = 0, y = 0): Bounds {
    const both = new Bounds(this.left, this.right, this.bottom, this.top);
    both.add(other.left - x, other.bottom - y);
    both.add(other.right - x, other.top - y);
    return both;
  }
}
