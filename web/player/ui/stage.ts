import type { Layers } from "../../engine/presentation/index.ts";
import type { Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Camera } from "../scene/camera.ts";
import { bodiesAt, toLocal } from "../scene/picking.ts";
import { drawScene } from "../scene/scene.ts";
import { Sheet } from "../scene/sheet.ts";
import { Viewpoint } from "../scene/viewpoint.ts";
import { place } from "../show/figure.ts";
import type { Show } from "../show/show.ts";
import { element, iconButton, prefersReducedMotion } from "./dom.ts";
import { listenForGestures, type Drag, type Pixel } from "./gestures.ts";
import { Notice } from "./notice.ts";
import { Surface } from "./surface.ts";

/** What a host adds to a stage, such as the tools that build a scene. */
export interface StageTool {
  /** Without a drag, the press pulls a body or pans. */
  press(pixel: Pixel, event: PointerEvent): Drag | undefined;
  /** Returns a cursor, or undefined for the usual one. */
  hover(pixel: Pixel | undefined, event: PointerEvent): string | undefined;
  /** True if it used the key. */
  key?(event: KeyboardEvent): boolean;
  drawUnder: (sheet: Sheet) => void;
  drawOver: (sheet: Sheet) => void;
}

const LOOK_MILLISECONDS = 150;
const DRAW_MILLISECONDS = 250;

/** The scene on a canvas that can be panned, zoomed and pulled at. */
export class Stage {
  readonly element: HTMLElement;
  readonly surface: Surface;
  readonly viewpoint = new Viewpoint();
  /** Over what the scenario says. */
  layers: Layers = {};
  tool: StageTool | undefined;
  /** That of the last picture. */
  camera: Camera | undefined;
  readonly #notice: Notice;
  readonly #fit: HTMLButtonElement;
  #looked = 0;

  /** A guest, on another's page, leaves the wheel, touch and keys to that page. */
  constructor(
    readonly playback: Playback,
    public theme: Theme,
    readonly isGuest = false,
  ) {
    this.surface = new Surface({ tabindex: 0, role: "img", "aria-label": "Scene" }, () => this.redraw());
    this.#notice = new Notice(playback);
    this.#fit = iconButton("fit", "Fit the view", () => {
      this.viewpoint.fit();
      this.redraw();
    });
    this.#fit.hidden = true;
    const className = isGuest ? "pd-stage pd-guest" : "pd-stage";
    this.element = element("div", { class: className }, this.surface.canvas, this.#notice.element, this.#fit);
    listenForGestures(this);
    playback.on("frame", (show) => this.draw(show));
    playback.on("load", (show) => this.surface.canvas.setAttribute("aria-label", describe(show)));
  }

  redraw(): void {
    this.playback.invalidate();
  }

  draw(show: Show): void {
    const painter = this.surface.begin();
    if (!painter) return;
    const { viewpoint, playback } = this;
    const now = performance.now();
    if (!viewpoint.isManual && !playback.grip && (!playback.playing || now - this.#looked > LOOK_MILLISECONDS)) {
      show.framing.look();
      this.#looked = now + 10 * (performance.now() - now);
    }
    this.camera = viewpoint.camera(show, painter.width, painter.height, !prefersReducedMotion());
    const sheet = new Sheet(painter, this.camera, this.theme, show, performance.now() + DRAW_MILLISECONDS);
    drawScene(sheet, { layers: this.layers, rate: playback.rate, underlay: this.tool?.drawUnder });
    this.#drawPull(sheet);
    this.tool?.drawOver(sheet);
    this.#fit.hidden = !viewpoint.isManual || !this.isGuest;
    if (viewpoint.isMoving) this.redraw();
  }

  press(pixel: Pixel, event: PointerEvent): Drag | undefined {
    return this.tool?.press(pixel, event) ?? this.#pull(pixel);
  }

  hover(pixel: Pixel | undefined, event: PointerEvent): void {
    const canPull = () => pixel && this.playback.playing && this.#movableAt(pixel) !== undefined;
    this.surface.canvas.style.cursor = this.tool?.hover(pixel, event) ?? (canPull() ? "grab" : "");
  }

  dispose(): void {
    this.surface.dispose();
    this.#notice.dispose();
  }

  #movableAt(pixel: Pixel): number | undefined {
    const run = this.playback.show?.runs[0];
    const { camera } = this;
    return run && camera && bodiesAt(run, camera, camera.world(...pixel)).find((body) => !run.cast.fixed[body]);
  }

  #pull(start: Pixel): Drag | undefined {
    const { playback, camera } = this;
    const run = playback.show?.runs[0];
    const body = playback.playing ? this.#movableAt(start) : undefined;
    if (body === undefined || !run || !camera) return undefined;
    const isParticle = run.cast.outline(body).kind === "point";
    const at = isParticle ? ([0, 0] as const) : toLocal(camera.world(...start), run.layer("poses").subarray(3 * body));
    let pixel = start;
    return {
      // A mere click leaves the run as it is.
      move: (next) => {
        pixel = next;
        if (Math.hypot(next[0] - start[0], next[1] - start[1]) < 4) return;
        playback.grip ??= () => ({ body, at, target: (this.camera ?? camera).world(...pixel) });
      },
      end: () => (playback.grip = undefined),
    };
  }

  #drawPull(sheet: Sheet): void {
    const grip = this.playback.grip?.();
    if (!grip) return;
    const [x, y] = place(grip.at, sheet.show.runs[0].layer("poses").subarray(3 * grip.body));
    sheet.coil(x, y, ...grip.target, 7, 5);
    sheet.painter.paint({ stroke: sheet.theme.ink, thickness: 1.2 });
    sheet.dot(x, y, 3);
    sheet.painter.paint({ fill: sheet.theme.ink });
  }
}

/** The picture in words. */
function describe({ description: { title, entries }, runs }: Show): string {
  const named = entries.filter(({ section }) => section === "bodies" || section === "coordinates");
  const names = named.slice(0, 8).map(({ name, count }) => (count > 1 ? `${count} of ${name}` : name));
  const parts = names.length > 0 ? `, with ${names.join(", ")}${named.length > 8 ? " and more" : ""}` : "";
  return `Simulation${title && `: ${title}`}${parts}${runs.length > 1 ? `, in ${runs.length} runs` : ""}`;
}
