import { InputError, RunError } from "../../engine/errors.ts";
import type { Formula, Presentation } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import type { Layer, Occurrence } from "../../engine/scene.ts";
import type { Simulation } from "../../engine/simulation.ts";
import type { SweepRun } from "../../engine/sweep.ts";
import { PlotRecord } from "../plots/record.ts";
import type { Cast } from "./cast.ts";
import { Figure } from "./figure.ts";
import { Marks } from "./marks.ts";
import { Recording, type Sink } from "./recording.ts";
import { Trail } from "./trail.ts";

const MOST_VALUES = 2_000_000;

/** What sets how densely a run is sampled. */
export interface Pace {
  /** Simulated seconds in a second of playing. */
  speed: number;
  /** The duration, or a stretch that stands for it in an endless run. */
  span: number;
  runs: number;
}

/** A colour scale over the members of a body's entry. */
export interface BodyScale {
  probe: Probe;
  low: number;
  high: number;
}

/** One simulation of a show, with all that is read and recorded of it. */
export class Run {
  figures: Figure[] = [];
  trails: Trail[] = [];
  plots: PlotRecord[] = [];
  bodyScales = new Map<string, BodyScale>();
  /** The plain colours that entries are given. */
  bodyColors = new Map<string, string>();
  readonly marks = new Marks();
  /** The latest time that is recorded. */
  reached = 0;
  failure: { time: number; error: RunError } | undefined;
  pace: Pace = { speed: 1, span: 10, runs: 1 };
  #probes: Probe[] = [];
  #recordings: Recording[] = [];
  #probed = 0;
  #replaying = false;
  #hasBegun = false;
  readonly #layers = new Map<Layer, Float64Array>();

  constructor(
    readonly simulation: Simulation,
    readonly cast: Cast,
    readonly index: number,
    readonly values: SweepRun["values"] = {},
    /** Such as `h = 0.01`. */
    readonly label = "",
  ) {}

  /** Compiles a presentation in place of the last, and forgets what was recorded. The run must be at time 0. */
  present({ draw, plots, bodyColors }: Presentation, pace: Pace): void {
    // These first, since a probe that ends looks through all recorders that are left.
    for (const recording of this.#recordings) recording.dispose();
    for (const probe of this.#probes) probe.dispose();
    this.#probes = [];
    this.#probed = 0;
    this.#recordings = [];
    this.pace = pace;
    this.forgetAfter(-1);
    const own = draw.filter((drawing) => this.index === 0 || !("once" in drawing && drawing.once));
    const trails = own.filter((item) => item.type === "trail" || item.type === "front");
    const figures = own.filter((item) => item.type !== "trail" && item.type !== "front");
    this.figures = figures.map((drawing) => new Figure(this, drawing));
    this.trails = trails.map((drawing) => new Trail(this, drawing, trails.length));
    this.plots = plots.map((plot) => new PlotRecord(this, plot));
    this.bodyScales.clear();
    this.bodyColors.clear();
    for (const { body, range, color } of bodyColors) {
      if (typeof color === "string") {
        this.bodyColors.set(body, color);
        continue;
      }
      const [low, high] = color.range.map((end) => this.constant(end));
      this.bodyScales.set(body, { probe: this.probe([color.value], range), low, high });
    }
  }

  /** A probe that lasts as long as the presentation. */
  probe(formulas: readonly Formula[], range?: string): Probe {
    const probe = this.simulation.probe(formulas, range);
    this.#probes.push(probe);
    this.#probed += probe.read().length;
    if (this.#probed * this.pace.runs > MOST_VALUES) {
      throw new InputError(`Over all runs, what is drawn and plotted is past the limit of ${MOST_VALUES} values.`);
    }
    return probe;
  }

  record(probe: Probe, schedule: Schedule, sink: Sink): void {
    this.#recordings.push(new Recording(probe, schedule, sink));
  }

  constant(formula: Formula): number {
    return this.simulation.read(formula);
  }

  /** A time between samples. One far below a frame's would only stall the run. */
  interval(formula: Formula | undefined, usual: number): number {
    return formula ? Math.max(this.constant(formula), this.pace.speed * 1e-5) : usual;
  }

  /** The layer now, in an array that the next call reuses. */
  layer(layer: Layer): Float64Array {
    const values = this.simulation.scene.layer(layer, this.#layers.get(layer));
    this.#layers.set(layer, values);
    return values;
  }

  /** Getting to time 0 is work too, since it plans the first step. */
  isAt(time: number): boolean {
    return this.#hasBegun && this.simulation.time === time;
  }

  /** Works toward `time`, or as far as the run can go, and tells `passed` what it met. True once it is there. */
  advanceToward(time: number, milliseconds: number, passed?: (occurrences: Occurrence[]) => void): boolean {
    const { simulation } = this;
    const from = simulation.time;
    const target = Math.min(time, this.failure?.time ?? Infinity);
    if (target === from && (from > 0 || this.failure)) return true;
    if (target < from) this.#replaying = true;
    this.#hasBegun = true;
    let arrived = true;
    try {
      arrived = simulation.advanceToward(target, milliseconds);
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      this.failure = { time: simulation.time, error };
    }
    // The engine records a replayed stretch again.
    const after = this.#replaying ? this.reached : -Infinity;
    for (const recording of this.#recordings) recording.collect(after);
    const occurrences = simulation.scene.takeOccurrences();
    this.marks.add(occurrences.filter((occurrence) => occurrence.time > after));
    if (target > from && occurrences.length > 0) passed?.(occurrences);
    if (simulation.time > this.reached) {
      this.reached = simulation.time;
      this.#replaying = false;
    }
    return arrived;
  }

  /** For when the future changes, as it does with a pull. */
  forgetAfter(time: number): void {
    for (const { sink } of this.#recordings) sink.truncate(time);
    this.marks.truncate(time);
    this.reached = Math.max(0, time);
    this.failure = undefined;
    this.#replaying = this.simulation.time < time;
  }
}
