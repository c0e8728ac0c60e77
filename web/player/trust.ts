import { InputError, RunError } from "../engine/errors.ts";
import { Comparison, type Horizon } from "../engine/horizon.ts";
import { loadReference } from "../engine/load.ts";
import { Emitter } from "./emitter.ts";
import { formatNumber } from "./paint/numbers.ts";
import type { Playback } from "./playback.ts";
import { Run } from "./runs/run.ts";
import type { Ensemble } from "./runs/ensemble.ts";

/** A slider that is being dragged loads many ensembles, and only the last is worth checking. */
const SETTLE_MILLISECONDS = 500;
const SLICE_MILLISECONDS = 6;
/** Past this much work, or with this many bodies, the check waits for the user, to spare the battery. */
const AUTOMATIC_MILLISECONDS = 20_000;
const AUTOMATIC_BODIES = 5000;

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
  #budget = 0;
  #job: AbortController | undefined;
  #wake: (() => void) | undefined;
  readonly #playback: Playback;

  constructor(playback: Playback) {
    super();
    this.#playback = playback;
    playback.on("load", (ensemble) => {
      this.#start(ensemble);
      void this.#placeGhost();
    });
    playback.on("frame", (ensemble) => {
      this.#wake?.();
      // An endless run has gone past what was checked.
      if (this.#state === "done" && this.#found?.trustedToEnd && ensemble.span > this.#found.time)
        this.#start(ensemble);
    });
  }

  /** The time after which the picture cannot be trusted, if one is known. */
  get horizon(): number | undefined {
    return this.#found && !this.#found.trustedToEnd && !this.#playback.ensemble?.pulled ? this.#found.time : undefined;
  }

  /** Whether the check is suspended until `resume` is called. */
  get isWaiting(): boolean {
    return this.#state === "waiting";
  }

  get ghost(): boolean {
    return this.#ghost;
  }

  get sentence(): string {
    const found = this.#found;
    if (this.#playback.ensemble?.pulled) return "A run with pulls is not checked. Restart to drop them.";
    if (this.#state === "working") return "Checking how long this picture is true…";
    if (this.#state === "waiting") return "Checking how long this picture is true takes a while here.";
    if (this.#state === "failed") return "How long this picture is true could not be checked.";
    if (!found) return "";
    const [time, distance] = [`${formatNumber(found.time, 3)} s`, formatNumber(found.distance, 2)];
    const within = `to within ${distance}${found.run.model.count > 0 ? " m" : ""}`;
    const { runs = [], sweepSize = 0 } = this.#playback.ensemble ?? {};
    const which = sweepSize > runs.length ? `, in the ${runs.length} runs that play` : "";
    if (found.trustedToEnd) return `True for all ${time}${which}: a more exact run agrees ${within}.`;
    const endings = { parted: "they part", stopped: "one cannot go on", faulty: "one fails its self-check", end: "" };
    const after = `and then ${endings[found.reason]}`;
    return `True until ${time}${found.run.label && ` (${found.run.label})`}: a more exact run agrees ${within}, ${after}.`;
  }

  set enabled(enabled: boolean) {
    if (enabled === this.#enabled) return;
    this.#enabled = enabled;
    if (this.#playback.ensemble) this.#start(this.#playback.ensemble);
  }

  resume(): void {
    this.#budget = Infinity;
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

  #start(ensemble: Ensemble): void {
    this.dispose();
    this.#found = undefined;
    const isEmpty = !ensemble.description.entries.some(({ section }) => /bodies|coordinates|variables/.test(section));
    if (!this.#enabled || isEmpty) return this.#enter("off");
    const { signal } = (this.#job = new AbortController());
    this.#budget = ensemble.runs[0].model.count > AUTOMATIC_BODIES ? 0 : AUTOMATIC_MILLISECONDS;
    this.#enter("working");
    this.#check(ensemble, signal).catch((error: unknown) => {
      if (signal.aborted) return;
      this.#enter("failed");
      if (!(error instanceof InputError || error instanceof RunError)) reportError(error);
    });
  }

  async #check(ensemble: Ensemble, signal: AbortSignal): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    const until = ensemble.span;
    let worst: (Horizon & { run: Run }) | undefined;
    for (const run of ensemble.runs) {
      await this.#waitForTurn(signal);
      const comparison = await Comparison.start(run.simulation, { until, signal });
      try {
        // Once a run has lasted longer than the worst so far, the rest of it does not matter.
        while (!comparison.result && !(worst && comparison.time > worst.time)) {
          await this.#waitForTurn(signal);
          comparison.advance(SLICE_MILLISECONDS);
          this.#budget -= SLICE_MILLISECONDS;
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

  /** Waits until the player is visible, some budget is left, and the browser is idle. */
  async #waitForTurn(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && (this.#budget <= 0 || !this.#playback.visible)) {
      if (this.#budget <= 0 && this.#state !== "waiting") this.#enter("waiting");
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    await idle();
    signal.throwIfAborted();
    if (this.#state !== "working") this.#enter("working");
  }

  async #placeGhost(): Promise<void> {
    const playback = this.#playback;
    const { ensemble } = playback;
    if (!ensemble || (!this.#ghost && !ensemble.ghost)) return;
    const run = this.#found?.run ?? ensemble.runs[0];
    const reference = this.#ghost ? await loadReference(run.simulation).catch(() => undefined) : undefined;
    if (playback.ensemble !== ensemble || this.#ghost !== Boolean(reference)) return reference?.dispose();
    ensemble.ghost?.simulation.dispose();
    ensemble.ghost = reference && new Run(reference, run.model, run.index);
    const draw = ensemble.presentation.draw.filter(({ type }) => type !== "trail" && type !== "front");
    ensemble.ghost?.present({ ...ensemble.presentation, draw, plots: [] }, ensemble.timing);
    await playback.synchronise();
  }

  #enter(state: State): void {
    this.#state = state;
    this.emit("change", undefined);
    this.#playback.invalidate();
  }
}
