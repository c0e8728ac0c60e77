import { LAYER_WIDTHS } from "../../engine/scene.ts";
import type { ViewState } from "../../engine/view-state.ts";
import { clamp } from "../paint/numbers.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { Camera } from "./camera.ts";

const EASE = 0.16;

/** Chooses the camera: the scenario's framing until the user pans or zooms, moving with any followed point. */
export class CameraControl {
  /** The viewer's choice of a body to follow, in place of the scenario's. */
  body: number | undefined;
  isManual = false;
  /** Whether the camera is still easing toward its target. */
  isMoving = false;
  /** The last camera, relative to the followed point. */
  #relative: Camera | undefined;
  /** Whether #relative was made for a picture of another size. */
  #needsScaling = false;

  camera(ensemble: Ensemble, width: number, height: number, ease: boolean): Camera {
    const last = this.#relative;
    let next = Camera.fitting(ensemble.framing.box, width, height);
    this.isMoving = false;
    if (last && this.isManual) {
      next = this.#needsScaling ? last.scaledTo(width, height) : new Camera(last.x, last.y, last.scale, width, height);
    } else if (last && ease && last.width === width && last.height === height) {
      const zoom = Math.log(next.scale / last.scale);
      this.isMoving = Math.hypot(next.x - last.x, next.y - last.y) * next.scale + Math.abs(zoom) * width > 0.5;
      const toward = (from: number, to: number) => from + EASE * (to - from);
      const scale = last.scale * Math.exp(EASE * zoom);
      if (this.isMoving) next = new Camera(toward(last.x, next.x), toward(last.y, next.y), scale, width, height);
    }
    this.#relative = next;
    this.#needsScaling = false;
    return next.moved(...this.#origin(ensemble));
  }

  /** The same view in a picture of another size. */
  forPicture(ensemble: Ensemble, width: number, height: number): Camera {
    const manual = this.isManual ? this.#relative?.scaledTo(width, height) : undefined;
    return (manual ?? Camera.fitting(ensemble.framing.box, width, height)).moved(...this.#origin(ensemble));
  }

  /** What the user has chosen, to share it. */
  save(ensemble: Ensemble): Pick<ViewState, "camera" | "follow"> {
    const last = this.isManual ? this.#relative : undefined;
    const follow = this.body === undefined ? undefined : ensemble.runs[0].bodyName(this.body);
    if (!last) return { follow };
    // To a hundredth of a pixel, which keeps a link short.
    const decimals = clamp(Math.ceil(Math.log10(last.scale)) + 2, 0, 100);
    const [x, y, width, height] = [last.x, last.y, last.width / last.scale, last.height / last.scale].map((metres) =>
      Number(metres.toFixed(decimals)),
    );
    return { camera: [x, y, width, height], follow };
  }

  restore(ensemble: Ensemble, { camera, follow }: ViewState): void {
    this.fit(true);
    this.body = follow === undefined ? undefined : ensemble.runs[0].bodyNamed(follow);
    if (!camera && this.body === undefined) return;
    const { box } = ensemble.framing;
    const [x, y, width, height] = camera ?? [0, 0, box.width, box.height];
    this.#relative = new Camera(x, y, 1, width, height);
    this.isManual = this.#needsScaling = true;
  }

  /** Keeps all that is in sight now in sight at the next size. */
  scaleToNextSize(): void {
    this.#needsScaling = true;
  }

  /** Back to the scenario's framing; at once, for another scenario. */
  fit(atOnce = false): void {
    if (atOnce || this.body !== undefined) this.#relative = undefined;
    this.isManual = false;
    this.body = undefined;
  }

  /** Keeps a body in the middle, at the present scale; without one, stays where it is. */
  follow(ensemble: Ensemble, body: number | undefined): void {
    const [x, y] = this.#origin(ensemble);
    this.body = body;
    const [nextX, nextY] = this.#origin(ensemble);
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

  #origin(ensemble: Ensemble): readonly [number, number] {
    const { body } = this;
    const [run] = ensemble.runs;
    if (body === undefined || body >= run.model.count) return ensemble.framing.origin();
    const centres = run.layer("centres");
    return [centres[LAYER_WIDTHS.centres * body], centres[LAYER_WIDTHS.centres * body + 1]];
  }
}
