import type { Layers } from "../../engine/presentation/index.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import type { ViewState } from "../../engine/view-state.ts";
import type { Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Camera } from "../scene/camera.ts";
import { bodiesAt, toLocal } from "../scene/picking.ts";
import { drawScene, sceneHeight } from "../scene/scene.ts";
import { DrawContext } from "../scene/draw-context.ts";
import { CameraControl } from "../scene/camera-control.ts";
import { place } from "../runs/drawing.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { element, iconButton, prefersReducedMotion } from "./dom.ts";
import { listenForGestures, type Drag, type GestureTarget, type Pixel } from "./gestures.ts";
import { Notice } from "./notice.ts";
import { Readouts } from "./readouts.ts";
import { Surface } from "./surface.ts";

/** What a host adds to a viewport, such as the tools that build a scene. */
export interface ViewportTool {
  /** Without a drag, the press pulls a body or pans. */
  press(pixel: Pixel, event: PointerEvent): Drag | undefined;
  /** Returns a cursor, or undefined for the default. */
  hover(pixel: Pixel | undefined, event: PointerEvent): string | undefined;
  /** True if it used the key. */
  key?(event: KeyboardEvent): boolean;
  drawUnder: (context: DrawContext) => void;
  drawOver: (context: DrawContext) => void;
}

const REFRAME_MILLISECONDS = 150;
const DRAW_MILLISECONDS = 250;

/** The scene on a canvas that can be panned, zoomed and pulled at. */
export class Viewport implements GestureTarget {
  readonly element: HTMLElement;
  readonly surface: Surface;
  readonly cameraControl = new CameraControl();
  /** The user's choices, which override the scenario's `view.show`. */
  layers: Layers = {};
  tool: ViewportTool | undefined;
  /** The camera of the last frame. */
  camera: Camera | undefined;
  readonly #notice: Notice;
  readonly #readouts = new Readouts();
  readonly #fit: HTMLButtonElement;
  #framedAt = 0;

  /** When embedded in another page, it leaves the wheel, touch and keys to that page. */
  constructor(
    readonly playback: Playback,
    public theme: Theme,
    readonly isEmbedded = false,
  ) {
    this.surface = new Surface({ tabindex: 0, role: "img", "aria-label": "Scene" }, () => this.redraw());
    this.#notice = new Notice(playback);
    this.#fit = iconButton("fit", "Fit the view", () => {
      this.cameraControl.fit();
      this.redraw();
    });
    this.#fit.hidden = true;
    const className = isEmbedded ? "pd-viewport pd-embedded" : "pd-viewport";
    this.element = element(
      "div",
      { class: className },
      element("div", { class: "pd-scene" }, this.surface.canvas),
      this.#readouts.element,
      this.#notice.element,
      this.#fit,
    );
    listenForGestures(this);
    playback.on("frame", (ensemble) => this.draw(ensemble));
    playback.on("load", (ensemble) => this.surface.canvas.setAttribute("aria-label", describe(ensemble)));
  }

  /** The user's layers, speed and camera. */
  get viewState(): ViewState {
    const { ensemble, rate } = this.playback;
    return { layers: this.layers, rate, ...(ensemble && this.cameraControl.save(ensemble)) };
  }

  set viewState(view: ViewState) {
    const { playback } = this;
    this.layers = view.layers ?? {};
    if (playback.ensemble) this.cameraControl.restore(playback.ensemble, view);
    playback.configure({ rate: view.rate ?? 1 });
  }

  redraw(): void {
    this.playback.invalidate();
  }

  draw(played: Ensemble): void {
    const { preview } = this.playback.previewer;
    const ensemble = preview?.ensemble ?? played;
    this.#readouts.show(played);
    const painter = this.surface.begin();
    if (!painter) return;
    const { cameraControl, playback } = this;
    const now = performance.now();
    if (
      !cameraControl.isManual &&
      !playback.mouseSpring &&
      (!playback.playing || now - this.#framedAt > REFRAME_MILLISECONDS)
    ) {
      ensemble.framing.includePresent();
      this.#framedAt = now + 10 * (performance.now() - now);
    }
    const options = {
      layers: { ...preview?.layers, ...this.layers },
      rate: playback.rate,
      underlay: this.#tool?.drawUnder,
    };
    this.camera = cameraControl.camera(
      ensemble,
      painter.width,
      sceneHeight(painter, ensemble, options),
      !prefersReducedMotion(),
    );
    const context = new DrawContext(painter, this.camera, this.theme, ensemble, performance.now() + DRAW_MILLISECONDS);
    drawScene(context, options);
    this.#drawPull(context);
    this.#tool?.drawOver(context);
    this.#fit.hidden = !cameraControl.isManual || !this.isEmbedded;
    if (cameraControl.isMoving) this.redraw();
  }

  press(pixel: Pixel, event: PointerEvent): Drag | undefined {
    if (this.isEmbedded && event.pointerType === "touch") return undefined; // a finger scrolls the page
    return this.#tool?.press(pixel, event) ?? this.#pull(pixel);
  }

  hover(pixel: Pixel | undefined, event: PointerEvent): void {
    const canPull = () => pixel && this.playback.playing && this.#movableAt(pixel) !== undefined;
    this.surface.canvas.style.cursor = this.#tool?.hover(pixel, event) ?? (canPull() ? "grab" : "");
  }

  key(event: KeyboardEvent): boolean {
    return this.#tool?.key?.(event) ?? false;
  }

  dispose(): void {
    this.surface.dispose();
    this.#notice.dispose();
  }

  /** A preview is not the run, so nothing in it can be edited. */
  get #tool(): ViewportTool | undefined {
    return this.playback.previewer.preview ? undefined : this.tool;
  }

  #movableAt(pixel: Pixel): number | undefined {
    const run = this.playback.ensemble?.runs[0];
    const { camera } = this;
    return run && camera && bodiesAt(run, camera, camera.world(...pixel)).find((body) => !run.model.fixed[body]);
  }

  #pull(start: Pixel): Drag | undefined {
    const { playback, camera } = this;
    const run = playback.ensemble?.runs[0];
    const body = playback.playing ? this.#movableAt(start) : undefined;
    if (body === undefined || !run || !camera) return undefined;
    const isParticle = run.model.outline(body).kind === "point";
    const at = isParticle
      ? ([0, 0] as const)
      : toLocal(camera.world(...start), run.layer("poses").subarray(POSE_WIDTH * body));
    let pixel = start;
    return {
      // A mere click leaves the run as it is.
      move: (next) => {
        pixel = next;
        if (Math.hypot(next[0] - start[0], next[1] - start[1]) < 4) return;
        playback.mouseSpring ??= () => ({ body, at, target: (this.camera ?? camera).world(...pixel) });
      },
      end: () => (playback.mouseSpring = undefined),
    };
  }

  #drawPull(context: DrawContext): void {
    const mouseSpring = this.playback.mouseSpring?.();
    if (!mouseSpring) return;
    const [x, y] = place(
      mouseSpring.at,
      context.ensemble.runs[0].layer("poses").subarray(POSE_WIDTH * mouseSpring.body),
    );
    context.coil(x, y, ...mouseSpring.target, 7, 5);
    context.painter.paint({ stroke: context.theme.ink, thickness: 1.2 });
    context.dot(x, y, 3);
    context.painter.paint({ fill: context.theme.ink });
  }
}

/** The picture in words. */
function describe({ description: { title, entries }, runs }: Ensemble): string {
  const named = entries.filter(({ section }) => section === "bodies" || section === "coordinates");
  const names = named.slice(0, 8).map(({ name, count }) => (count > 1 ? `${count} of ${name}` : name));
  const parts = names.length > 0 ? `, with ${names.join(", ")}${named.length > 8 ? " and more" : ""}` : "";
  return `Simulation${title && `: ${title}`}${parts}${runs.length > 1 ? `, in ${runs.length} runs` : ""}`;
}
