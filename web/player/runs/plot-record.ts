import type { Description } from "../../engine/description.ts";
import { indexNames, namesIn, substitute } from "../../engine/names.ts";
import { CURVE_POINTS, type Formula, type Plot, type Series } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import { clamp } from "../paint/numbers.ts";
import { SAMPLE } from "./drawing.ts";
import { pairsInto } from "./recording.ts";
import type { Sampler } from "./sampler.ts";
import { PathBuffer, PeakBuffer, RowBuffer, SampleBuffer } from "./sample-buffer.ts";

/** The points, or values, that one plot may keep over all runs. */
const POINTS = 200_000;
const FIXED_STEP = ["verlet", "rk4", "euler", "moreau"];

export interface SeriesRecord {
  series: Series;
  /** Its place in the plot's list. */
  index: number;
  /** x and y for each member, now. */
  probe: Probe;
  /** One for each member, in a line or scatter plot. */
  buffers: SampleBuffer[];
}

export function isAgainstTime(plot: Plot): boolean {
  return (plot.type === "line" || plot.type === "scatter") && (plot.x ?? "t").trim() === "t";
}

/** Whether its runs are computed apart from those that play: a `sweep`, or dots over the params of the sweep. */
export function isAcrossSweep(plot: Plot, { sweep, params, duration }: Description): boolean {
  if (plot.type !== "scatter" || sweep.length === 0 || duration === null) return plot.type === "sweep";
  const names = namesIn(xFormula(plot)).filter((name) => name !== "pi");
  return names.length > 0 && names.every((name) => params.some((param) => param.name === name));
}

export function xFormula(plot: Plot): Formula {
  if (plot.type === "study") return plot.xLabel ?? "";
  if (plot.type === "histogram") return plot.value;
  return plot.x ?? ("for" in plot ? indexNames(plot.for)[0] : "t");
}

/** Maps a value to its coordinate on an axis: on a logarithmic one its logarithm, or NaN for 0. */
export function converter(plot: Plot, axis: "x" | "y"): (value: number) => number {
  const isLog = plot.log === axis || plot.log === "both";
  return isLog ? (value) => (value === 0 ? NaN : Math.log10(Math.abs(value))) : (value) => value;
}

/** What one run has recorded for one plot. */
export class PlotRecord {
  readonly series: SeriesRecord[] = [];
  /** The profiles of a waterfall, or the samples of a histogram. */
  readonly rows: RowBuffer | undefined;
  readonly interval: number = 0;
  readonly #run: Sampler;
  readonly #constants = new Map<Formula, number>();
  #density: { key: string; probe: Probe } | undefined;

  constructor(
    run: Sampler,
    readonly plot: Plot,
  ) {
    this.#run = run;
    const lines = plot.lines?.map((line) => line.x ?? line.y ?? "0") ?? [];
    for (const formula of [...(plot.xRange ?? []), ...(plot.yRange ?? []), ...lines]) {
      this.#constants.set(formula, run.constant(formula));
    }
    if (plot.type === "study" || isAcrossSweep(plot, run.simulation.description)) return;
    const all: Series[] = plot.type === "histogram" ? [{ value: plot.value }] : plot.y;
    for (const [index, series] of all.entries()) {
      if (series.once && run.index > 0) continue;
      const probe = run.probe([xFormula(plot), series.value], "for" in plot ? plot.for : series.for);
      this.series.push({ series, index, probe, buffers: [] });
    }
    const { timing } = run;
    const sampled = (every?: Formula, on?: string): Schedule => ({ every: run.interval(every, 0), on });
    if (plot.type === "line") this.#recordSamples(this.#denseSchedule(), isAgainstTime(plot) ? PeakBuffer : PathBuffer);
    if (plot.type === "scatter") this.#recordSamples(sampled(plot.every, plot.on), SampleBuffer);
    if (plot.type === "waterfall") this.interval = run.interval(plot.every, timing.span / 40);
    if (this.series.length > 0 && (this.interval || (plot.type === "histogram" && (plot.on || plot.every)))) {
      this.rows = new RowBuffer(POINTS / timing.runs);
      const schedule = plot.type === "histogram" ? sampled(plot.every, plot.on) : { every: this.interval };
      run.record(this.series[0].probe, schedule, this.rows);
    }
  }

  get span(): number {
    return this.#run.timing.span;
  }

  /** The value at the start of one of the plot's constants. */
  constant(formula: Formula): number {
    return this.#constants.get(formula) ?? NaN;
  }

  /** A plot of a stretch of time spends all its points there, and its y axis fits that stretch. */
  covers(time: number, spare = 0): boolean {
    const range = isAgainstTime(this.plot) ? this.plot.xRange : undefined;
    return !range || (time >= this.constant(range[0]) - spare && time <= this.constant(range[1]) + spare);
  }

  /** x, y, x, y… of a histogram's expected density now: it may depend on the state, as on a temperature. */
  density(formula: Formula, from: number, to: number): Float64Array {
    const key = `${from} ${to}`;
    if (this.#density?.key !== key) {
      const x = `(${from}) + (${to - from})*${SAMPLE}/${CURVE_POINTS - 1}`;
      const range = `${SAMPLE} in 0..${CURVE_POINTS - 1}`;
      this.#density?.probe.dispose();
      this.#density = { key, probe: this.#run.simulation.probe([x, substitute(formula, "x", x)], range) };
    }
    return this.#density.probe.read();
  }

  /** A fixed step is short already. An adaptive one may be long, and hold a whole peak. */
  #denseSchedule(): Schedule {
    const { simulation, timing, model } = this.#run;
    const perStep = FIXED_STEP.includes(simulation.method) || model.count > 50 ? 1 : 8;
    return { perStep, every: Math.min(timing.span / 600, timing.speed / 30) };
  }

  #recordSamples(schedule: Schedule, Kind: typeof SampleBuffer): void {
    const run = this.#run;
    for (const { probe, buffers } of this.series) {
      const members = probe.read().length / 2;
      const share = POINTS / (members * this.series.length * run.timing.runs);
      const capacity = Math.round(clamp(share, 30, Kind === PeakBuffer ? 9000 : 30_000));
      for (let member = 0; member < members; member++) buffers.push(new Kind(capacity));
      const sink = pairsInto(buffers, converter(this.plot, "x"), converter(this.plot, "y"));
      const add = (row: Float64Array) => this.covers(row[0], schedule.every) && sink.add(row);
      run.record(probe, schedule, { ...sink, add });
    }
  }
}
