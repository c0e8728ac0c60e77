import { InputError, type RunError } from "../engine/errors.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Occurrence } from "../engine/scene.ts";
import type { Simulation } from "../engine/simulation.ts";
import type { ViewState } from "../engine/view-state.ts";
import { DARK, LIGHT } from "./paint/theme.ts";
import { Playback } from "./playback.ts";
import type { Ensemble, PresentationFilter } from "./runs/ensemble.ts";
import { withoutPlots } from "./still.ts";
import { choosePlots } from "./plots/choosing.ts";
import { plotTitle } from "./plots/plot.ts";
import { Trust } from "./trust.ts";
import { applyTheme, element, iconButton, setText } from "./ui/dom.ts";
import { PaneSwitcher, type Pane } from "./ui/panes.ts";
import { PlotView } from "./ui/plot-view.ts";
import { Sliders } from "./ui/sliders.ts";
import { Viewport } from "./ui/viewport.ts";
import { Transport } from "./ui/transport.ts";

export interface PlayerSettings {
  /** The bar with play and the timeline. */
  controls: boolean;
  sliders: boolean;
  plots: boolean;
  /** A plot or a study, as for `choosePlots`, which is shown alone. */
  plot: string | undefined;
  /** The scenario's `view.loop` unless given. */
  loop: boolean | undefined;
  theme: "light" | "dark";
  /** Works out the trust horizon, and shows it. */
  trust: boolean;
}

export interface PlayerCallbacks {
  time?(time: number): void;
  /** An impact or event that playing has passed, with the name of its contact or event. */
  impact?(occurrence: Occurrence & { name: string }): void;
  warning?(text: string): void;
  /** The run cannot go on, or a slider's value was refused. */
  error?(error: RunError | InputError): void;
}

/** How long one figure may compute the plots of a run that has not been played, for print. */
const PRINT_MILLISECONDS = 500;

const DEFAULT_SETTINGS: PlayerSettings = {
  controls: true,
  sliders: true,
  plots: true,
  plot: undefined,
  loop: undefined,
  theme: "light",
  trust: false,
};

/** A scene with its controls, sliders and plots, for embedding. `element` fills its parent, and needs styles/. */
export class Player {
  readonly element: HTMLElement;
  readonly playback = new Playback();
  readonly #settings = { ...DEFAULT_SETTINGS };
  readonly #viewport = new Viewport(this.playback, LIGHT, true);
  readonly #trust = new Trust(this.playback);
  readonly #trustLine = element("p", { class: "pd-trust" });
  readonly #transport = new Transport(this.playback, this.#trust, LIGHT);
  readonly #sliders = new Sliders((name, value) => this.#setParam(name, value));
  readonly #plots = element("div", { class: "pd-plots", tabindex: 0, role: "group", "aria-label": "Plots" });
  readonly #panes = new PaneSwitcher();
  readonly #reset = iconButton("reset", "Reset the sliders", () => void this.#rerun(this.#initialOverrides));
  readonly #sliderPane = element("div", { class: "pd-slider-pane" }, this.#sliders.element, this.#reset);
  readonly #callbacks: PlayerCallbacks;
  #plotViews: PlotView[] = [];
  /** Those that the author gave, before any slider moved. */
  #initialOverrides: Overrides = {};
  #timeBeforePrint: number | undefined;

  constructor(settings: Partial<PlayerSettings> = {}, callbacks: PlayerCallbacks = {}) {
    const { playback } = this;
    this.#callbacks = callbacks;
    const parts = [
      this.#viewport.element,
      this.#plots,
      this.#transport.element,
      this.#trustLine,
      this.#panes.element,
      this.#sliderPane,
    ];
    this.element = element("div", { class: "pd-player" }, element("div", { class: "pd-layout" }, ...parts));
    playback.on("load", () => this.#arrange());
    playback.on("frame", () => setText(this.#trustLine, this.#trust.sentence));
    playback.on("failure", (error) => callbacks.error?.(error));
    playback.on("passed", (one) => callbacks.impact?.({ ...one, name: nameOf(one, playback.ensemble) }));
    playback.on("adopt", (set) => void this.#rerun(mergeOverrides(playback.ensemble?.overrides ?? {}, { set })));
    let warned = 0;
    playback.on("load", () => (warned = 0));
    playback.on("frame", ({ runWarnings }) => {
      for (const { text } of runWarnings.slice(warned)) callbacks.warning?.(text);
      warned = runWarnings.length;
    });
    let told: number | undefined;
    playback.on("frame", ({ time }) => time !== told && callbacks.time?.((told = time)));
    this.configure(settings);
  }

  get time(): number {
    return this.playback.time;
  }

  get viewState(): ViewState {
    return this.#viewport.viewState;
  }

  set viewState(view: ViewState) {
    this.#viewport.viewState = view;
  }

  /** Resolves once the scenario is at `time`: false if a later call took over. Rejects with an InputError. */
  async load(text: string, overrides: Overrides, time: number, view: ViewState): Promise<boolean> {
    this.#initialOverrides = overrides;
    if (!(await this.playback.load(text, overrides, { time, filter: this.#filter }))) return false;
    this.viewState = view;
    this.#applyLoop();
    await this.playback.synchronise();
    return true;
  }

  configure(settings: Partial<PlayerSettings>): void {
    const { plots, loop } = this.#settings;
    Object.assign(this.#settings, settings);
    if (this.#settings.loop !== loop) this.#applyLoop();
    this.#arrange();
    const { ensemble } = this.playback;
    if (ensemble && this.#settings.plots !== plots) void this.#rerun(ensemble.overrides, this.time);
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

  /** Of a sweep, the first run. */
  get simulation(): Simulation {
    if (!this.playback.ensemble) throw new InputError("no scenario is loaded yet");
    return this.playback.ensemble.first;
  }

  /** Unseen, it costs nothing. */
  setVisible(visible: boolean): void {
    this.playback.visible = visible;
  }

  /** Draws at once, seen or not. A run that has not been played is shown at `view.still`, with its plots filled. */
  drawForPrint(): void {
    const { playback } = this;
    const { ensemble } = playback;
    if (!ensemble) return;
    this.element.classList.add("pd-printing");
    const time = (this.#timeBeforePrint ??= playback.time);
    if (this.#plotViews.length > 0) ensemble.advanceToward(Math.min(ensemble.span, ensemble.end), PRINT_MILLISECONDS);
    ensemble.advanceToward(time || ensemble.still, PRINT_MILLISECONDS);
    this.#viewport.cameraControl.scaleToNextSize();
    this.#viewport.surface.measure();
    this.#viewport.draw(ensemble);
    const drawPlots = () => this.#plotViews.forEach((view) => view.draw(ensemble, true));
    drawPlots();
    void playback.answers
      .start(true)
      .then(() => playback.ensemble === ensemble && this.#timeBeforePrint !== undefined && drawPlots());
  }

  /** Goes back to where it was before `drawForPrint`. */
  endPrint(): void {
    if (this.#timeBeforePrint === undefined) return;
    this.element.classList.remove("pd-printing");
    this.#viewport.cameraControl.scaleToNextSize();
    this.#viewport.surface.measure();
    void this.playback.seek(this.#timeBeforePrint);
    this.#timeBeforePrint = undefined;
  }

  dispose(): void {
    for (const part of [this.#trust, this.playback, this.#viewport, this.#transport.timeline, ...this.#plotViews])
      part.dispose();
  }

  get #filter(): PresentationFilter | undefined {
    const { plots, plot } = this.#settings;
    if (plot !== undefined)
      return (presentation) => ({ ...presentation, plots: choosePlots(presentation.plots, plot) });
    return plots ? undefined : withoutPlots;
  }

  #applyLoop(): void {
    this.playback.configure({ loop: this.#settings.loop ?? this.playback.ensemble?.presentation.view.loop ?? false });
  }

  #setParam(name: string, value: number | string): Promise<string | undefined> {
    return this.#rerun(mergeOverrides(this.playback.ensemble?.overrides ?? {}, { set: { [name]: value } }));
  }

  /** A playing run starts over, and a paused one keeps its time. Resolves to why the overrides were refused, if so. */
  async #rerun(overrides: Overrides, time = this.playback.playing ? 0 : this.time): Promise<string | undefined> {
    const { ensemble } = this.playback;
    try {
      if (ensemble) await this.playback.load(ensemble.text, overrides, { time, filter: this.#filter });
      return undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#callbacks.error?.(error);
      return error.reason;
    }
  }

  #arrange(): void {
    const settings = this.#settings;
    const { ensemble } = this.playback;
    const theme = settings.theme === "dark" ? DARK : LIGHT;
    applyTheme(this.element, theme);
    this.element.style.colorScheme = settings.theme;
    this.#trust.enabled = settings.trust;
    this.#trustLine.hidden = !settings.trust;
    this.#sliders.show((settings.sliders && ensemble?.description.params) || [], ensemble?.description.sweep ?? []);
    const count = ensemble?.presentation.plots.length ?? 0;
    if (count !== this.#plotViews.length) {
      for (const view of this.#plotViews) view.dispose();
      this.#plotViews = Array.from({ length: count }, (_, index) => new PlotView(this.playback, index, theme));
      this.#plots.replaceChildren(...this.#plotViews.map((view) => view.element));
    }
    this.#plots.hidden = count === 0;
    const hasSliders = !this.#sliders.element.hidden;
    const sliderValues = (overrides: Overrides = {}) => JSON.stringify(overrides.set ?? {});
    this.#reset.hidden = !hasSliders || sliderValues(ensemble?.overrides) === sliderValues(this.#initialOverrides);
    const panes: Pane[] =
      ensemble?.presentation.plots.map((plot, k) => ({
        label: plotTitle(plot),
        element: this.#plotViews[k].element,
      })) ?? [];
    if (hasSliders) panes.unshift({ label: "Sliders", element: this.#sliderPane });
    // With nothing to draw, the plots get the scene's room.
    const isPlotsOnly = count > 0 && (!ensemble?.hasScene || settings.plot !== undefined);
    for (const view of this.#plotViews) view.isAlone = isPlotsOnly;
    // Time means nothing to answers that are shown alone.
    this.#transport.element.hidden = !settings.controls || (isPlotsOnly && ensemble?.answers.every(Boolean) === true);
    this.element.classList.toggle("pd-plots-only", isPlotsOnly);
    this.#panes.offer(isPlotsOnly ? panes.filter((pane) => pane.element === this.#sliderPane) : panes);
    for (const view of [this.#viewport, this.#transport.timeline, ...this.#plotViews]) view.theme = theme;
    this.playback.invalidate();
  }
}

function nameOf({ isContact, item }: Occurrence, ensemble: Ensemble | undefined): string {
  const entry = ensemble?.description.entries.find(
    ({ section, first, count }) =>
      section === (isContact ? "contacts" : "events") && item >= first && item < first + count,
  );
  return ensemble && entry ? ensemble.first.scene.memberName(entry.name, item - entry.first) : "";
}
