import { clamp } from "../paint/numbers.ts";
import type { Show } from "../show/show.ts";
import { Camera } from "./camera.ts";

const EASE = 0.16;

/** Where the viewer looks: at what the scenario frames until they pan or zoom, and along with whatever is followed. */
export class Viewpoint {
  /** The viewer's choice of a body to follow, in place of the scenario's. */
  body: number | undefined;
  isManual = false;
  /** Whether the last camera was still on its way. */
  isMoving = false;
  /** Measured from what is followed. */
  #relative: Camera | undefined;

  camera(show: Show, width: number, height: number, ease: boolean): Camera {
    const last = this.#relative;
    let next = Camera.fitting(show.framing.box, width, height);
    this.isMoving = false;
    if (last && this.isManual) {
      next = new Camera(last.x, last.y, last.scale, width, height);
    } else if (last && ease && last.width === width && last.height === height) {
      const zoom = Math.log(next.scale / last.scale);
      this.isMoving = Math.hypot(next.x - last.x, next.y - last.y) * next.scale + Math.abs(zoom) * width > 0.5;
      const toward = (from: number, to: number) => from + EASE * (to - from);
      const scale = last.scale * Math.exp(EASE * zoom);
      if (this.isMoving) next = new Camera(toward(last.x, next.x), toward(last.y, next.y), scale, width, height);
    }
    this.#relative = next;
    return next.moved(...this.#origin(show));
  }

  /** The same view in a picture of another size. */
  forPicture(show: Show, width: number, height: number): Camera {
    const last = this.isManual ? this.#relative : undefined;
    const scale = last && last.scale * Math.min(width / last.width, height / last.height);
    const camera =
      last && scale
        ? new Camera(last.x, last.y, scale, width, height)
        : Camera.fitting(show.framing.box, width, height);
    return camera.moved(...this.#origin(show));
  }

  /** Back to the scenario's framing; at once, for another scenario. */
  fit(atOnce = false): void {
    if (atOnce || this.body !== undefined) this.#relative = undefined;
    this.isManual = false;
    this.body = undefined;
  }

  /** Keeps a body in the middle, at the present scale; without one, stays where it is. */
  follow(show: Show, body: number | undefined): void {
    const [x, y] = this.#origin(show);
    this.body = body;
    const [nextX, nextY] = this.#origin(show);
    this.#change((last) => (body === undefined ? last.moved(x - nextX, y - nextY) : last.moved(-last.x, -last.y)));
  }

  /** By pixels, as the picture moves. */
  pan(dx: number, dy: number): void {
    this.#change((last) => last.moved(-dx / last.scale, dy / last.scale));
  }

  /** Keeps what is at the pixel in place. */
  zoom(factor: number, pixel?: readonly [number, number]): void {
    this.#change((last) => {
      const [x, y] = pixel ? last.world(...pixel) : [last.x, last.y];
      const scale = clamp(last.scale * factor, 1e-24, 1e24);
      const shrink = last.scale / scale;
      return new Camera(x + (last.x - x) * shrink, y + (last.y - y) * shrink, scale, last.width, last.height);
    });
  }

  #change(change: (last: Camera) => Camera): void {
    this.#relative &&= change(this.#relative);
    this.isManual = this.#relative !== undefined;
  }

  #origin(show: Show): readonly [number, number] {
    const { body } = this;
    const [run] = show.runs;
    if (body === undefined || body >= run.cast.count) return show.framing.origin();
    const centres = run.layer("centres");
    return [centres[5 * body], centres[5 * body + 1]];
  }
}
