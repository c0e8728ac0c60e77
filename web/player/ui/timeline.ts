import { clamp, formatTime } from "../paint/numbers.ts";
import { rectangle, segment, type Painter } from "../paint/painter.ts";
import { mix, type Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Show } from "../show/show.ts";
import type { Trust } from "../trust.ts";
import { element } from "./dom.ts";
import { Surface } from "./surface.ts";

const STEPS = 2000;
/** Half the width of the slider's thumb. */
const INSET = 8;

/** A slider over time, on a picture of the run: how far it is known, its impacts and events, and its trust horizon. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #surface: Surface;
  readonly #input = element("input", { type: "range", min: 0, max: STEPS, value: 0, "aria-label": "Time" });
  /** While it is dragged, an endless run's span must hold still. */
  #heldSpan: number | undefined;

  constructor(
    playback: Playback,
    readonly trust: Trust,
    public theme: Theme,
  ) {
    const input = this.#input;
    this.#surface = new Surface({ "aria-hidden": "true" }, () => playback.invalidate());
    this.element = element("div", { class: "pd-timeline" }, this.#surface.canvas, input);
    let wasPlaying = false;
    input.addEventListener("pointerdown", () => {
      wasPlaying = playback.playing;
      this.#heldSpan = playback.show?.span;
      playback.pause();
    });
    for (const type of ["pointerup", "pointercancel"]) {
      input.addEventListener(type, () => {
        this.#heldSpan = undefined;
        if (wasPlaying && playback.time < (playback.show?.end ?? 0)) playback.play();
        wasPlaying = false;
      });
    }
    input.addEventListener("input", () => {
      void playback.seek(((this.#heldSpan ?? playback.show?.span ?? 0) * input.valueAsNumber) / STEPS);
    });
    playback.on("frame", (show) => {
      const span = this.#heldSpan ?? show.span;
      if (this.#heldSpan === undefined) input.valueAsNumber = Math.round((STEPS * playback.time) / span);
      // A screen reader would read out every frame.
      const spoken = playback.playing ? "playing" : `${formatTime(playback.time, show.pace.speed)} seconds`;
      if (input.ariaValueText !== spoken) input.setAttribute("aria-valuetext", spoken);
      const painter = this.#surface.begin();
      if (painter) this.#draw(painter, show, span, playback.time);
    });
  }

  dispose(): void {
    this.#surface.dispose();
  }

  #draw(painter: Painter, show: Show, span: number, time: number): void {
    const { theme } = this;
    const { horizon } = this.trust;
    const middle = painter.height / 2;
    const pixel = (at: number) => INSET + (painter.width - 2 * INSET) * clamp(at / span, 0, 1);
    if (horizon !== undefined && horizon < span) {
      const shaded = { x: pixel(horizon), y: middle - 9, width: pixel(span) - pixel(horizon) + 3, height: 18 };
      rectangle(painter, shaded);
      painter.paint({ fill: theme.gold, opacity: 0.13 });
      painter.group({ clip: shaded }, () => {
        for (let x = shaded.x - 18; x < painter.width; x += 6) segment(painter, x, middle + 9, x + 18, middle - 9);
        painter.paint({ stroke: theme.gold, opacity: 0.35 });
      });
    }
    const bars = [
      [span, mix(theme.axis, theme.paper, 0.3)],
      [show.reached, mix(theme.blue, theme.paper, 0.68)],
      [show.time, theme.blue],
    ] as const;
    for (const [end, stroke] of bars) {
      segment(painter, INSET, middle, pixel(end), middle);
      painter.paint({ stroke, thickness: 4 });
    }
    let last = -Infinity;
    for (const mark of show.runs[0].marks.list) {
      const x = pixel(mark.time);
      if (x >= last + 2) segment(painter, (last = x), middle - 9, x, middle - 5);
    }
    painter.paint({ stroke: theme.red, opacity: 0.75 });
    painter.circle(pixel(time), middle, 6.5);
    painter.paint({ fill: theme.blue, stroke: theme.paper, thickness: 2 });
  }
}
