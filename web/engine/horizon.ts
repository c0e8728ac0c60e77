import type { Description } from "./description.ts";
import { InputError } from "./errors.ts";
import { Handle } from "./handle.ts";
import { loadInCore } from "./loader.ts";
import type { NativeHorizonSearch, NativeSimulation } from "./native.ts";
import { checkTime, type LoadOptions } from "./options.ts";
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
  /** What ends it: the time asked for, an error above the distance, a run that cannot go on, or a failed self-check. */
  reason: "end" | "parted" | "stopped" | "faulty";
}

/** What a comparison needs of a simulation: enough to run it again. */
interface Verifiable {
  description: Description;
  source: { text: string; options: LoadOptions };
}

const REASONS = ["end", "parted", "stopped", "faulty"] as const;
const DEFAULT_UNTIL = 10;

/** @internal The search for a horizon, in slices. It has a run and a reference of its own, which it frees when done. */
export class Comparison {
  /** How far it has looked. */
  time = 0;
  result: Horizon | undefined;
  readonly #handle: Handle<NativeHorizonSearch>;
  readonly #runs: Handle<NativeSimulation>[];

  private constructor(handle: Handle<NativeHorizonSearch>, runs: Handle<NativeSimulation>[]) {
    this.#handle = handle;
    this.#runs = runs;
  }

  static async start(simulation: Verifiable, { until, distance, signal }: VerifyOptions = {}): Promise<Comparison> {
    const end = until ?? simulation.description.duration ?? DEFAULT_UNTIL;
    checkTime(end);
    if (distance !== undefined) checkDistance(distance);
    const { text, options } = simulation.source;
    const runs: Handle<NativeSimulation>[] = [];
    try {
      for (const reference of [false, true]) {
        const { handle, messages } = await loadInCore(text, { ...options, signal }, reference);
        if (!handle) throw new InputError(messages);
        runs.push(handle);
      }
      const [{ core, patience }] = runs;
      const native = runs[0].call((run) =>
        runs[1].call((reference) => core.module.makeHorizonSearch(run, reference, end, distance ?? 0)),
      );
      return new Comparison(new Handle(core, native, patience), runs);
    } catch (error) {
      for (const run of runs) run.dispose();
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
    for (const run of this.#runs) run.dispose();
  }
}

/** @internal */
export async function findHorizon(simulation: Verifiable, options: VerifyOptions): Promise<Horizon> {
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

const ENDINGS = {
  parted: "then the two part",
  stopped: "then one of the two cannot go on",
  faulty: "then one of the two fails its self-check",
};

/** @internal One sentence, which starts with the time. */
export function describeHorizon({ time, distance, reason }: Horizon): string {
  const until = `${Number(time.toPrecision(reason === "end" ? 9 : 4))} s`;
  const agree = `a more exact run agrees to within ${Number(distance.toPrecision(3))}`;
  if (reason === "end") return `${until}, the end of the run: ${agree} throughout.`;
  return `${until}: until then ${agree}; ${ENDINGS[reason]}.`;
}
