import { InputError, type RunError } from "../engine/errors.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Occurrence } from "../engine/scene.ts";
import { DARK, LIGHT } from "./paint/theme.ts";
import { Playback } from "./playback.ts";
import type { Show } from "./show/show.ts";
import { withoutPlots } from "./still.ts";
import { Trust } from "./trust.ts";
import { applyTheme, element, prefersReducedMotion, setText } from "./ui/dom.ts";
import { PlotView } from "./ui/plot-view.ts";
import { Sliders } from "./ui/sliders.ts";
import { Stage } from "./ui/stage.ts";
import { Transport } from "./ui/transport.ts";

export interface PlayerSettings {
  /** The bar with play and the timeline. */
  controls: boolean;
  sliders: boolean;
  plots: boolean;
  /** The scenario's `view.loop` unless given. */
  loop: boolean | undefined;
  theme: "light" | "dark" | "auto";
  /** Works out the trust horizon, and shows it. */
  trust: boolean;
}

export interface PlayerCallbacks {
  time?(time: number): void;
  /** An impact or event that playing has passed, with the name of its contact or event. */
  impact?(occurrence: Occurrence & { name: string }): void;
  /** The run cannot go on, or a slider's value was refused. */
  error?(error: RunError | InputError): void;
}

const USUAL: PlayerSettings = {
  controls: true,
  sliders: true,
  plots: true,
  loop: undefined,
  theme: "auto",
  trust: false,
};

/** A scene with its controls, sliders and plots, for another's page. `element` fills its parent, and needs player.css. */
export class Player {
  readonly element: HTMLElement;
  readonly playback = new Playback();
  readonly #settings = { ...USUAL };
  readonly #stage = new Stage(this.playback, LIGHT, true);
  readonly #trust = new Trust(this.playback);
  readonly #trustLine = element("p", { class: "pd-trust" });
  readonly #transport = new Transport(this.playback, this.#trust, LIGHT);
  readonly #sliders = new Sliders((name, value) => this.#tune(name, value));
  readonly #plots = element("div", { class: "pd-plots", tabindex: 0, role: "group", "aria-label": "Plots" });
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #callbacks: PlayerCallbacks;
  readonly #apply = () => this.#arrange();
  #plotViews: PlotView[] = [];

  constructor(settings: Partial<PlayerSettings> = {}, callbacks: PlayerCallbacks = {}) {
    const { playback } = this;
    this.#callbacks = callbacks;
    const parts = [this.#stage.element, this.#plots, this.#transport.element, this.#trustLine, this.#sliders.element];
    this.element = element("div", { class: "pd-player" }, element("div", { class: "pd-layout" }, ...parts));
    this.#dark.addEventListener("change", this.#apply);
    playback.on("load", this.#apply);
    playback.on("frame", () => setText(this.#trustLine, this.#trust.sentence));
    playback.on("failure", (error) => callbacks.error?.(error));
    playback.on("passed", (occurrences) => {
      for (const one of occurrences) callbacks.impact?.({ ...one, name: nameOf(one, playback.show) });
    });
    let told: number | undefined;
    playback.on("frame", ({ time }) => time !== told && callbacks.time?.((told = time)));
    this.configure(settings);
  }

  get time(): number {
    return this.playback.time;
  }

  /**
   * Resolves once the scenario is at `time`: false if a later call took over. Rejects with an InputError.
   * `autoplay` gives way to a wish for reduced motion.
   */
  async load(text: string, overrides: Overrides = {}, { time = 0, autoplay = false } = {}): Promise<boolean> {
    const { playback } = this;
    if (!(await playback.load(text, overrides, { time, adapt: this.#settings.plots ? undefined : withoutPlots }))) {
      return false;
    }
    this.#stage.viewpoint.fit(true);
    playback.configure({ loop: this.#settings.loop ?? playback.show?.presentation.view.loop ?? false });
    await playback.seek(time);
    if (autoplay && !prefersReducedMotion()) playback.play();
    return true;
  }

  configure(settings: Partial<PlayerSettings>): void {
    const hadPlots = this.#settings.plots;
    Object.assign(this.#settings, settings);
    if (settings.loop !== undefined) this.playback.configure({ loop: settings.loop });
    this.#arrange();
    if (this.#settings.plots !== hadPlots) void this.#rerun({}, this.time);
  }

  play(): void {
    this.playback.play();
  }

  pause(): void {
    this.playback.pause();
  }

  seek(time: number): Promise<void> {
    return this.playback.seek(time);
  }

  /** Of a sweep, in the first run. */
  read(formula: string): number {
    if (!this.playback.show) throw new InputError("no scenario is loaded yet");
    return this.playback.show.first.read(formula);
  }

  /** Unseen, it costs nothing. */
  setVisible(visible: boolean): void {
    this.playback.visible = visible;
  }

  /** Draws at once, seen or not: for print. */
  draw(): void {
    const { show } = this.playback;
    if (show) for (const view of [this.#stage, ...this.#plotViews]) view.draw(show);
  }

  dispose(): void {
    this.#dark.removeEventListener("change", this.#apply);
    for (const part of [this.#trust, this.playback, this.#stage, this.#transport.timeline, ...this.#plotViews])
      part.dispose();
  }

  #tune(name: string, value: number | string): Promise<void> {
    return this.#rerun({ set: { [name]: value } }, this.playback.playing ? 0 : this.time);
  }

  async #rerun(changes: Overrides, time: number): Promise<void> {
    const { show } = this.playback;
    const adapt = this.#settings.plots ? undefined : withoutPlots;
    try {
      if (show) await this.playback.load(show.text, mergeOverrides(show.overrides, changes), { time, adapt });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#callbacks.error?.(error);
    }
  }

  #arrange(): void {
    const settings = this.#settings;
    const { show } = this.playback;
    const isDark = settings.theme === "auto" ? this.#dark.matches : settings.theme === "dark";
    const theme = isDark ? DARK : LIGHT;
    applyTheme(this.element, theme);
    this.element.style.colorScheme = isDark ? "dark" : "light";
    this.#transport.element.hidden = !settings.controls;
    this.#trust.enabled = settings.trust;
    this.#trustLine.hidden = !settings.trust;
    this.#sliders.show((settings.sliders && show?.description.params) || [], show?.description.sweep ?? []);
    const count = show?.presentation.plots.length ?? 0;
    if (count !== this.#plotViews.length) {
      for (const view of this.#plotViews) view.dispose();
      this.#plotViews = Array.from({ length: count }, (_, index) => new PlotView(this.playback, index, theme));
      this.#plots.replaceChildren(...this.#plotViews.map((view) => view.element));
    }
    this.#plots.hidden = count === 0;
    for (const view of [this.#stage, this.#transport.timeline, ...this.#plotViews]) view.theme = theme;
    this.playback.invalidate();
  }
}

function nameOf({ isContact, item }: Occurrence, show: Show | undefined): string {
  const entry = show?.description.entries.find(
    ({ section, first, count }) =>
      section === (isContact ? "contacts" : "events") && item >= first && item < first + count,
  );
  return show && entry ? show.first.scene.memberName(entry.name, item - entry.first) : "";
}
