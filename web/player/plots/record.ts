import {
  CURVE_POINTS,
  indexNames,
  substitute,
  type Formula,
  type Plot,
  type Series,
} from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import { clamp } from "../paint/numbers.ts";
import { SAMPLE } from "../show/figure.ts";
import { pairsInto } from "../show/recording.ts";
import type { Run } from "../show/run.ts";
import { PathTrack, PeakTrack, Rows, Track } from "../show/track.ts";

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
  tracks: Track[];
}

export function isAgainstTime(plot: Plot): boolean {
  return (plot.type === "line" || plot.type === "scatter") && (plot.x ?? "t").trim() === "t";
}

export function levelFormula(plot: Plot): Formula {
  if (plot.type === "histogram") return plot.value;
  return plot.x ?? ("for" in plot ? indexNames(plot.for)[0] : "t");
}

/** What a logarithmic axis lays out evenly. Zero has no place on it. */
export function converter(plot: Plot, axis: "x" | "y"): (value: number) => number {
  const isLog = plot.log === axis || plot.log === "both";
  return isLog ? (value) => (value === 0 ? NaN : Math.log10(Math.abs(value))) : (value) => value;
}

/** What one run has recorded for one plot. */
export class PlotRecord {
  readonly series: SeriesRecord[] = [];
  /** The profiles of a waterfall, or the samples of a histogram. */
  readonly rows: Rows | undefined;
  readonly interval: number = 0;
  readonly #run: Run;
  readonly #constants = new Map<Formula, number>();
  #density: { key: string; probe: Probe } | undefined;

  constructor(
    run: Run,
    readonly plot: Plot,
  ) {
    this.#run = run;
    const lines = plot.lines?.map((line) => line.x ?? line.y ?? "0") ?? [];
    for (const formula of [...(plot.xRange ?? []), ...(plot.yRange ?? []), ...lines]) {
      this.#constants.set(formula, run.constant(formula));
    }
    const all: Series[] = plot.type === "histogram" ? [{ value: plot.value }] : plot.y;
    for (const [index, series] of all.entries()) {
      if (series.once && run.index > 0) continue;
      const probe = run.probe([levelFormula(plot), series.value], "for" in plot ? plot.for : series.for);
      this.series.push({ series, index, probe, tracks: [] });
    }
    const { pace } = run;
    const sampled = (every?: Formula, on?: string): Schedule => ({ every: run.interval(every, 0), on });
    if (plot.type === "line") this.#recordTracks(this.#denseSchedule(), isAgainstTime(plot) ? PeakTrack : PathTrack);
    if (plot.type === "scatter") this.#recordTracks(sampled(plot.every, plot.on), Track);
    if (plot.type === "waterfall") this.interval = run.interval(plot.every, pace.span / 40);
    if (this.series.length > 0 && (this.interval || (plot.type === "histogram" && (plot.on || plot.every)))) {
      this.rows = new Rows(POINTS / pace.runs);
      const schedule = plot.type === "histogram" ? sampled(plot.every, plot.on) : { every: this.interval };
      run.record(this.series[0].probe, schedule, this.rows);
    }
  }

  get span(): number {
    return this.#run.pace.span;
  }

  /** The value at the start of one of the plot's constants. */
  constant(formula: Formula): number {
    return this.#constants.get(formula) ?? NaN;
  }

  /** A plot of a stretch of time spends all its points there, and its upright axis fits that stretch. */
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
    const { simulation, pace, cast } = this.#run;
    const perStep = FIXED_STEP.includes(simulation.method) || cast.count > 50 ? 1 : 8;
    return { perStep, every: Math.min(pace.span / 600, pace.speed / 30) };
  }

  #recordTracks(schedule: Schedule, Kind: typeof Track): void {
    const run = this.#run;
    for (const { probe, tracks } of this.series) {
      const members = probe.read().length / 2;
      const share = POINTS / (members * this.series.length * run.pace.runs);
      const capacity = Math.round(clamp(share, 30, Kind === PeakTrack ? 9000 : 30_000));
      for (let member = 0; member < members; member++) tracks.push(new Kind(capacity));
      const sink = pairsInto(tracks, converter(this.plot, "x"), converter(this.plot, "y"));
      const add = (row: Float64Array) => this.covers(row[0], schedule.every) && sink.add(row);
      run.record(probe, schedule, { ...sink, add });
    }
  }
}
