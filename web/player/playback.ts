import { RunError } from "../engine/errors.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Occurrence } from "../engine/scene.ts";
import { nextTask } from "../engine/slices.ts";
import { Emitter } from "./emitter.ts";
import { cancelFrame, requestFrame } from "./loop.ts";
import { readWritten } from "./show/cast.ts";
import { Show, type Adapt, type Grip } from "./show/show.ts";

export interface PlaybackEvents {
  /** A new show is on, or a new presentation of it. */
  load: Show;
  /** It is time to draw. */
  frame: Show;
  /** Playing, looping, the rate or what is being waited for has changed. */
  state: undefined;
  /** Impacts and events that playing has just passed. */
  passed: Occurrence[];
  failure: RunError;
}

/** The milliseconds for which a scenario may hold up a page, unless its reader says otherwise. */
export const USUAL_PATIENCE = 2000;
/** Seconds that the last picture stays before a loop starts again. */
const LOOP_REST = 0.6;
/** A new show may take this long to get to its time unseen, so that quick edits do not flicker. */
const UNSEEN_MILLISECONDS = 120;
const [SHORT_MILLISECONDS, LONG_MILLISECONDS] = [4, 34];

/** The time loop: it plays a show at the pace of the clock, or slower if it must. It never changes a step. */
export class Playback extends Emitter<PlaybackEvents> {
  show: Show | undefined;
  playing = false;
  loop = false;
  /** A multiple of the scenario's own speed. */
  rate = 1;
  /** The share of the wanted speed that playing reaches. */
  achieved = 1;
  /** That of later loads; see LoadOptions. */
  patience = USUAL_PATIENCE;
  /** Gives the pull of the pointer, while there is one. */
  grip: (() => Grip) | undefined;
  #goal = 0;
  #arrived = true;
  #seeking = false;
  #waiters: (() => void)[] = [];
  #visible = true;
  #rest = 0;
  #held: string | undefined;
  #reported: RunError | undefined;
  #loading: AbortController | undefined;
  #turns: Promise<unknown> = Promise.resolve();
  #lent = false;
  #undrawn = false;
  #drawCost = 0;
  /** The seconds of a frame that only drew. */
  #owed = 0;
  #watching = false;

  /** Where it is, or is on its way to. */
  get time(): number {
    return this.#seeking || !this.show ? this.#goal : this.show.time;
  }

  get seeking(): boolean {
    return this.#seeking;
  }

  get loading(): boolean {
    return this.#loading !== undefined;
  }

  get visible(): boolean {
    return this.#visible;
  }

  /** Unseen, it neither plays nor draws. */
  set visible(visible: boolean) {
    this.#visible = visible;
    this.invalidate();
  }

  /**
   * Puts a scenario on, at `time`. If that fails with an InputError, the last good show stays.
   * False if a later call has taken over.
   */
  async load(text: string, overrides: Overrides = {}, { time = 0, adapt }: { time?: number; adapt?: Adapt } = {}) {
    this.#loading?.abort();
    const loading = (this.#loading = new AbortController());
    const { signal } = loading;
    this.emit("state", undefined);
    let show = this.show;
    try {
      if (show?.pulled && time > 0 && mechanicsOf(text, overrides) === mechanicsOf(show.text, show.overrides)) {
        await this.borrow((same) => same.restage(text, adapt));
      } else {
        show = await Show.load(text, overrides, { signal, adapt, patience: this.patience });
        const deadline = performance.now() + UNSEEN_MILLISECONDS;
        while (!show.advanceToward(time, 12) && performance.now() < deadline) await nextTask();
        await this.#turns;
      }
      signal.throwIfAborted();
      if (show !== this.show) this.show?.dispose();
      this.show = show;
      this.#held = this.#reported = undefined;
      this.achieved = 1;
      this.emit("load", show);
      void this.seek(time);
      return true;
    } catch (error) {
      if (show !== this.show) show?.dispose();
      if (signal.aborted) return false;
      throw error;
    } finally {
      if (this.#loading === loading) this.#loading = undefined;
      this.#changed();
    }
  }

  /** Gives up a load or a seek that takes too long. */
  cancel(): void {
    this.#loading?.abort();
    if (this.show) void this.seek(this.show.time);
  }

  play(): void {
    if (this.show && this.time >= this.show.end) this.restart();
    this.playing = true;
    this.#changed();
  }

  pause(): void {
    this.playing = false;
    this.achieved = 1;
    if (this.show && !this.#seeking) this.#goal = this.show.time;
    this.#changed();
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  configure(settings: { loop?: boolean; rate?: number }): void {
    Object.assign(this, settings);
    this.#changed();
  }

  /** Pauses, and moves by frames: sixtieths of a second of playing. */
  step(frames: number): void {
    this.pause();
    const frame = ((this.show?.pace.speed ?? 1) * this.rate) / 60;
    void this.seek(Math.min(this.show?.end ?? 0, (Math.round(this.time / frame) + frames) * frame));
  }

  /** Back to the start, without the pulls. */
  restart(): void {
    this.show?.startAfresh();
    void this.seek(0);
  }

  /** Resolves once the show is there, or as near as it can get, or a later seek has arrived. */
  seek(time: number): Promise<void> {
    this.#goal = Math.max(0, time);
    this.#arrived = false;
    this.#seeking = true;
    this.#rest = 0;
    const arrival = new Promise<void>((resolve) => this.#waiters.push(resolve));
    // Frames stop in a hidden tab and off screen, and the promise must not.
    if (!this.#watching) void this.#seekUnseen();
    this.invalidate();
    return arrival;
  }

  /** Lends the show to a task that moves it about, such as an export. Nothing plays or is drawn meanwhile. */
  borrow<T>(task: (show: Show) => Promise<T>): Promise<T> {
    const result = this.#turns.then(async () => {
      const { show, time } = this;
      if (!show) throw new Error("no scenario is loaded");
      this.#lent = true;
      try {
        return await task(show);
      } finally {
        this.#lent = false;
        void this.seek(time);
      }
    });
    this.#turns = result.catch(() => undefined);
    return result;
  }

  /** Asks for a frame to be drawn. */
  invalidate(): void {
    if (this.#visible) requestFrame(this.#frame);
  }

  dispose(): void {
    this.#loading?.abort();
    cancelFrame(this.#frame);
    this.show?.dispose();
    this.show = undefined;
    this.playing = false;
    this.#settle();
  }

  readonly #frame = (seconds: number, milliseconds: number): void => {
    if (!this.#lent && this.#visible) this.#guarded((show) => this.#play(show, seconds, milliseconds));
  };

  /** If the engine itself stops, as it may when memory or patience runs out, the show is lost until the next load. */
  #guarded(act: (show: Show) => void): void {
    try {
      if (this.show) act(this.show);
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      this.show?.dispose();
      this.show = undefined;
      this.playing = false;
      this.#settle();
      this.emit("failure", error);
    }
  }

  #play(show: Show, seconds: number, milliseconds: number): void {
    // Where stepping and drawing together would be a long task, they take turns.
    if (this.#undrawn) {
      this.#owed = seconds;
      return this.#draw(show);
    }
    const start = performance.now();
    seconds += this.#owed;
    this.#owed = 0;
    const before = show.time;
    const wanted = seconds * show.pace.speed * this.rate;
    const isPlaying = this.playing && !this.#seeking;
    if (isPlaying && this.#arrived) this.#applyPull(show);
    // The runs of a sweep must all get to one time before the next is set.
    if (isPlaying && (this.#arrived || show.runs.length === 1)) {
      this.#goal = Math.max(before, Math.min(show.end, before + wanted));
    }
    this.#advance(show, this.#seeking ? 2 * milliseconds : milliseconds);
    if (isPlaying && show.time >= show.end) this.#finish(show, seconds);
    else if (isPlaying && wanted > 0) this.achieved += ((show.time - before) / wanted - this.achieved) * 2 * seconds;
    const stepped = performance.now() - start;
    this.#undrawn = stepped > SHORT_MILLISECONDS && stepped + this.#drawCost > LONG_MILLISECONDS;
    if (this.#undrawn) this.invalidate();
    else this.#draw(show);
  }

  #draw(show: Show): void {
    const start = performance.now();
    this.#undrawn = false;
    this.emit("frame", show);
    this.#drawCost = performance.now() - start;
    if (this.playing || !this.#arrived) this.invalidate();
  }

  #advance(show: Show, milliseconds: number): void {
    const passed = this.#seeking ? undefined : (occurrences: Occurrence[]) => this.emit("passed", occurrences);
    this.#arrived = show.advanceToward(this.#goal, milliseconds, passed);
    const { failure } = show;
    if (failure && failure !== this.#reported) this.emit("failure", (this.#reported = failure));
    if (this.#arrived && this.#seeking) this.#settle();
  }

  async #seekUnseen(): Promise<void> {
    this.#watching = true;
    while (this.#waiters.length > 0 && this.show) {
      const isUnseen = (!this.#visible || document.hidden) && !this.#lent;
      if (isUnseen) this.#guarded((show) => this.#advance(show, 12));
      await (isUnseen ? nextTask() : new Promise((resolve) => setTimeout(resolve, 100)));
    }
    this.#watching = false;
  }

  #settle(): void {
    this.#seeking = false;
    for (const resolve of this.#waiters.splice(0)) resolve();
    this.emit("state", undefined);
  }

  #finish(show: Show, seconds: number): void {
    if (!this.loop || show.failure) return this.pause();
    if ((this.#rest += seconds) > LOOP_REST) this.restart();
  }

  #applyPull(show: Show): void {
    const grip = this.grip?.();
    const held = grip && JSON.stringify(grip);
    if (held !== this.#held) show.pull(grip);
    this.#held = held;
  }

  #changed(): void {
    this.emit("state", undefined);
    this.invalidate();
  }
}

/** Equal for two scenarios that differ at most in these sections of their presentation. */
export function mechanicsOf(text: string, overrides: Overrides): string {
  const { notes, view, draw, plots, ...mechanics } = readWritten(text);
  return JSON.stringify([mechanics, mergeOverrides({}, overrides)]);
}
