import { InputError, isOverrun } from "../engine/errors.ts";
import { encodeLink } from "../engine/link.ts";
import { mergeOverrides } from "../engine/options.ts";
import { checkTime } from "../engine/simulation.ts";
import { Player } from "../player/player.ts";
import * as attributes from "./attributes.ts";
import { Frame } from "./frame.ts";
import { readSource } from "./source.ts";
import type { PendulaElement, PendulaEventMap } from "./types.ts";
import { unwatch, watch } from "./watch.ts";

// A page that is rendered on a server imports this where there is no DOM.
const Base = globalThis.HTMLElement ?? Object;

/** It sleeps, with no player, until it is seen or asked for, and again once it is removed. */
export class PendulaSim extends Base implements Omit<PendulaElement, "addEventListener"> {
  static readonly observedAttributes = [...attributes.LOADING_ATTRIBUTES, ...attributes.SHOWING_ATTRIBUTES];
  /** For elements that name none. */
  static workbench: string | undefined;

  readonly #frame = new Frame(this);
  readonly #contents = new MutationObserver(() => this.hasAttribute("src") || this.#reload());
  #player: Player | undefined;
  /** The latest load, finished or not. There is none while it sleeps. */
  #load: { done: Promise<void>; controller: AbortController } | undefined;
  #linkBase: string | undefined;
  /** What play() and pause() asked for before the scenario was there. */
  #wish: boolean | undefined;
  #visible = false;
  #printing = false;
  /** The reader has asked to run it, however long it holds up the page. */
  #insisted = false;

  constructor() {
    super();
    for (const type of ["pointerdown", "focus", "click"])
      this.#frame.link.addEventListener(type, () => this.#aimLink());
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

  get time(): number {
    return this.#player?.time ?? 0;
  }

  set time(time: number) {
    checkTime(time);
    this.seek(time).catch(() => {}); // the error event tells
  }

  get playing(): boolean {
    return this.#player?.playback.playing ?? this.#wish ?? false;
  }

  play(): void {
    if (this.#player) return this.#player.play();
    this.#wish = true;
    void this.ready;
  }

  pause(): void {
    if (this.#player) this.#player.pause();
    else this.#wish = false;
  }

  async seek(time: number): Promise<void> {
    checkTime(time);
    if (!this.#player) await this.ready;
    const player = this.#player;
    await player?.seek(time);
    const { failure } = player?.playback.show?.runs[0] ?? {};
    if (failure && failure.time < time) throw failure.error;
  }

  read(formula: string): number {
    if (!this.#player) throw new InputError("no scenario is loaded; await the element's `ready` first");
    return this.#player.read(formula);
  }

  connectedCallback(): void {
    this.#contents.observe(this, { childList: true, characterData: true, subtree: true });
    watch(this, {
      seen: (visible) => {
        this.#visible = visible;
        this.#player?.setVisible(visible);
        if (visible) void this.ready;
      },
      printing: (on) => {
        this.#printing = on;
        this.#configure();
        if (on) void this.ready;
      },
    });
    this.#configure();
  }

  disconnectedCallback(): void {
    unwatch(this);
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#contents.disconnect();
      this.#visible = false;
      this.#wish = undefined;
      this.#sleep();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (attributes.LOADING_ATTRIBUTES.includes(name)) this.#reload();
    else this.#configure();
  }

  #reload(): void {
    if (!this.#load) return;
    if (this.#player) this.#wish = this.#player.playback.playing || undefined;
    this.#sleep();
    void this.ready;
  }

  #sleep(): void {
    this.#load?.controller.abort();
    this.#player?.dispose();
    this.#load = this.#player = undefined;
    this.#frame.show();
  }

  #begin(): { done: Promise<void>; controller: AbortController } {
    const controller = new AbortController();
    const done = this.#open(controller.signal).catch((error: Error) => {
      // Whoever waits for a load that another has replaced waits for that one.
      if (controller.signal.aborted) return this.#load?.done ?? Promise.reject(controller.signal.reason as Error);
      this.#frame.showError(error.message);
      this.#report(error);
      throw error;
    });
    done.catch(() => {}); // nobody need ask for `ready`
    return { done, controller };
  }

  async #open(signal: AbortSignal): Promise<void> {
    await Promise.resolve(); // the rest of the caller's changes come first
    signal.throwIfAborted();
    this.#contents.takeRecords();
    const { text, time, base, ...fromLink } = await readSource(this, signal);
    signal.throwIfAborted();
    const overrides = mergeOverrides(fromLink, attributes.overrides(this));
    const start = attributes.startTime(this) ?? time ?? 0;
    const patience = attributes.patience(this);
    const player = new Player(attributes.playerSettings(this), {
      time: (time) => this.#emit("time", { time }),
      impact: ({ isContact, item, ...impact }) => this.#emit(isContact ? "impact" : "fire", impact),
      error: (error) => this.#report(error),
    });
    const dispose = () => player.dispose();
    signal.addEventListener("abort", dispose);
    try {
      player.setVisible(false);
      player.playback.patience = this.#insisted ? Infinity : patience;
      this.#insisted = false;
      player.playback.on("load", () => this.#frame.show(player.element));
      await player.load(text, overrides, { time: start, autoplay: attributes.flag(this, "autoplay") });
      signal.throwIfAborted();
    } catch (error) {
      dispose();
      throw error;
    } finally {
      signal.removeEventListener("abort", dispose);
    }
    this.#player = player;
    this.#linkBase = base;
    if (this.#wish !== undefined) player[this.#wish ? "play" : "pause"]();
    this.#wish = undefined;
    player.setVisible(this.#visible);
    this.#configure();
    this.#emit("ready", null);
  }

  #configure(): void {
    const player = this.#player;
    this.#frame.height = attributes.height(this);
    this.#frame.label = this.getAttribute("alt") ?? player?.playback.show?.description.title ?? "";
    this.#aimLink();
    player?.configure({ ...attributes.playerSettings(this), ...(this.#printing && { theme: "light" }) });
    if (this.#printing) player?.draw();
  }

  /** At the scene as it is now, with the sliders' values. */
  #aimLink(): void {
    const base = this.getAttribute("workbench") ?? this.#linkBase ?? PendulaSim.workbench;
    const show = this.#player?.playback.show;
    this.#frame.workbench =
      base && show ? encodeLink(show.text, { ...show.overrides, time: this.time, base }) : base || undefined;
  }

  #insist(): void {
    this.#insisted = true;
    this.#reload();
    this.play();
  }

  #report(error: Error): void {
    if (isOverrun(error)) this.#frame.showError(error.message, () => this.#insist());
    this.#emit("error", { message: error.message, messages: error instanceof InputError ? error.messages : [] });
  }

  #emit<Type extends keyof PendulaEventMap>(type: Type, detail: PendulaEventMap[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
