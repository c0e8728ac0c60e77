import type { Description, Point } from "../../engine/description.ts";
import { InputError, type Message, type RunError } from "../../engine/errors.ts";
import { load } from "../../engine/load.ts";
import type { Overrides } from "../../engine/options.ts";
import { checkPresentation, readPresentation, type Presentation } from "../../engine/presentation/index.ts";
import type { Occurrence } from "../../engine/scene.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { breather, workInSlices } from "../../engine/slices.ts";
import { sweepRuns } from "../../engine/sweep.ts";
import { formatNumber } from "../paint/numbers.ts";
import { Cast, readWritten } from "./cast.ts";
import { Framing } from "./framing.ts";
import { Run, type Pace } from "./run.ts";

/** More runs than this cannot be told apart in one picture. */
export const MOST_RUNS = 200;

/** A scenario with all the runs of its sweep, kept at one time. It needs no DOM. */
export class Show {
  presentation!: Presentation;
  framing!: Framing;
  pace!: Pace;
  /** The time of a picture for a thumbnail or for print. */
  still = 0;
  /** The shadow of the first run, while it is shown. */
  ghost: Run | undefined;
  pulled = false;
  /** The arrows' scales, by the quantity they show: the greatest size met so far. */
  readonly greatest = new Map<string, number>();
  #turn = 0;
  #afresh = false;

  private constructor(
    public text: string,
    readonly overrides: Overrides,
    readonly description: Description,
    readonly runs: Run[],
    /** How many runs the sweep has, shown or not. */
    readonly sweepSize: number,
  ) {}

  /** `adapt` may change the presentation that the text gives. */
  static async load(
    text: string,
    overrides: Overrides = {},
    { signal, adapt, patience }: { signal?: AbortSignal; adapt?: Adapt; patience?: number } = {},
  ): Promise<Show> {
    const simulations = [await load(text, { ...overrides, signal, patience })];
    try {
      const breathe = breather(signal);
      const { description } = simulations[0];
      const sweepSize = description.sweep.reduce((product, { values }) => product * values.length, 1);
      const sweep = description.sweep.map((axis) => ({ ...axis, values: axis.values.slice(0, MOST_RUNS) }));
      const planned = sweepRuns({ sweep }, overrides).slice(0, MOST_RUNS);
      if (sweep.length > 0) {
        simulations.pop()?.dispose();
        for (const { options } of planned) {
          simulations.push(await load(text, { ...options, signal, patience }));
          await breathe();
        }
      }
      const written = readWritten(text);
      const runs = simulations.map((one, index) => {
        const { values } = planned[index];
        return new Run(one, new Cast(one, written), index, values, labelOf(values, description, written.sweep));
      });
      await breathe();
      const show = new Show(text, overrides, description, runs, sweepSize);
      await show.#present(text, signal, adapt);
      return show;
    } catch (error) {
      for (const simulation of simulations) simulation.dispose();
      throw error;
    }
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
    const { reached, pace } = this;
    if (this.description.duration !== null) return Math.max(pace.span, reached);
    return pace.span * 2 ** Math.max(0, Math.ceil(Math.log2(reached / pace.span)));
  }

  get failure(): RunError | undefined {
    return this.runs.find((run) => run.failure)?.failure?.error;
  }

  get warnings(): Message[] {
    const all = this.runs.flatMap(({ simulation }) => simulation.warnings);
    return [...new Map(all.map((message) => [message.text, message])).values()];
  }

  /** Works toward `time` for about `milliseconds`. True once all runs are there. */
  advanceToward(time: number, milliseconds: number, passed?: (occurrences: Occurrence[]) => void): boolean {
    const runs = this.ghost ? [...this.runs, this.ghost] : this.runs;
    const deadline = performance.now() + milliseconds;
    // The run that used up the time goes first in the next call.
    for (let done = 0; done < runs.length; done++, this.#turn++) {
      const run = runs[this.#turn % runs.length];
      const left = deadline - performance.now();
      if (done > 0 && left < 0 && !run.isAt(time) && !run.failure) return false;
      if (!run.advanceToward(time, left, run === this.runs[0] ? passed : undefined)) return false;
    }
    if (this.#afresh && time === 0) {
      if (this.pulled) this.pull();
      for (const run of runs) run.forgetAfter(0);
      this.pulled = false;
    }
    this.#afresh = false;
    return true;
  }

  async seek(time: number, signal?: AbortSignal): Promise<void> {
    await workInSlices(() => this.advanceToward(time, 4), signal);
  }

  /**
   * Takes the presentation of `text`, whose mechanics must be those of the present text. Pulls are kept, and the show
   * is left at time 0. Throws InputError, and changes nothing that lasts, if the presentation has mistakes.
   */
  async restage(text: string, adapt?: Adapt): Promise<void> {
    const time = this.time;
    await this.seek(0);
    const mistakes = checkPresentation(text, this.first);
    if (mistakes.length > 0) {
      await this.seek(time);
      throw new InputError(mistakes);
    }
    await this.#present(text, undefined, adapt);
  }

  /** Pulls a point of a body, in every run; without a body, lets go. What was recorded of later times is void. */
  pull(grip?: Grip): void {
    this.pulled = true;
    for (const run of this.runs) {
      const { scene, time } = run.simulation;
      if (run.failure && run.failure.time <= time) continue;
      if (grip && grip.body < run.cast.count) scene.pull(grip.body, grip.at, grip.target);
      else scene.release();
      if (run.reached > time) run.forgetAfter(time);
    }
  }

  /** Drops the pulls, and what an endless run has recorded, once the runs are back at time 0. */
  startAfresh(): void {
    this.#afresh = this.pulled || this.description.duration === null;
  }

  dispose(): void {
    for (const { simulation } of this.runs) simulation.dispose();
    this.ghost?.simulation.dispose();
  }

  async #present(text: string, signal?: AbortSignal, adapt: Adapt = (same) => same): Promise<void> {
    const presentation = adapt(readPresentation(text).presentation, this);
    const { view } = presentation;
    const { runs, description } = this;
    const speed = view.speed ? runs[0].constant(view.speed) : 1;
    const pace = { speed, span: description.duration || 10 * speed, runs: runs.length };
    const breathe = breather(signal);
    const presentAll = async (what: Presentation) => {
      for (const run of runs) {
        run.present(what, pace);
        await breathe();
      }
    };
    // Looking ahead needs only what is drawn, and nothing that it records may stay.
    const fits = !view.x || !view.y;
    if (fits) await presentAll({ ...presentation, plots: [] });
    const framing = new Framing(runs, view, description.duration === null);
    const scouting = framing.scout(Math.min(pace.span, 20 * speed));
    await workInSlices(() => scouting.next().done === true, signal);
    await presentAll(presentation);
    this.framing?.dispose();
    this.ghost?.simulation.dispose();
    const still = view.still ? Math.max(0, runs[0].constant(view.still)) : 0;
    Object.assign(this, { text, presentation, pace, framing, still, ghost: undefined });
  }
}

/** A hold on the point `at` of a body's frame, which is pulled toward `target`. */
export interface Grip {
  body: number;
  at: Point;
  target: Point;
}

export type Adapt = (presentation: Presentation, show: Show) => Presentation;

/** What the author swept in degrees is shown in degrees. */
function labelOf(values: Run["values"], { params }: Description, sweep: Record<string, unknown> = {}): string {
  const named = Object.entries(values).map(([name, value]) => {
    if (typeof value === "string") return value;
    if (/\d\s*(deg|°)/.test(JSON.stringify(sweep[name])))
      return `${name} = ${formatNumber((value * 180) / Math.PI, 3)}°`;
    return `${name} = ${formatNumber(value)} ${params.find((param) => param.name === name)?.unit ?? ""}`.trimEnd();
  });
  return named.join(", ");
}
