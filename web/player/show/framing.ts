import type { Point } from "../../engine/description.ts";
import type { View } from "../../engine/presentation/index.ts";
import type { Probe } from "../../engine/probe.ts";
import { Box } from "./box.ts";
import { extentOf } from "./extent.ts";
import type { Run } from "./run.ts";

/** Looking ahead is counted in slices of work, not timed, so that a still is the same on every machine. */
const SCOUT_SLICES = 40;
const SCOUT_LOOKS = 40;
const SCOUT_BODIES = 2000;
/** In a run without end, something that falls forever must not take the view with it. */
const MOST_GROWTH = 6;

/** What the view keeps in sight: the scenario's ranges, or else the motion. */
export class Framing {
  readonly #runs: Run[];
  readonly #follow: Probe | undefined;
  readonly #x: number[] | undefined;
  readonly #y: number[] | undefined;
  readonly #limit: number;
  #seen = new Box();

  /** The runs must be at time 0. */
  constructor(runs: Run[], view: View, endless: boolean) {
    const [first] = runs;
    this.#runs = runs;
    this.#follow = view.follow && first.simulation.probe(view.follow);
    this.#x = view.x?.map((end) => first.constant(end));
    this.#y = view.y?.map((end) => first.constant(end));
    this.#limit = Infinity;
    this.look();
    this.#limit = endless || view.follow ? MOST_GROWTH * (this.#seen.size || 1) : Infinity;
  }

  get isFixed(): boolean {
    return this.#x !== undefined && this.#y !== undefined;
  }

  dispose(): void {
    this.#follow?.dispose();
  }

  /** What `box` is measured from. */
  origin(): Point {
    const [x, y] = this.#follow?.read() ?? [0, 0];
    return Number.isFinite(x + y) ? [x, y] : [0, 0];
  }

  /** Never empty, and never a single point. */
  get box(): Box {
    const seen = this.#seen.empty ? new Box(-2, 2, -1.5, 1.5) : this.#seen;
    const pad = seen.size > 0 ? 0.07 * seen.size : 1;
    const [left, right] = this.#x ?? [seen.left - pad, seen.right + pad];
    const [bottom, top] = this.#y ?? [seen.bottom - pad, seen.top + pad];
    return new Box(left, right, bottom, top);
  }

  /** Takes in where things are now. False if that would be past the limit. */
  look(runs = this.#runs): boolean {
    if (this.isFixed) return true;
    const [x, y] = this.origin();
    const grown = runs.reduce((box, run) => box.joined(extentOf(run), x, y), this.#seen);
    if (grown.size > this.#limit) return false;
    this.#seen = grown;
    return true;
  }

  /** Runs a little ahead, so that the view need not move later. It yields between slices of work. */
  *scout(span: number): Generator<void> {
    if (this.isFixed || this.#runs[0].cast.count > SCOUT_BODIES) return;
    const last = this.#runs.length - 1;
    const scouts = [...new Set([0, last >> 1, last])].map((index) => this.#runs[index]);
    const start = this.#seen;
    let slices = SCOUT_SLICES;
    for (let k = 1; k <= SCOUT_LOOKS && slices > 0; k++) {
      // Uneven times, so that a periodic motion is not always met in one place.
      const time = (span * (k - 0.5 * ((k * 0.618) % 1))) / SCOUT_LOOKS;
      for (const run of scouts) while (!run.advanceToward(time, 0) && --slices > 0) yield;
      if (!this.look(scouts)) {
        this.#seen = start;
        break;
      }
      yield;
    }
    for (const run of scouts) while (!run.advanceToward(0, 0)) yield;
  }
}
