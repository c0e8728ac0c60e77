import { InputError, RunError } from "../engine/errors.ts";
import { Comparison, type Horizon } from "../engine/horizon.ts";
import { loadShadow } from "../engine/load.ts";
import { Emitter } from "./emitter.ts";
import { formatNumber } from "./paint/numbers.ts";
import type { Playback } from "./playback.ts";
import { Run } from "./show/run.ts";
import type { Show } from "./show/show.ts";

/** A slider that is being dragged loads many shows, and only the last is worth checking. */
const SETTLE_MILLISECONDS = 500;
const SLICE_MILLISECONDS = 6;
/** Past this much work, or with this many bodies, it waits to be asked: a page must not drain a battery unbidden. */
const UNASKED_MILLISECONDS = 20_000;
const UNASKED_BODIES = 5000;

type State = "off" | "working" | "waiting" | "done" | "failed";

/** A page that plays may never be idle, so a slice is taken now and then regardless. */
function idle(): Promise<unknown> {
  return new Promise((resolve) =>
    "requestIdleCallback" in globalThis ? requestIdleCallback(resolve, { timeout: 200 }) : setTimeout(resolve, 30),
  );
}

/** Works out, in idle time, how long the picture is true. Of a sweep, it finds the run that goes wrong first. */
export class Trust extends Emitter<{ change: undefined }> {
  #found: (Horizon & { run: Run }) | undefined;
  #state: State = "off";
  #ghost = false;
  #enabled = false;
  #allowance = 0;
  #job: AbortController | undefined;
  #wake: (() => void) | undefined;
  readonly #playback: Playback;

  constructor(playback: Playback) {
    super();
    this.#playback = playback;
    playback.on("load", (show) => {
      this.#start(show);
      void this.#placeGhost();
    });
    playback.on("frame", (show) => {
      this.#wake?.();
      // An endless run has gone past what was checked.
      if (this.#state === "done" && this.#found?.trustedToEnd && show.span > this.#found.time) this.#start(show);
    });
  }

  /** The time after which the picture cannot be trusted, if one is known. */
  get horizon(): number | undefined {
    return this.#found && !this.#found.trustedToEnd && !this.#playback.show?.pulled ? this.#found.time : undefined;
  }

  /** Whether it has stopped until `goOn` is called. */
  get isWaiting(): boolean {
    return this.#state === "waiting";
  }

  get ghost(): boolean {
    return this.#ghost;
  }

  get sentence(): string {
    const found = this.#found;
    if (this.#playback.show?.pulled) return "A run with pulls is not checked. Restart to drop them.";
    if (this.#state === "working") return "Checking how long this picture is true…";
    if (this.#state === "waiting") return "Checking how long this picture is true takes a while here.";
    if (this.#state === "failed") return "How long this picture is true could not be checked.";
    if (!found) return "";
    const [time, distance] = [`${formatNumber(found.time, 3)} s`, formatNumber(found.distance, 2)];
    const within = `to within ${distance}${found.run.cast.count > 0 ? " m" : ""}`;
    if (found.trustedToEnd) return `True for all ${time}: a more exact run agrees ${within}.`;
    const after = found.reason === "parted" ? "and then they part" : "and then one cannot go on";
    return `True until ${time}${found.run.label && ` (${found.run.label})`}: a more exact run agrees ${within}, ${after}.`;
  }

  set enabled(enabled: boolean) {
    if (enabled === this.#enabled) return;
    this.#enabled = enabled;
    if (this.#playback.show) this.#start(this.#playback.show);
  }

  goOn(): void {
    this.#allowance = Infinity;
    this.#wake?.();
  }

  /** Shows the more exact run, faintly, beside the one that is checked. */
  showGhost(ghost: boolean): void {
    this.#ghost = ghost;
    this.#enter(this.#state);
    void this.#placeGhost();
  }

  dispose(): void {
    this.#job?.abort();
    this.#wake?.();
  }

  #start(show: Show): void {
    this.dispose();
    this.#found = undefined;
    const isEmpty = !show.description.entries.some(({ section }) => /bodies|coordinates|variables/.test(section));
    if (!this.#enabled || isEmpty) return this.#enter("off");
    const { signal } = (this.#job = new AbortController());
    this.#allowance = show.runs[0].cast.count > UNASKED_BODIES ? 0 : UNASKED_MILLISECONDS;
    this.#enter("working");
    this.#check(show, signal).catch((error: unknown) => {
      if (signal.aborted) return;
      this.#enter("failed");
      if (!(error instanceof InputError || error instanceof RunError)) reportError(error);
    });
  }

  async #check(show: Show, signal: AbortSignal): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    const until = show.span;
    let worst: (Horizon & { run: Run }) | undefined;
    for (const run of show.runs) {
      await this.#turn(signal);
      const comparison = await Comparison.start(run.simulation, { until, signal });
      try {
        // Once a run has lasted longer than the worst so far, the rest of it does not matter.
        while (!comparison.result && !(worst && comparison.time > worst.time)) {
          await this.#turn(signal);
          comparison.advance(SLICE_MILLISECONDS);
          this.#allowance -= SLICE_MILLISECONDS;
        }
        const { result } = comparison;
        if (result && (!worst || result.time < worst.time)) worst = { ...result, run };
      } finally {
        comparison.dispose();
      }
    }
    this.#found = worst;
    this.#enter("done");
    if (worst?.run.index) await this.#placeGhost();
  }

  /** Waits until it may work: the player is seen, the allowance lasts, and the browser is idle. */
  async #turn(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && (this.#allowance <= 0 || !this.#playback.visible)) {
      if (this.#allowance <= 0 && this.#state !== "waiting") this.#enter("waiting");
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    await idle();
    signal.throwIfAborted();
    if (this.#state !== "working") this.#enter("working");
  }

  async #placeGhost(): Promise<void> {
    const playback = this.#playback;
    const { show } = playback;
    if (!show || (!this.#ghost && !show.ghost)) return;
    const run = this.#found?.run ?? show.runs[0];
    const shadow = this.#ghost ? await loadShadow(run.simulation).catch(() => undefined) : undefined;
    if (playback.show !== show || this.#ghost !== Boolean(shadow)) return shadow?.dispose();
    show.ghost?.simulation.dispose();
    show.ghost = shadow && new Run(shadow, run.cast, run.index);
    const draw = show.presentation.draw.filter(({ type }) => type !== "trail" && type !== "front");
    show.ghost?.present({ ...show.presentation, draw, plots: [] }, show.pace);
    await playback.seek(playback.time);
  }

  #enter(state: State): void {
    this.#state = state;
    this.emit("change", undefined);
    this.#playback.invalidate();
  }
}
