import { InputError, RunError } from "../../engine/errors.ts";
import type { Formula, Presentation } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import { POSE_WIDTH, type Layer, type Occurrence } from "../../engine/scene.ts";
import type { Simulation } from "../../engine/simulation.ts";
import type { SweepRun } from "../../engine/sweep.ts";
import { PlotRecord } from "./plot-record.ts";
import type { RenderModel } from "./render-model.ts";
import { CompiledDrawing } from "./drawing.ts";
import { OccurrenceLog } from "./occurrence-log.ts";
import { Recording, type Sink } from "./recording.ts";
import type { Sampler, Timing } from "./sampler.ts";
import { Trail } from "./trail.ts";

const MAX_VALUES = 2_000_000;

/** A colour scale over the members of a body's entry. */
export interface BodyScale {
  probe: Probe;
  low: number;
  high: number;
}

/** One simulation of an ensemble, with all that is read and recorded of it. */
export class Run implements Sampler {
  drawings: CompiledDrawing[] = [];
  trails: Trail[] = [];
  plots: PlotRecord[] = [];
  bodyScales = new Map<string, BodyScale>();
  /** The plain colours that entries are given. */
  bodyColors = new Map<string, string>();
  readonly occurrences = new OccurrenceLog();
  /** How many of the simulation's warnings are those of loading. */
  readonly warningsAtStart: number;
  /** The latest time that is recorded. */
  reached = 0;
  failure: { time: number; error: RunError } | undefined;
  timing: Timing = { speed: 1, span: 10, runs: 1 };
  #probes: Probe[] = [];
  #recordings: Recording[] = [];
  #probed = 0;
  #replaying = false;
  #hasBegun = false;
  readonly #startPoses: Float64Array;
  readonly #layers = new Map<Layer, Float64Array>();

  constructor(
    readonly simulation: Simulation,
    readonly model: RenderModel,
    readonly index: number,
    readonly values: SweepRun["values"] = {},
    /** Such as `h = 0.01`. */
    readonly label = "",
  ) {
    this.warningsAtStart = simulation.warnings.length;
    this.#startPoses = simulation.scene.layer("poses");
  }

  /** Compiles a presentation in place of the last, and forgets what was recorded. The run must be at time 0. */
  present({ draw, plots, bodyColors }: Presentation, timing: Timing): void {
    // Recorders first, since freeing a probe searches all the recorders that are left.
    for (const recording of this.#recordings) recording.dispose();
    for (const probe of this.#probes) probe.dispose();
    this.#probes = [];
    this.#probed = 0;
    this.#recordings = [];
    this.timing = timing;
    this.forgetAfter(-1);
    const own = draw.filter((drawing) => this.index === 0 || !("once" in drawing && drawing.once));
    const trails = own.filter((item) => item.type === "trail" || item.type === "front");
    const drawings = own.filter((item) => item.type !== "trail" && item.type !== "front");
    this.drawings = drawings.map((drawing) => new CompiledDrawing(this, drawing));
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

  probe(formulas: readonly Formula[], range?: string): Probe {
    const probe = this.simulation.probe(formulas, range);
    this.#probes.push(probe);
    this.#probed += probe.read().length;
    if (this.#probed * this.timing.runs > MAX_VALUES) {
      throw new InputError(`Over all runs, what is drawn and plotted is past the limit of ${MAX_VALUES} values.`);
    }
    return probe;
  }

  record(probe: Probe, schedule: Schedule, sink: Sink): void {
    this.#recordings.push(new Recording(probe, schedule, sink));
  }

  constant(formula: Formula): number {
    return this.simulation.read(formula);
  }

  interval(formula: Formula | undefined, fallback: number): number {
    return formula ? Math.max(this.constant(formula), this.timing.speed * 1e-5) : fallback;
  }

  /** Such as `node[2,5]`. */
  bodyName(body: number): string {
    const entry = this.model.entryOf(body);
    return entry ? this.simulation.scene.memberName(entry.name, body - entry.first) : "world";
  }

  /** Without a body, that of the world. */
  startAngle(body: number | undefined): number {
    return body === undefined ? 0 : this.#startPoses[POSE_WIDTH * body + 2];
  }

  bodyNamed(name: string): number | undefined {
    const wanted = name.replace(/\s/g, "");
    const { first = 0, count = 0 } = this.model.bodies.find((entry) => entry.name === wanted.split("[")[0]) ?? {};
    for (let body = first; body < first + count; body++) if (this.bodyName(body) === wanted) return body;
    return undefined;
  }

  /** The layer now, in an array that the next call reuses. */
  layer(layer: Layer): Float64Array {
    const values = this.simulation.scene.layer(layer, this.#layers.get(layer));
    this.#layers.set(layer, values);
    return values;
  }

  /** False until the first advance, even at time 0: that call plans the first step, which may be slow. */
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
    // After a seek backward the engine records the same times again, so rows up to `reached` are skipped.
    const after = this.#replaying ? this.reached : -Infinity;
    for (const recording of this.#recordings) recording.collect(after);
    const occurrences = simulation.scene.takeOccurrences();
    this.occurrences.add(occurrences.filter((occurrence) => occurrence.time > after));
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
    this.occurrences.truncate(time);
    this.reached = Math.max(0, time);
    this.failure = undefined;
    this.#replaying = this.simulation.time < time;
  }
}
