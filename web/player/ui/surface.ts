import { CanvasPainter } from "../paint/canvas.ts";
import { element } from "./dom.ts";

/** A canvas that follows the size that the style sheet gives it, at the screen's own density. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  width = 0;
  height = 0;
  readonly #painter: CanvasPainter;
  readonly #observer: ResizeObserver;

  constructor(attributes: Record<string, string | number>, resized: () => void) {
    this.canvas = element("canvas", attributes);
    this.#painter = new CanvasPainter(this.canvas);
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      resized();
    });
    this.#observer.observe(this.canvas);
  }

  /** Takes the size now, for drawing before the observer has reported it, as for print. */
  measure(): void {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** A blank picture, or undefined while the canvas has no size. */
  begin(): CanvasPainter | undefined {
    if (this.width === 0) this.measure();
    const { width, height } = this;
    return width > 0 && height > 0 ? this.#painter.begin(width, height, Math.min(3, devicePixelRatio)) : undefined;
  }

  /** Where an event is on the canvas, also if the page is scaled, as slides are. */
  pixelOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) * this.width) / width, ((clientY - top) * this.height) / height];
  }

  dispose(): void {
    this.#observer.disconnect();
    this.canvas.width = this.canvas.height = 0;
  }
}
