import type { StudyEntry, StudyType } from "./description.ts";
import { InputError, RunError } from "./errors.ts";
import { Handle } from "./handle.ts";
import type { NativeSimulation, NativeStudy } from "./native.ts";
import { WORK_SLICE, workFor, workInSlices } from "./slices.ts";
import { resultOf, type StudyResult } from "./study-result.ts";

export interface StudyOptions {
  /** Formulas to read in each row's state. */
  get?: readonly string[];
  /** Which of them a mode's shape has as 1: the first, unless this says the one that moves most. */
  normalize?: "first" | "largest";
}

/** A study has no answer, or no whole one. */
export class StudyError extends RunError {
  override name = "StudyError";

  constructor(
    message: string,
    /** The rows that had converged by then. */
    readonly partial: StudyResult,
  ) {
    super(message);
  }
}

type Start<Run> = (params: Record<string, number>) => Promise<{ run: Run; handle: Handle<NativeSimulation> }>;

/** A study under way. `Simulation.startStudy` makes it, and `dispose` frees it. The slices do not change its answer. */
export class Study<Run = unknown> {
  readonly #handle: Handle<NativeStudy>;
  readonly #entry: StudyEntry;
  readonly #get: string[];
  readonly #start: Start<Run>;

  /** @internal */
  constructor(
    run: Handle<NativeSimulation>,
    entries: StudyEntry[],
    name: string,
    { get = [], normalize = "first" }: StudyOptions,
    start: Start<Run>,
  ) {
    if (typeof name !== "string") throw new InputError(`a study's name is a string such as "modes"`);
    if (!["first", "largest"].includes(normalize)) throw new InputError('`normalize` is "first" or "largest"');
    this.#get = textsOf("get", get);
    const native = run.call((own) => run.core.module.makeStudy(own, name, this.#get, normalize === "largest"));
    this.#handle = new Handle(run.core, native, run.patience);
    this.#entry = entries.find((entry) => entry.name === name) ?? { name, type: name as StudyType };
    this.#start = start;
  }

  /** Works for about `milliseconds`. True once it has its whole answer. Throws StudyError if there is none. */
  advance(milliseconds: number): boolean {
    if (!workFor(milliseconds, () => this.#handle.call((native) => native.resume(WORK_SLICE)))) return false;
    const failure = this.#handle.call((native) => native.failure());
    if (failure) throw new StudyError(failure, this.result());
    return true;
  }

  /** An estimate of the share that is done, from 0 to 1. */
  get progress(): number {
    return this.#handle.call((native) => native.progress());
  }

  /** The rows so far. */
  result(): StudyResult {
    const columns = this.#handle.call((native) => native.columns());
    const cells = this.#handle.array((native) => native.cells());
    const warnings = this.#handle.call((native) => native.warnings());
    return resultOf(this.#entry, columns, this.#get, cells, warnings);
  }

  /**
   * A new simulation with a row's params, which starts at that row's rest or on its orbit. The simulation that was
   * asked must still be there.
   */
  async simulationAt(row: number): Promise<Run> {
    const params = this.result().rows[row]?.params;
    if (!params) throw new InputError(`the study has no row ${row}`);
    const { run, handle } = await this.#start(params);
    try {
      handle.call((own) => this.#handle.call((native) => native.place(own, row)));
      return run;
    } catch (error) {
      handle.dispose();
      throw error;
    }
  }

  /** @internal What `Simulation.place` needs for a row's rest or orbit, on any thread. Empty if it has none. */
  stateAt(row: number): Float64Array {
    return this.#handle.array((native) => native.state(row));
  }

  /** @internal A mode's change of that state, as real and imaginary parts in turn. It needs `normalize: "largest"`. */
  shapeAt(row: number): Float64Array {
    return this.#handle.array((native) => native.shape(row));
  }

  /** A second call does nothing. */
  dispose(): void {
    this.#handle.dispose();
  }
}

/** @internal Takes a study to its end, and disposes of it. */
export async function finishStudy(
  study: Study,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (share: number) => void },
): Promise<StudyResult> {
  let reported = 0;
  try {
    await workInSlices(() => {
      const isDone = study.advance(0);
      if (study.progress > reported) onProgress?.((reported = study.progress));
      return isDone;
    }, signal);
    return study.result();
  } finally {
    study.dispose();
  }
}

/** @internal */
export function textsOf(option: string, texts: readonly string[]): string[] {
  if (!Array.isArray(texts)) throw new InputError(`\`${option}\` is a list of strings, such as ["x"]`);
  return texts.map(String);
}
