import { clamp } from "../paint/numbers.ts";
import type { Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Axes } from "../plots/axis.ts";
import { drawPlot, plotTitle } from "../plots/plot.ts";
import { isAgainstTime } from "../plots/record.ts";
import type { Show } from "../show/show.ts";
import { Surface } from "./surface.ts";

/** While playing, a plot waits this many times as long as it took to draw, so that the scene keeps its frames. */
const REST = 12;

/** One of the show's plots on a canvas. Pressing on a plot against time moves the show to that time. */
export class PlotView {
  readonly element: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #stop: () => void;
  #axes: Axes | undefined;
  #due = 0;

  constructor(
    readonly playback: Playback,
    readonly index: number,
    public theme: Theme,
  ) {
    this.#surface = new Surface({ class: "pd-plot", role: "img", "aria-label": "Plot" }, () => playback.invalidate());
    const canvas = (this.element = this.#surface.canvas);
    this.#stop = playback.on("frame", (show) => {
      if (!(playback.playing || playback.seeking) || performance.now() >= this.#due) this.draw(show);
    });
    const scrub = (event: PointerEvent) => {
      const { show } = playback;
      const plot = show?.presentation.plots[index];
      if (event.buttons !== 1 || !show || !plot || !this.#axes || !isAgainstTime(plot)) return;
      // A finger that comes down may only mean to scroll.
      if (event.type === "pointerdown" && event.pointerType === "touch") return;
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      else if (!canvas.hasPointerCapture(event.pointerId)) return;
      playback.pause();
      void playback.seek(clamp(this.#axes.x.value(this.#surface.pixelOf(event)[0]), 0, show.span));
    };
    canvas.addEventListener("pointerdown", scrub);
    canvas.addEventListener("pointermove", scrub);
  }

  draw(show: Show): void {
    const plot = show.presentation.plots.at(this.index);
    const painter = plot && this.#surface.begin();
    if (!painter) return;
    const start = performance.now();
    this.#axes = drawPlot(painter, show, this.index, this.theme);
    this.#due = start + clamp(REST * (performance.now() - start), 45, 500);
    const label = `Plot: ${plotTitle(plot)}`;
    if (this.element.ariaLabel !== label) this.element.setAttribute("aria-label", label);
    this.element.classList.toggle("pd-timed", isAgainstTime(plot));
  }

  dispose(): void {
    this.#stop();
    this.#surface.dispose();
  }
}
