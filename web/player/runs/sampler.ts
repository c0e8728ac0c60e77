import type { Formula } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import type { Simulation } from "../../engine/simulation.ts";
import type { Sink } from "./recording.ts";
import type { RenderModel } from "./render-model.ts";

/** What sets how densely a run is sampled. */
export interface Timing {
  /** Simulated seconds in a second of playing. */
  speed: number;
  /** The duration, or a stretch that stands for it in an endless run. */
  span: number;
  runs: number;
}

/** What a drawing, a trail or a plot needs of its run, to read and record values. */
export interface Sampler {
  readonly simulation: Simulation;
  readonly model: RenderModel;
  /** The run's place in its sweep. */
  readonly index: number;
  readonly timing: Timing;
  /** The probe is freed when the presentation is replaced. */
  probe(formulas: readonly Formula[], range?: string): Probe;
  record(probe: Probe, schedule: Schedule, sink: Sink): void;
  constant(formula: Formula): number;
  /** A time between samples, raised to where it cannot stall the run. */
  interval(formula: Formula | undefined, fallback: number): number;
}
