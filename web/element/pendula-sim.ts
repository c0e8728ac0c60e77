import { InputError, isOverrun } from "../engine/errors.ts";
import { encodeLink } from "../engine/link.ts";
import { checkTime, mergeOverrides } from "../engine/options.ts";
import type { StudyResult } from "../engine/study-result.ts";
import { scenarioText } from "../engine/text.ts";
import { VIEW_KEYS, type ViewState } from "../engine/view-state.ts";
import { Player } from "../player/player.ts";
import { prefersReducedMotion } from "../player/ui/dom.ts";
import * as attributes from "./attributes.ts";
import { PageTheme } from "./page-theme.ts";
import { ShadowView } from "./shadow-view.ts";
import { readScenario } from "./scenario.ts";
import type { PendulaElement, PendulaEventMap } from "./types.ts";
import { watch } from "./visibility.ts";

// A page that is rendered on a server imports this where there is no DOM.
const Base = globalThis.HTMLElement ?? Object;

/** <pendula-sim>. It loads nothing until it is visible or `ready` is read, and frees its player when removed. */
export class PendulaSim extends Base implements Omit<PendulaElement, "addEventListener"> {
  static readonly observedAttributes = [
    ...attributes.LOADING_ATTRIBUTES,
    ...attributes.SHOWING_ATTRIBUTES,
    ...VIEW_KEYS,
    "autoplay",
  ];
  /** For elements that name none. */
  static workbench: string | undefined;

  readonly #pageTheme = new PageTheme(() => this.#configure());
  readonly #view = new ShadowView(this, this.#pageTheme.sensor);
  readonly #contents = new MutationObserver(() => this.matches("[src], [scenario]") || this.#reload(true));
  #player: Player | undefined;
  /** The latest load, finished or not; undefined before the first, and after removal. */
  #load: { done: Promise<void>; controller: AbortController } | undefined;
  #linkBase: string | undefined;
  /** That of a link in `src`, under what the attributes say. */
  #linkView: ViewState | undefined;
  #unwatch: (() => void) | undefined;
  /** Whether `time` was set, so that `read` must finish that seek first. */
  #isTimePending = false;
  /** What play() and pause() asked for before the scenario was there. */
  #wantsToPlay: boolean | undefined;
  #visible = false;
  #printing = false;
  /** The reader has asked to run it, however long it holds up the page. */
  #ignoresPatience = false;

  constructor() {
    super();
    for (const type of ["pointerdown", "focus", "click"])
      this.#view.link.addEventListener(type, () => this.#updateLink());
    // A property that was set before the element was defined hides the accessor.
    for (const name of ["src", "scenario", "time"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  get ready(): Promise<void> {
    return (this.#load ??= this.#begin()).done;
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(value: string) {
    this.setAttribute("src", value);
  }

  get scenario(): string {
    return this.getAttribute("scenario") ?? "";
  }

  set scenario(value: string | object) {
    this.setAttribute("scenario", scenarioText(value));
  }

  get time(): number {
    return this.#player?.time ?? 0;
  }

  set time(time: number) {
    checkTime(time);
    this.seek(time).catch(() => {}); // the error event reports it
    this.#isTimePending = true;
  }

  get playing(): boolean {
    return this.#player?.playback.playing ?? this.#wantsToPlay ?? false;
  }

  play(): void {
    if (this.#player) return this.#player.play();
    this.#wantsToPlay = true;
    void this.ready;
  }

  pause(): void {
    if (this.#player) this.#player.pause();
    else this.#wantsToPlay = false;
  }

  async seek(time: number): Promise<void> {
    checkTime(time);
    this.#isTimePending = false;
    if (!this.#player) await this.ready;
    const player = this.#player;
    await player?.seek(time);
    // An attribute was changed meanwhile, and the scenario loads anew.
    if (player !== this.#player && this.#load) return this.seek(time);
    const { failure } = player?.playback.ensemble?.runs[0] ?? {};
    if (failure && failure.time < time) throw failure.error;
  }

  read(formula: string): number {
    if (!this.#player) throw new InputError("no scenario is loaded; await the element's `ready` first");
    if (this.#isTimePending) this.#player.playback.finishSeek();
    this.#isTimePending = false;
    return this.#player.simulation.read(formula);
  }

  async study(...asked: Parameters<PendulaElement["study"]>): Promise<StudyResult> {
    await this.ready;
    if (!this.#player) throw new InputError("no scenario is loaded");
    return this.#player.simulation.study(...asked);
  }

  connectedCallback(): void {
    this.#contents.observe(this, { childList: true, characterData: true, subtree: true });
    this.#unwatch = watch(this, {
      seen: (visible) => {
        this.#visible = visible;
        this.#player?.setVisible(visible);
        if (!visible) return;
        this.#configure(); // the theme may have changed while it was not displayed
        void this.ready;
      },
      printing: (on) => {
        this.#printing = this.#view.isPrinting = on;
        this.#configure();
        if (on) void this.ready;
      },
    });
    this.#configure();
  }

  disconnectedCallback(): void {
    this.#unwatch?.();
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#contents.disconnect();
      this.#visible = false;
      this.#wantsToPlay = undefined;
      this.#sleep();
    });
  }

  adoptedCallback(): void {
    this.#view.adoptStyles();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (attributes.LOADING_ATTRIBUTES.includes(name)) this.#reload(name === "src" || name === "scenario");
    else if (VIEW_KEYS.some((key) => key === name)) this.#applyView();
    else if (name === "autoplay" && this.#autoplays) this.#player?.play();
    else this.#configure();
  }

  get #autoplays(): boolean {
    return attributes.flag(this, "autoplay") === true && !prefersReducedMotion();
  }

  /** A playing figure plays on. A paused one stays so, unless `autoplay` starts another scenario. */
  #reload(isOtherScenario = false): void {
    if (!this.#load) return;
    if (this.#player) this.#wantsToPlay = this.playing || (isOtherScenario ? undefined : false);
    this.#sleep();
    void this.ready;
  }

  #sleep(): void {
    const player = this.#player;
    this.#load?.controller.abort();
    this.#load = this.#player = undefined;
    // Not at once, since this may be running in a listener, in the middle of the player's frame.
    queueMicrotask(() => player?.dispose());
    this.#view.show();
  }

  #viewState(): ViewState {
    return { ...this.#linkView, ...attributes.viewState(this) };
  }

  #applyView(): void {
    try {
      if (this.#player) this.#player.viewState = this.#viewState();
      else this.#reload();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#reload(); // which shows the mistake in the figure's place
    }
  }

  #begin(): { done: Promise<void>; controller: AbortController } {
    const controller = new AbortController();
    const done = this.#open(controller.signal).catch((error: Error) => {
      // Whoever waits for a load that another has replaced waits for that one.
      if (controller.signal.aborted) return this.#load?.done ?? Promise.reject(controller.signal.reason as Error);
      this.#view.showError(error.message);
      this.#report(error);
      throw error;
    });
    done.catch(() => {}); // an unread `ready` must not be an unhandled rejection
    return { done, controller };
  }

  async #open(signal: AbortSignal): Promise<void> {
    await Promise.resolve(); // lets the caller set further attributes first
    signal.throwIfAborted();
    this.#contents.takeRecords();
    const { text, time, paused, view, base, ...fromLink } = await readScenario(this, signal);
    signal.throwIfAborted();
    this.#linkView = view;
    const overrides = mergeOverrides(fromLink, attributes.overrides(this));
    const start = attributes.startTime(this) ?? time ?? 0;
    const patience = attributes.patience(this);
    const player = new Player(attributes.playerSettings(this, this.#pageTheme.isDark), {
      time: (time) => signal.aborted || this.#emit("time", { time }),
      impact: ({ isContact, item, ...impact }) => signal.aborted || this.#emit(isContact ? "impact" : "fire", impact),
      warning: (message) => signal.aborted || this.#emit("warning", { message }),
      error: (error) => signal.aborted || this.#report(error),
    });
    const dispose = () => player.dispose();
    signal.addEventListener("abort", dispose);
    try {
      player.setVisible(false);
      player.playback.patience = this.#ignoresPatience ? Infinity : patience;
      this.#ignoresPatience = false;
      player.playback.on("load", () => this.#view.show(player.element));
      await player.load(text, overrides, start, this.#viewState());
      signal.throwIfAborted();
    } catch (error) {
      dispose();
      throw error;
    } finally {
      signal.removeEventListener("abort", dispose);
    }
    this.#player = player;
    this.#linkBase = base;
    player.playback.on("load", ({ overrides: { set } }) => signal.aborted || this.#emit("params", { set: { ...set } }));
    if (this.#wantsToPlay ?? (this.#autoplays && !paused)) player.play();
    this.#wantsToPlay = undefined;
    player.setVisible(this.#visible);
    this.#configure();
    this.#emit("ready", null);
  }

  #configure(): void {
    const player = this.#player;
    this.#view.height = attributes.height(this);
    this.#view.label = this.getAttribute("alt") ?? player?.playback.ensemble?.description.title ?? "";
    this.#updateLink();
    player?.configure({
      ...attributes.playerSettings(this, this.#pageTheme.isDark),
      ...(this.#printing && { theme: "light" }),
    });
    if (this.#printing) player?.drawForPrint();
    else player?.endPrint();
  }

  /** Points the workbench link at the scene as it is now, with the sliders' values. */
  #updateLink(): void {
    const base = this.getAttribute("workbench") ?? this.#linkBase ?? PendulaSim.workbench;
    const ensemble = this.#player?.playback.ensemble;
    this.#view.workbench =
      base && ensemble
        ? encodeLink(ensemble.text, { ...ensemble.overrides, time: this.time, view: this.#player?.viewState, base })
        : base || undefined;
  }

  #runAnyway(): void {
    this.#ignoresPatience = true;
    this.#reload();
    this.play();
  }

  #report(error: Error): void {
    if (isOverrun(error)) this.#view.showError(error.message, () => this.#runAnyway());
    this.#emit("error", { message: error.message, messages: error instanceof InputError ? error.messages : [] });
  }

  #emit<Type extends keyof PendulaEventMap>(type: Type, detail: PendulaEventMap[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
