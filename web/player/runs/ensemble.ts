import type { Description, Point } from "../../engine/description.ts";
import { InputError, type Message, type RunError } from "../../engine/errors.ts";
import { load } from "../../engine/load.ts";
import type { LoadOptions, Overrides } from "../../engine/options.ts";
import { checkPresentation, readPresentation, type Presentation } from "../../engine/presentation/index.ts";
import type { Occurrence } from "../../engine/scene.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { makeYielder, workInSlices } from "../../engine/slices.ts";
import { sweepRuns, type SweepRun } from "../../engine/sweep.ts";
import type { Answer } from "../tasks/answer.ts";
import { RenderModel, readWritten } from "./render-model.ts";
import { withDefaultPlot } from "./default-plot.ts";
import { Framing } from "./framing.ts";
import { labelOf } from "./run-label.ts";
import { Run } from "./run.ts";
import type { Timing } from "./sampler.ts";
import { withStudyPlots } from "./study-plots.ts";
import { readTable, type Rows } from "./tables.ts";

/** More runs than this cannot be told apart in one picture, so an even choice of them plays. */
const MAX_RUNS = 200;

export interface EnsembleOptions extends Pick<LoadOptions, "signal" | "patience"> {
  /** May change the presentation that the text gives. */
  filter?: PresentationFilter;
  /** Its compiled model is used again if only the overrides differ, as they do when a slider moves. */
  previous?: Ensemble;
}

/** A scenario with all the runs of its sweep, kept at one time. It needs no DOM. */
export class Ensemble {
  presentation!: Presentation;
  framing!: Framing;
  timing!: Timing;
  /** The time of a picture for a thumbnail or for print. */
  still = 0;
  /** The more exact reference run, while it is drawn faintly beside the others. */
  ghost: Run | undefined;
  /** By plot: the work behind one that shows a study or a whole sweep. `Answers` fills it in. */
  answers: (Answer | undefined)[] = [];
  pulled = false;
  /** The greatest size of a drawn vector so far, by its unit. It sets the scale of the arrows. */
  readonly longestVector = new Map<string, number>();
  readonly description: Description;
  /** The scenario without its swept values, whose compiled model the runs share. Without a sweep it is the one run. */
  readonly #base: Simulation;
  readonly #tables = new Map<string, Rows>();
  #nextRun = 0;
  #isResetPending = false;

  private constructor(
    public text: string,
    readonly overrides: Overrides,
    base: Simulation,
    readonly runs: Run[],
    /** How many runs the sweep has, shown or not. */
    readonly sweepSize: number,
  ) {
    this.#base = base;
    this.description = base.description;
  }

  static async load(text: string, overrides: Overrides = {}, options: EnsembleOptions = {}): Promise<Ensemble> {
    const { signal, filter, patience, previous } = options;
    const settings = { ...overrides, signal, patience };
    const base = previous?.canRestartAs(text, overrides)
      ? await restart(previous.#base, settings)
      : await load(text, settings);
    const simulations: Simulation[] = [];
    try {
      const yieldIfDue = makeYielder(signal);
      const { description } = base;
      const sweepSize = description.sweep.reduce((product, { values }) => product * values.length, 1);
      const planned = evenChoice(description.sweep, sweepSize);
      for (const run of planned) {
        simulations.push(description.sweep.length > 0 ? await restart(base, { ...run.options, signal }) : base);
        await yieldIfDue();
      }
      const written = readWritten(text);
      const runs = simulations.map((one, index) => {
        const { values } = planned[index];
        return new Run(one, new RenderModel(one, written), index, values, labelOf(values, description, written.sweep));
      });
      await yieldIfDue();
      const ensemble = new Ensemble(text, overrides, base, runs, sweepSize);
      await ensemble.#present(text, signal, filter);
      return ensemble;
    } catch (error) {
      for (const simulation of [base, ...simulations]) simulation.dispose();
      throw error;
    }
  }

  /** A restart can change overrides and add them, but not take one away. */
  private canRestartAs(text: string, next: Overrides): boolean {
    const keeps = (before: object = {}, after: object = {}) =>
      Object.entries(before).every(([key, value]) => value === undefined || Reflect.get(after, key) !== undefined);
    const { set, ...settings } = this.overrides;
    return this.#base.usable && text === this.#base.source.text && keeps(set, next.set) && keeps(settings, next);
  }

  get first(): Simulation {
    return this.runs[0].simulation;
  }

  get time(): number {
    const going = this.runs.filter(({ failure }) => !failure);
    const times = (going.length > 0 ? going : this.runs).map(({ simulation }) => simulation.time);
    return going.length > 0 ? Math.min(...times) : Math.max(...times);
  }

  get reached(): number {
    return Math.max(...this.runs.map((run) => run.reached));
  }

  /** Where playing ends, as far as is known: at the duration, or once every run has stopped or failed. */
  get end(): number {
    const ends = this.runs.map(({ simulation, failure }) => failure?.time ?? simulation.endedAt ?? Infinity);
    return Math.min(this.description.duration ?? Infinity, Math.max(...ends));
  }

  /** The stretch of time that a timeline or a plot covers. Without a duration, it doubles as the run goes on. */
  get span(): number {
    const { reached, timing } = this;
    if (this.description.duration !== null) return Math.max(timing.span, reached);
    return timing.span * 2 ** Math.max(0, Math.ceil(Math.log2(reached / timing.span)));
  }

  /** Whether there is anything to draw, apart from plots. */
  get hasScene(): boolean {
    const [{ model, drawings, trails }] = this.runs;
    return (
      model.count + drawings.length + trails.length > 0 ||
      this.description.entries.some(({ section }) => section === "beams")
    );
  }

  get failure(): RunError | undefined {
    return this.runs.find((run) => run.failure)?.failure?.error;
  }

  /** Those that came up while running. */
  get runWarnings(): Message[] {
    const all = this.runs.flatMap(({ simulation, warningsAtStart }) => simulation.warnings.slice(warningsAtStart));
    return [...new Map(all.map((message) => [message.text, message])).values()];
  }

  get warnings(): Message[] {
    const all = this.runs.flatMap(({ simulation }) => simulation.warnings);
    return [...new Map(all.map((message) => [message.text, message])).values()];
  }

  answerTo(study: string): Answer | undefined {
    return this.answers[this.presentation.plots.findIndex((plot) => plot.type === "study" && plot.study === study)];
  }

  table(name: string): Rows {
    const rows = this.#tables.get(name) ?? readTable(this.runs[0], this.text, name);
    this.#tables.set(name, rows);
    return rows;
  }

  /** Works toward `time` for about `milliseconds`. True once all runs are there. */
  advanceToward(time: number, milliseconds: number, passed?: (occurrences: Occurrence[]) => void): boolean {
    const runs = this.ghost ? [...this.runs, this.ghost] : this.runs;
    const deadline = performance.now() + milliseconds;
    // The run that used up the time goes first in the next call.
    for (let done = 0; done < runs.length; done++, this.#nextRun++) {
      const run = runs[this.#nextRun % runs.length];
      const left = deadline - performance.now();
      if (done > 0 && left < 0 && !run.isAt(time) && !run.failure) return false;
      if (!run.advanceToward(time, left, run === this.runs[0] ? passed : undefined)) return false;
    }
    if (this.#isResetPending && time === 0) {
      if (this.pulled) this.pull();
      for (const run of runs) run.forgetAfter(0);
      this.pulled = false;
    }
    this.#isResetPending = false;
    return true;
  }

  async seek(time: number, signal?: AbortSignal): Promise<void> {
    await workInSlices(() => this.advanceToward(time, 4), signal);
  }

  /**
   * Takes the presentation of `text`, whose mechanics must be those of the present text. Pulls are kept, and the runs
   * are left at time 0. Throws InputError, and changes nothing that lasts, if the presentation has mistakes.
   */
  async setPresentation(text: string, filter?: PresentationFilter): Promise<void> {
    const time = this.time;
    await this.seek(0);
    const mistakes = checkPresentation(text, this.first);
    if (mistakes.length > 0) {
      await this.seek(time);
      throw new InputError(mistakes);
    }
    await this.#present(text, undefined, filter);
  }

  /** Pulls a point of a body, in every run; without a body, lets go. What was recorded of later times is void. */
  pull(mouseSpring?: MouseSpring): void {
    this.pulled = true;
    for (const run of this.runs) {
      const { scene, time } = run.simulation;
      if (run.failure && run.failure.time <= time) continue;
      if (mouseSpring && mouseSpring.body < run.model.count)
        scene.pull(mouseSpring.body, mouseSpring.at, mouseSpring.target);
      else scene.release();
      if (run.reached > time) run.forgetAfter(time);
    }
  }

  /** Drops the pulls, and what was recorded past the duration or without one, once the runs are back at time 0. */
  resetAtStart(): void {
    this.#isResetPending = this.pulled || this.reached > (this.description.duration ?? 0);
  }

  /** Drops what was recorded later than `time`, so that plots and the timeline end there again. */
  forgetAfter(time: number): void {
    for (const run of this.runs) if (run.reached > time) run.forgetAfter(time);
  }

  dispose(): void {
    this.#base.dispose();
    for (const { simulation } of this.runs) simulation.dispose();
    this.ghost?.simulation.dispose();
  }

  async #present(text: string, signal?: AbortSignal, filter: PresentationFilter = (same) => same): Promise<void> {
    const written = withDefaultPlot(readPresentation(text).presentation, text, this.first);
    const presentation = filter(withStudyPlots(written, this.description.studies), this);
    const { view } = presentation;
    const { runs, description } = this;
    const speed = view.speed ? runs[0].constant(view.speed) : 1;
    const timing = { speed, span: description.duration || 10 * speed, runs: runs.length };
    const yieldIfDue = makeYielder(signal);
    const presentAll = async (what: Presentation) => {
      for (const run of runs) {
        run.present(what, timing);
        await yieldIfDue();
      }
    };
    // The look-ahead for the framing needs no plots. Presenting again afterwards discards what it recorded.
    const fits = !view.x || !view.y;
    if (fits) await presentAll({ ...presentation, plots: [] });
    const framing = new Framing(runs, view, description.duration === null);
    const lookingAhead = framing.lookAhead(Math.min(timing.span, 20 * speed));
    await workInSlices(() => lookingAhead.next().done === true, signal);
    await presentAll(presentation);
    this.framing?.dispose();
    this.ghost?.simulation.dispose();
    const still = view.still ? Math.max(0, runs[0].constant(view.still)) : 0;
    Object.assign(this, { text, presentation, timing, framing, still, ghost: undefined, answers: [] });
  }
}

/** A spring that pulls the point `at` of a body's frame toward `target`, as Box2D's mouse joint does. */
export interface MouseSpring {
  body: number;
  at: Point;
  target: Point;
}

export type PresentationFilter = (presentation: Presentation, ensemble: Ensemble) => Presentation;

/** The presentation is checked again, since its formulas may depend on the params. */
async function restart(base: Simulation, options: LoadOptions): Promise<Simulation> {
  const simulation = await base.restartWith(options);
  try {
    const mistakes = checkPresentation(simulation.source.text, simulation);
    if (mistakes.length > 0) throw new InputError(mistakes);
    return simulation;
  } catch (error) {
    simulation.dispose();
    throw error;
  }
}

/** At most MAX_RUNS of a sweep's runs, from its first to its last. */
function evenChoice(sweep: Description["sweep"], size: number): SweepRun[] {
  const count = Math.min(size, MAX_RUNS);
  return Array.from({ length: count }, (_, k) => {
    let rest = count > 1 ? Math.round((k * (size - 1)) / (count - 1)) : 0;
    const pinned = sweep.toReversed().map(({ name, values }) => {
      const value = values[rest % values.length];
      rest = Math.floor(rest / values.length);
      return { name, values: [value] };
    });
    return sweepRuns({ sweep: pinned.reverse() })[0];
  });
}
