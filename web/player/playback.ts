import { RunError } from "../engine/errors.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Occurrence } from "../engine/scene.ts";
import { nextTask } from "../engine/slices.ts";
import { Answers } from "./answers/answers.ts";
import { Previewer } from "./answers/previewer.ts";
import { Emitter } from "./emitter.ts";
import { cancelFrame, requestFrame } from "./loop.ts";
import { readWritten } from "./runs/render-model.ts";
import { Ensemble, type PresentationFilter, type MouseSpring } from "./runs/ensemble.ts";

export interface PlaybackEvents {
  /** An ensemble has loaded, or its presentation was replaced. */
  load: Ensemble;
  /** Views should draw now. */
  frame: Ensemble;
  /** Playing, looping, the rate or what is being waited for has changed. */
  state: undefined;
  /** An impact or event that playing has just passed. A listener that pauses stops the run at its time. */
  passed: Occurrence;
  failure: RunError;
  /** The user wants the params that a study has found. */
  adopt: Record<string, number>;
}

/** The milliseconds for which a scenario may hold up a page, unless its reader says otherwise. */
export const DEFAULT_PATIENCE = 2000;
/** Seconds that the last picture stays before a loop starts again. */
const LOOP_PAUSE_SECONDS = 0.6;
/** A new ensemble may take this long to get to its time unseen, so that quick edits do not flicker. */
const UNSEEN_MILLISECONDS = 120;
const [SHORT_MILLISECONDS, LONG_MILLISECONDS] = [4, 34];

/** The time loop: it plays an ensemble at the pace of the clock, or slower if it must. It never changes a step. */
export class Playback extends Emitter<PlaybackEvents> {
  ensemble: Ensemble | undefined;
  playing = false;
  loop = false;
  /** A multiple of the scenario's own speed. */
  rate = 1;
  /** The share of the wanted speed that playing reaches. */
  achieved = 1;
  /** For later loads; see LoadOptions. */
  patience = DEFAULT_PATIENCE;
  /** Gives the spring from the pointer to a body, while the user pulls one. */
  mouseSpring: (() => MouseSpring) | undefined;
  readonly answers = new Answers(() => {
    if (this.ensemble) this.previewer.follow(this.ensemble);
    this.#changed();
  });
  /** While it has a preview, the scene shows that and the run stands still. */
  readonly previewer = new Previewer(() => this.#changed());
  #targetTime = 0;
  #arrived = true;
  #seeking = false;
  #waiters: (() => void)[] = [];
  #visible = true;
  #secondsAtEnd = 0;
  #appliedSpring: string | undefined;
  #reported: RunError | undefined;
  #loading: AbortController | undefined;
  #exclusiveTasks: Promise<unknown> = Promise.resolve();
  #isInExclusiveUse = false;
  #isDrawPending = false;
  #drawCost = 0;
  /** The seconds of a frame that only drew, which the next frame makes up. */
  #carriedSeconds = 0;
  #isSeekingUnseen = false;
  /** Where the load that is under way will seek to. */
  #timeAfterLoad = 0;
  /** The time of the occurrence whose listeners are running. */
  #occurrenceTime: number | undefined;

  /** The present time, or during a seek its target. */
  get time(): number {
    return this.#seeking || !this.ensemble ? this.#targetTime : this.ensemble.time;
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
    if (visible) void this.answers.start();
    this.invalidate();
  }

  /**
   * Loads a scenario and seeks to `time`. If that fails with an InputError, the last good ensemble stays.
   * False if a later call has taken over.
   */
  async load(
    text: string,
    overrides: Overrides = {},
    { time = 0, filter }: { time?: number; filter?: PresentationFilter } = {},
  ) {
    this.#loading?.abort();
    const loading = (this.#loading = new AbortController());
    const { signal } = loading;
    this.#timeAfterLoad = time;
    this.emit("state", undefined);
    let ensemble = this.ensemble;
    try {
      if (
        ensemble?.pulled &&
        time > 0 &&
        mechanicsOf(text, overrides) === mechanicsOf(ensemble.text, ensemble.overrides)
      ) {
        await this.exclusively((same) => same.setPresentation(text, filter));
      } else {
        ensemble = await Ensemble.load(text, overrides, {
          signal,
          filter,
          patience: this.patience,
          previous: ensemble,
        });
        const deadline = performance.now() + UNSEEN_MILLISECONDS;
        while (!ensemble.advanceToward(time, 12) && performance.now() < deadline) await nextTask();
        await this.#exclusiveTasks;
      }
      signal.throwIfAborted();
      if (ensemble !== this.ensemble) this.ensemble?.dispose();
      this.ensemble = ensemble;
      this.#appliedSpring = this.#reported = undefined;
      this.achieved = 1;
      this.#loading = undefined;
      this.answers.assign(ensemble);
      this.previewer.follow(ensemble);
      if (this.#visible) void this.answers.start();
      this.emit("load", ensemble);
      void this.#seek(this.#timeAfterLoad);
      return true;
    } catch (error) {
      if (ensemble !== this.ensemble) ensemble?.dispose();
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
    if (this.ensemble) void this.seek(this.ensemble.time);
  }

  /** Shows a row of a study in the scene, or goes back to the run if it is shown already. */
  togglePreview(study: string, row: number): void {
    const { choice } = this.previewer;
    if (choice?.study === study && choice.row === row) return this.previewer.end();
    this.pause();
    if (this.ensemble?.hasScene) this.previewer.choose(this.ensemble, study, row);
  }

  adopt(params: Record<string, number>): void {
    this.emit("adopt", params);
  }

  play(): void {
    this.previewer.end();
    if (this.ensemble && this.time >= this.ensemble.end) this.restart();
    this.playing = true;
    this.#changed();
  }

  pause(): void {
    this.playing = false;
    this.achieved = 1;
    if (this.ensemble && !this.#seeking) {
      if (this.#occurrenceTime === undefined) this.#targetTime = this.ensemble.time;
      else {
        void this.seek(this.#occurrenceTime);
        this.finishSeek();
      }
    }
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
    const frame = ((this.ensemble?.timing.speed ?? 1) * this.rate) / 60;
    void this.seek(Math.min(this.ensemble?.end ?? 0, (Math.round(this.time / frame) + frames) * frame));
  }

  /** Back to the start, without the pulls. */
  restart(): void {
    this.ensemble?.resetAtStart();
    void this.seek(0);
  }

  /** Resolves once the ensemble is there, or as near as it can get, or a later seek has arrived. */
  seek(time: number): Promise<void> {
    this.previewer.end();
    this.#timeAfterLoad = time;
    return this.#seek(time);
  }

  /** Brings a run that was added to the ensemble to the present time. */
  synchronise(): Promise<void> {
    return this.#seek(this.time);
  }

  /** Does the rest of a seek at once, for at most `patience`. */
  finishSeek(): void {
    if (this.#seeking && !this.#isInExclusiveUse) this.#guarded((ensemble) => this.#advance(ensemble, this.patience));
  }

  #seek(time: number): Promise<void> {
    this.#targetTime = Math.max(0, time);
    this.#arrived = false;
    this.#seeking = true;
    this.#secondsAtEnd = 0;
    const arrival = new Promise<void>((resolve) => this.#waiters.push(resolve));
    // Animation frames stop in a hidden tab and off screen, but the seek must still finish.
    if (!this.#isSeekingUnseen) void this.#seekUnseen();
    this.invalidate();
    return arrival;
  }

  /** Runs a task that moves the ensemble in time, such as an export. Nothing plays or is drawn meanwhile. */
  exclusively<T>(task: (ensemble: Ensemble) => Promise<T>): Promise<T> {
    const result = this.#exclusiveTasks.then(async () => {
      const { ensemble, time } = this;
      if (!ensemble) throw new Error("no scenario is loaded");
      this.#isInExclusiveUse = true;
      const { span } = ensemble;
      try {
        return await task(ensemble);
      } finally {
        this.#isInExclusiveUse = false;
        ensemble.forgetAfter(span);
        void this.#seek(time);
      }
    });
    this.#exclusiveTasks = result.catch(() => undefined);
    return result;
  }

  /** Asks for a frame to be drawn. */
  invalidate(): void {
    if (this.#visible) requestFrame(this.#frame);
  }

  dispose(): void {
    this.#loading?.abort();
    this.answers.dispose();
    this.previewer.end();
    cancelFrame(this.#frame);
    this.ensemble?.dispose();
    this.ensemble = undefined;
    this.playing = false;
    this.#settle();
  }

  readonly #frame = (seconds: number, milliseconds: number): void => {
    if (!this.#isInExclusiveUse && this.#visible)
      this.#guarded((ensemble) => this.#play(ensemble, seconds, milliseconds));
  };

  /** If the engine itself stops, out of memory or patience, the ensemble is lost until the next load. */
  #guarded(act: (ensemble: Ensemble) => void): void {
    try {
      if (this.ensemble) act(this.ensemble);
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      this.answers.dispose();
      this.previewer.end();
      this.ensemble?.dispose();
      this.ensemble = undefined;
      this.playing = false;
      this.#settle();
      this.emit("failure", error);
    }
  }

  #play(ensemble: Ensemble, seconds: number, milliseconds: number): void {
    // If stepping and drawing in one frame would be a long task for the browser, they use alternate frames.
    if (this.#isDrawPending) {
      this.#carriedSeconds = seconds;
      return this.#draw(ensemble);
    }
    const start = performance.now();
    seconds += this.#carriedSeconds;
    this.#carriedSeconds = 0;
    this.previewer.preview?.advance(seconds * this.rate, milliseconds);
    const before = ensemble.time;
    const wanted = seconds * ensemble.timing.speed * this.rate;
    const isPlaying = this.playing && !this.#seeking;
    if (isPlaying && this.#arrived) this.#applyPull(ensemble);
    // The runs of a sweep must all get to one time before the next is set.
    if (isPlaying && (this.#arrived || ensemble.runs.length === 1)) {
      this.#targetTime = Math.max(before, Math.min(ensemble.end, before + wanted));
    }
    this.#advance(ensemble, this.#seeking ? 2 * milliseconds : milliseconds);
    const isStillPlaying = isPlaying && this.playing && !this.#seeking;
    if (isStillPlaying && ensemble.time >= ensemble.end) this.#finish(ensemble, seconds);
    else if (isStillPlaying && wanted > 0)
      this.achieved += ((ensemble.time - before) / wanted - this.achieved) * 2 * seconds;
    const stepped = performance.now() - start;
    this.#isDrawPending = stepped > SHORT_MILLISECONDS && stepped + this.#drawCost > LONG_MILLISECONDS;
    if (this.#isDrawPending) this.invalidate();
    else this.#draw(ensemble);
  }

  #draw(ensemble: Ensemble): void {
    const start = performance.now();
    this.#isDrawPending = false;
    this.emit("frame", ensemble);
    this.#drawCost = performance.now() - start;
    if (this.playing || !this.#arrived || this.previewer.preview?.moves) this.invalidate();
  }

  #advance(ensemble: Ensemble, milliseconds: number): void {
    const occurrences: Occurrence[][] = [];
    const passed = this.#seeking ? undefined : (some: Occurrence[]) => occurrences.push(some);
    this.#arrived = ensemble.advanceToward(this.#targetTime, milliseconds, passed);
    const { failure } = ensemble;
    if (failure && failure !== this.#reported) this.emit("failure", (this.#reported = failure));
    if (this.#arrived && this.#seeking && !this.loading) this.#settle();
    this.#announce(occurrences.flat());
  }

  /** A listener may pause or seek, and the occurrences later than its own have then not happened. */
  #announce(occurrences: Occurrence[]): void {
    const target = this.#targetTime;
    for (const occurrence of occurrences) {
      const isInterrupted = this.#seeking || this.#targetTime !== target;
      if (isInterrupted && occurrence.time !== this.#occurrenceTime) break;
      this.#occurrenceTime = occurrence.time;
      this.emit("passed", occurrence);
    }
    if (occurrences.length > 0) this.#occurrenceTime = undefined;
  }

  async #seekUnseen(): Promise<void> {
    this.#isSeekingUnseen = true;
    while (this.#waiters.length > 0 && this.ensemble) {
      const isUnseen = (!this.#visible || document.hidden) && !this.#isInExclusiveUse && !this.loading;
      if (isUnseen) this.#guarded((ensemble) => this.#advance(ensemble, 12));
      await (isUnseen ? nextTask() : new Promise((resolve) => setTimeout(resolve, 100)));
    }
    this.#isSeekingUnseen = false;
  }

  #settle(): void {
    this.#seeking = false;
    for (const resolve of this.#waiters.splice(0)) resolve();
    this.emit("state", undefined);
  }

  #finish(ensemble: Ensemble, seconds: number): void {
    // Starting again would drop the pulls, which the user may want to look at or export.
    if (!this.loop || ensemble.failure || ensemble.pulled) return this.pause();
    if ((this.#secondsAtEnd += seconds) > LOOP_PAUSE_SECONDS) this.restart();
  }

  #applyPull(ensemble: Ensemble): void {
    const mouseSpring = this.mouseSpring?.();
    const held = mouseSpring && JSON.stringify(mouseSpring);
    if (held !== this.#appliedSpring) ensemble.pull(mouseSpring);
    this.#appliedSpring = held;
  }

  #changed(): void {
    this.emit("state", undefined);
    this.invalidate();
  }
}

/** A key that is equal for two scenarios which differ only in their notes, view, drawings and plots. */
export function mechanicsOf(text: string, overrides: Overrides): string {
  const { notes, view, draw, plots, ...mechanics } = readWritten(text);
  return JSON.stringify([mechanics, mergeOverrides({}, overrides)]);
}
