import { clamp, formatTime } from "../paint/numbers.ts";
import { rectangle, segment, type Painter } from "../paint/painter.ts";
import { mix, type Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import type { Trust } from "../trust.ts";
import { element } from "./dom.ts";
import { scrollSafeRange, THUMB_INSET } from "./scrubbing.ts";
import { Surface } from "./surface.ts";

const STEPS = 2000;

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
    let wasPlaying = false;
    const range = scrollSafeRange(input, {
      start: () => {
        wasPlaying = playback.playing;
        this.#heldSpan = playback.ensemble?.span;
        playback.pause();
      },
      end: () => {
        this.#heldSpan = undefined;
        if (wasPlaying && playback.time < (playback.ensemble?.end ?? 0)) playback.play();
      },
    });
    this.element = element("div", { class: "pd-timeline" }, this.#surface.canvas, range);
    input.addEventListener("input", () => {
      void playback.seek(((this.#heldSpan ?? playback.ensemble?.span ?? 0) * input.valueAsNumber) / STEPS);
    });
    playback.on("frame", (ensemble) => {
      const span = this.#heldSpan ?? ensemble.span;
      if (this.#heldSpan === undefined) input.valueAsNumber = Math.round((STEPS * playback.time) / span);
      // A screen reader would read out every frame.
      const spoken = playback.playing ? "playing" : `${formatTime(playback.time, ensemble.timing.speed)} seconds`;
      if (input.ariaValueText !== spoken) input.setAttribute("aria-valuetext", spoken);
      const painter = this.#surface.begin();
      if (painter) this.#draw(painter, ensemble, span, playback.time);
    });
  }

  dispose(): void {
    this.#surface.dispose();
  }

  #draw(painter: Painter, ensemble: Ensemble, span: number, time: number): void {
    const { theme } = this;
    const { horizon } = this.trust;
    const middle = painter.height / 2;
    const pixel = (at: number) => THUMB_INSET + (painter.width - 2 * THUMB_INSET) * clamp(at / span, 0, 1);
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
      [ensemble.reached, mix(theme.blue, theme.paper, 0.68)],
      [ensemble.time, theme.blue],
    ] as const;
    for (const [end, stroke] of bars) {
      segment(painter, THUMB_INSET, middle, pixel(end), middle);
      painter.paint({ stroke, thickness: 4 });
    }
    let last = -Infinity;
    for (const mark of ensemble.runs[0].occurrences.list) {
      const x = pixel(mark.time);
      if (x >= last + 2) segment(painter, (last = x), middle - 9, x, middle - 5);
    }
    painter.paint({ stroke: theme.red, opacity: 0.75 });
    painter.circle(pixel(time), middle, 6.5);
    painter.paint({ fill: theme.blue, stroke: theme.paper, thickness: 2 });
  }
}
