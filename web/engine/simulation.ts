import type { Description, EquationSection, SearchOptions, SearchResult, Stats } from "./description.ts";
import { InputError, RunError, type Message } from "./errors.ts";
import type { Handle } from "./handle.ts";
import { findHorizon, type Horizon, type VerifyOptions } from "./horizon.ts";
import { findLinearSystem, type LinearSystem, type LinearSystemOptions } from "./linear-system.ts";
import { asRefusal, loadInCore } from "./loader.ts";
import { Progress, type NativeSimulation } from "./native.ts";
import { checkTime, mergeOverrides, type LoadOptions } from "./options.ts";
import { Probe, type Recorder } from "./probe.ts";
import { Scene, type Shapes } from "./scene.ts";
import { WORK_SLICE, workFor, workInSlices } from "./slices.ts";
import type { StudyResult } from "./study-result.ts";
import { finishStudy, Study, type StudyOptions } from "./study.ts";

/** A scenario in motion. `load` makes it, and `dispose` frees it. */
export class Simulation {
  readonly description: Description;
  /** @internal */
  readonly scene: Scene;
  /** @internal What it was loaded from. */
  readonly source: { text: string; options: LoadOptions };
  readonly #handle: Handle<NativeSimulation>;
  readonly #warnings: Message[];
  readonly #recorders = new Set<Recorder>();
  #profiling = false;

  /** @internal */
  constructor(handle: Handle<NativeSimulation>, text: string, options: LoadOptions, warnings: Message[]) {
    const { bodyMobility, contactRules, ...description } = handle.json<Description & Shapes>((native) =>
      native.describe(),
    );
    this.description = description;
    this.scene = new Scene(handle, { bodyMobility, contactRules });
    this.source = { text, options };
    this.#handle = handle;
    this.#warnings = warnings;
  }

  /** @internal False once it is disposed, or its engine has crashed. */
  get usable(): boolean {
    return this.#handle.alive;
  }

  get time(): number {
    return this.#handle.call((native) => native.time());
  }

  /** When an event with `stop` ended the run, if it has by now. */
  get endedAt(): number | null {
    const time = this.#handle.call((native) => native.endedAt());
    return Number.isNaN(time) ? null : time;
  }

  /** The method in use; never `auto`. */
  get method(): string {
    return this.#handle.call((native) => native.method());
  }

  /** Those of loading, then those of the run so far. The list only grows. */
  get warnings(): readonly Message[] {
    this.#warnings.push(...this.#handle.call((native) => native.takeWarnings()));
    return this.#warnings;
  }

  /** Moves to `time`, forward or back, however long that takes. Throws RunError if the run cannot get there. */
  advanceTo(time: number): void {
    while (!this.#slice(time));
  }

  /** As `advanceTo`, but lets the event loop turn, and can be cancelled. */
  async seek(time: number, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    await workInSlices(() => this.#slice(time), signal);
  }

  /** As `advanceTo`, but stops after about `milliseconds`, for a frame loop. True once it is there. */
  advanceToward(time: number, milliseconds: number): boolean {
    return workFor(milliseconds, () => this.#slice(time));
  }

  /** A formula's value now, such as `bob.x` or `energy.total`. Throws InputError for a bad one. */
  read(formula: string): number {
    if (typeof formula !== "string")
      throw new InputError(`a formula is a string such as "bob.x", not ${String(formula)}`);
    return this.#handle.call((native) => native.read(formula), formula);
  }

  /** Compiles formulas, for each member of a range such as `i in 0..n-1` if one is given. */
  probe(formulas: readonly string[], range = ""): Probe {
    const only = formulas.length === 1 && !range ? formulas[0] : undefined;
    const id = this.#handle.call((native) => native.addProbe(formulas.map(String), range), only);
    return new Probe(this.#handle, id, this.#recorders);
  }

  /**
   * A new simulation of the same scenario at time 0, with these options on top of its own. It shares the compiled
   * model, unless they change its structure. This one stays as it is, and either may be disposed of first.
   */
  async restartWith(changes: LoadOptions = {}): Promise<Simulation> {
    const { text, options: own } = this.source;
    const options = { ...own, ...changes, ...mergeOverrides(own, changes) };
    const { handle, messages } = await loadInCore(this.#handle, options, false);
    if (!handle) throw new InputError(messages);
    try {
      return new Simulation(handle, text, { ...options, signal: undefined }, messages);
    } catch (error) {
      handle.dispose();
      throw asRefusal(error);
    }
  }

  /** @internal Begins the run anew, at time 0, from a state that `Study.stateAt` gave. Throws RunError. */
  place(state: Float64Array): void {
    this.#handle.call((native) => native.place(state));
  }

  /** The trust horizon. It runs the scenario again beside a more exact reference, and leaves this run where it is. */
  verify(options: VerifyOptions = {}): Promise<Horizon> {
    return findHorizon(this, options);
  }

  /**
   * Answers an entry of `studies`, or one of the types that need no keys: `equilibrium`, `modes`, `lyapunov`. It lets the
   * event loop turn, and leaves this run where it is. Rejects with a StudyError if there is no answer.
   */
  async study(
    name: string,
    options: StudyOptions & { signal?: AbortSignal; onProgress?: (share: number) => void } = {},
  ): Promise<StudyResult> {
    return finishStudy(this.startStudy(name, options), options);
  }

  /** As `study`, for a caller that advances it, as a frame loop does. Throws InputError for a bad name or formula. */
  startStudy(name: string, options: StudyOptions = {}): Study<Simulation> {
    const start = async (set: Record<string, number>) => {
      const run = await this.restartWith({ set });
      return { run, handle: run.#handle };
    };
    return new Study(this.#handle, this.description.studies, name, options, start);
  }

  /** The matrices A, B, C and D about the equilibrium, from some params to some formulas. */
  linearSystem(options: LinearSystemOptions = {}): Promise<LinearSystem> {
    return findLinearSystem(this.#handle, options);
  }

  /** Whether `stats` measures time. It slows a run, and changes none of its bits. */
  get profiling(): boolean {
    return this.#profiling;
  }

  set profiling(on: boolean) {
    this.#handle.call((native) => native.setProfiling(on));
    this.#profiling = on;
  }

  stats(): Stats {
    const values = this.#handle.array((native) => native.meter());
    const [steps, rejectedSteps, evaluations, events, stepping, forces, solving, contactSearch] = values;
    return { steps, rejectedSteps, evaluations, events, seconds: { stepping, forces, solving, contactSearch } };
  }

  /** The Lagrangian, constraints, equations of motion, gaps and impact equations, in TeX. */
  equations(): EquationSection[] {
    return this.#handle.json((native) => native.equations());
  }

  /** Three textbook searches for a contact's nearest points in the present pose, beside the engine's own. */
  compareSearches(contact: string, { grid = 50, guess }: SearchOptions = {}): SearchResult[] {
    if (!Number.isInteger(grid) || grid < 2 || grid > 2000)
      throw new InputError("`grid` is a whole number from 2 to 2,000");
    if (guess && !(guess.length === 2 && guess.every(Number.isFinite)))
      throw new InputError("`guess` is two finite numbers");
    return this.#handle.json((native) => native.compareSearches(contact, grid, ...(guess ?? [NaN, NaN])));
  }

  /** Frees its memory. A second call does nothing. */
  dispose(): void {
    this.#handle.dispose();
  }

  #slice(time: number): boolean {
    checkTime(time);
    const progress = this.#handle.call((native) => native.advance(time, WORK_SLICE));
    if (progress === Progress.failed) throw new RunError(this.#handle.call((native) => native.failure()));
    if (progress === Progress.reached) return true;
    for (const recorder of this.#recorders) recorder.collect();
    return false;
  }
}
