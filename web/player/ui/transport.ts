import { formatNumber } from "../paint/numbers.ts";
import type { Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Trust } from "../trust.ts";
import { makeClock } from "./clock.ts";
import { element, icon, iconButton } from "./dom.ts";
import { Timeline } from "./timeline.ts";

const RATES = [0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10, 100, 1000, 10_000];

/** The bar under the scene: play, step, restart, the timeline, the time, speed and loop. */
export class Transport {
  readonly element: HTMLElement;
  readonly timeline: Timeline;

  constructor(playback: Playback, trust: Trust, theme: Theme) {
    this.timeline = new Timeline(playback, trust, theme);
    const play = iconButton("play", "Play", () => playback.toggle());
    const loop = iconButton("loop", "Loop", () => playback.configure({ loop: !playback.loop }));
    const clock = makeClock(playback);
    const speed = element("select", { class: "pd-speed", "aria-label": "Speed", title: "Speed" });
    speed.addEventListener("change", () => playback.configure({ rate: Number(speed.value) }));
    this.element = element(
      "div",
      { class: "pd-transport", role: "group", "aria-label": "Playback" },
      play,
      iconButton("restart", "Restart", () => playback.restart()),
      iconButton("back", "Step back", () => playback.step(-1)),
      iconButton("forward", "Step forward", () => playback.step(1)),
      this.timeline.element,
      clock,
      speed,
      loop,
    );

    const listRates = () => {
      const own = playback.ensemble?.timing.speed ?? 1;
      const rates = [...new Set([...RATES, playback.rate])].sort((a, b) => a - b);
      const options = rates.map((rate) => element("option", { value: rate }, `${formatNumber(rate * own, 3)}×`));
      speed.replaceChildren(...options);
      speed.value = String(playback.rate);
    };
    const update = () => {
      const label = playback.playing ? "Pause" : "Play";
      if (play.title !== label) {
        play.replaceChildren(icon(playback.playing ? "pause" : "play"));
        play.setAttribute("aria-label", (play.title = label));
      }
      loop.setAttribute("aria-pressed", String(playback.loop));
      if (speed.value !== String(playback.rate)) listRates();
    };
    update();
    playback.on("state", update);
    playback.on("load", listRates);
  }
}
