import type { Point } from "../../engine/description.ts";
import type { View } from "../../engine/presentation/index.ts";
import type { Probe } from "../../engine/probe.ts";
import { Bounds } from "./bounds.ts";
import { extentOf } from "./extent.ts";
import type { Run } from "./run.ts";

/** Looking ahead is counted in slices of work, not timed, so that a still is the same on every machine. */
const LOOK_AHEAD_SLICES = 40;
const LOOK_AHEAD_SAMPLES = 40;
const LOOK_AHEAD_BODIES = 2000;
/** In a run without end, something that falls forever must not take the view with it. */
const MAX_GROWTH = 6;
/** Nor in a run with an end: if the motion outgrows the start by the first factor, the view grows by the second. */
const RUNAWAY_GROWTH = 15;
const RUNAWAY_VIEW = 3;

/** What the view keeps in sight: the scenario's ranges, or else the motion. */
export class Framing {
  readonly #runs: Run[];
  readonly #follow: Probe | undefined;
  readonly #x: number[] | undefined;
  readonly #y: number[] | undefined;
  #limit = Infinity;
  #seen = new Bounds();

  /** The runs must be at time 0. */
  constructor(runs: Run[], view: View, endless: boolean) {
    const [first] = runs;
    this.#runs = runs;
    this.#follow = view.follow && first.simulation.probe(view.follow);
    this.#x = view.x?.map((end) => first.constant(end));
    this.#y = view.y?.map((end) => first.constant(end));
    this.includePresent();
    this.#limit = endless || view.follow ? MAX_GROWTH * (this.#seen.size || 1) : Infinity;
  }

  get isFixed(): boolean {
    return this.#x !== undefined && this.#y !== undefined;
  }

  dispose(): void {
    this.#follow?.dispose();
  }

  /** The followed point, to which `box` is relative. */
  origin(): Point {
    const [x, y] = this.#follow?.read() ?? [0, 0];
    return Number.isFinite(x + y) ? [x, y] : [0, 0];
  }

  /** Never empty, and never a single point. */
  get box(): Bounds {
    const seen = this.#seen.empty ? new Bounds(-2, 2, -1.5, 1.5) : this.#seen;
    const pad = seen.size > 0 ? 0.07 * seen.size : 1;
    const [left, right] = this.#x ?? [seen.left - pad, seen.right + pad];
    const [bottom, top] = this.#y ?? [seen.bottom - pad, seen.top + pad];
    return new Bounds(left, right, bottom, top);
  }

  /** Grows the bounds to hold the scene as it is now. False, with no change, if they would pass the limit. */
  includePresent(runs = this.#runs): boolean {
    if (this.isFixed) return true;
    const [x, y] = this.origin();
    const grown = runs.reduce((box, run) => box.joined(extentOf(run), x, y), this.#seen);
    if (grown.size > this.#limit) return false;
    this.#seen = grown;
    return true;
  }

  /** Runs a little ahead, so that the view need not move later. It yields between slices of work. */
  *lookAhead(span: number): Generator<void> {
    if (this.isFixed || this.#runs[0].model.count > LOOK_AHEAD_BODIES) return;
    const last = this.#runs.length - 1;
    const sampled = [...new Set([0, last >> 1, last])].map((index) => this.#runs[index]);
    const start = this.#seen;
    const bounds = [start];
    let slices = LOOK_AHEAD_SLICES;
    for (let k = 1; k <= LOOK_AHEAD_SAMPLES && slices > 0; k++) {
      // Uneven times, so that a periodic motion is not always met in one place.
      const time = (span * (k - 0.5 * ((k * 0.618) % 1))) / LOOK_AHEAD_SAMPLES;
      for (const run of sampled) while (!run.advanceToward(time, 0) && --slices > 0) yield;
      if (!this.includePresent(sampled)) {
        this.#seen = start;
        break;
      }
      bounds.push(this.#seen);
      yield;
    }
    const size = start.size && Math.max(start.size, 1);
    const isStillGrowing = this.#seen.size > 1.001 * (bounds.at(-2) ?? start).size;
    if (size > 0 && isStillGrowing && this.#seen.size > RUNAWAY_GROWTH * size) {
      this.#limit = RUNAWAY_VIEW * size;
      this.#seen = bounds.findLast((one) => one.size <= this.#limit) ?? start;
    }
    for (const run of sampled) while (!run.advanceToward(0, 0)) yield;
  }
}
