import { InputError } from "./errors.ts";
import type { Handle } from "./handle.ts";
import { loadMotion, loadShadow } from "./load.ts";
import type { NativeComparison } from "./native.ts";
import { checkTime, type Simulation } from "./simulation.ts";
import { WORK_SLICE, workFor, workInSlices } from "./slices.ts";

export interface VerifyOptions {
  /** How far to look; the scenario's duration, or 10 s, unless given. */
  until?: number;
  /** What counts as agreeing; a thousandth of the scene's size unless given. */
  distance?: number;
  signal?: AbortSignal;
}

/** Positions are right to `distance` until `time`. */
export interface Horizon {
  time: number;
  distance: number;
  trustedToEnd: boolean;
  /** What ends it: the time asked for, an error above the distance, or a run that cannot go on. */
  reason: "end" | "parted" | "stopped";
}

const REASONS = ["end", "parted", "stopped"] as const;
const DEFAULT_UNTIL = 10;

/** @internal The search for a horizon, in slices. It has a run and a shadow of its own, which it frees when done. */
export class Comparison {
  /** How far it has looked. */
  time = 0;
  result: Horizon | undefined;
  readonly #handle: Handle<NativeComparison>;
  readonly #simulations: Simulation[];

  private constructor(handle: Handle<NativeComparison>, simulations: Simulation[]) {
    this.#handle = handle;
    this.#simulations = simulations;
  }

  static async start(simulation: Simulation, { until, distance, signal }: VerifyOptions = {}): Promise<Comparison> {
    until ??= simulation.description.duration ?? DEFAULT_UNTIL;
    checkTime(until);
    if (distance !== undefined) checkDistance(distance);
    const { text, options } = simulation.source;
    const pair: Simulation[] = [];
    try {
      pair.push(await loadMotion(text, { ...options, signal }));
      pair.push(await loadShadow(simulation, signal));
      return new Comparison(pair[0].compareWith(pair[1], until, distance ?? 0), pair);
    } catch (error) {
      for (const loaded of pair) loaded.dispose();
      throw error;
    }
  }

  /** Works for about `milliseconds`. True once there is a result. */
  advance(milliseconds: number): boolean {
    if (this.result) return true;
    const done = workFor(milliseconds, () => this.#handle.call((native) => native.resume(WORK_SLICE)));
    this.time = this.#handle.call((native) => native.time());
    if (!done) return false;
    const [time, distance, reason] = this.#handle.array((native) => native.horizon());
    this.result = { time, distance, trustedToEnd: reason === 0, reason: REASONS[reason] };
    this.dispose();
    return true;
  }

  dispose(): void {
    this.#handle.dispose();
    for (const simulation of this.#simulations) simulation.dispose();
  }
}

/** @internal */
export async function findHorizon(simulation: Simulation, options: VerifyOptions): Promise<Horizon> {
  const comparison = await Comparison.start(simulation, options);
  try {
    while (!comparison.result) await workInSlices(() => comparison.advance(0), options.signal);
    return comparison.result;
  } finally {
    comparison.dispose();
  }
}

/** @internal */
export function checkDistance(distance: number): number {
  if (!(Number.isFinite(distance) && distance > 0))
    throw new InputError(`a distance is a finite number above 0, not ${distance}`);
  return distance;
}

/** @internal One sentence, which starts with the time. */
export function describeHorizon({ time, distance, reason }: Horizon): string {
  const until = `${Number(time.toPrecision(reason === "end" ? 9 : 4))} s`;
  const agree = `a more exact run agrees to within ${Number(distance.toPrecision(3))}`;
  if (reason === "end") return `${until}, the end of the run: ${agree} throughout.`;
  return `${until}: until then ${agree}; ${reason === "parted" ? "then the two part" : "then one of the two cannot go on"}.`;
}
