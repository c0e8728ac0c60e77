import type { Drawing } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import { clamp } from "../paint/numbers.ts";
import { pairsInto } from "./recording.ts";
import type { Sampler } from "./sampler.ts";
import { PathBuffer, SampleBuffer } from "./sample-buffer.ts";

export type TrailSpec = Extract<Drawing, { type: "trail" | "front" }> & { body?: string };

/** The points that the trails may keep, over all their members and all runs. */
const POINTS = 800_000;

/** The recorded positions of a trail's members in one run. A `front` records like a strobe trail. */
export class Trail {
  readonly style: "full" | "fading" | "strobe";
  readonly buffers: SampleBuffer[];
  /** The simulated time that it fades over. */
  readonly seconds: number;
  readonly probe: Probe;

  constructor(
    run: Sampler,
    readonly drawing: TrailSpec,
    /** How many trails the scenario has. */
    trails: number,
  ) {
    const trail = drawing.type === "trail" ? drawing : undefined;
    const implied = trail?.on || trail?.every ? "strobe" : trail?.seconds ? "fading" : "full";
    this.style = trail ? (trail.style ?? implied) : "strobe";
    this.seconds = trail?.seconds ? run.constant(trail.seconds) : 2 * run.timing.speed;
    this.probe = run.probe(drawing.at, trail?.for);
    const members = this.probe.read().length / 2;
    const capacity = Math.round(clamp(POINTS / (members * trails * run.timing.runs), 16, 20_000));
    const Kind = this.style === "strobe" ? SampleBuffer : PathBuffer;
    this.buffers = Array.from({ length: members }, () => new Kind(capacity));

    let schedule: Schedule;
    if (trail?.on && this.style === "strobe") schedule = { on: trail.on };
    else if (this.style === "strobe") schedule = { every: run.interval(drawing.every, run.timing.speed / 10) };
    else if (members > 16) schedule = { every: run.timing.speed / 60 };
    else schedule = { every: run.timing.speed / 240, perStep: 1 };
    if (trail || drawing.every) run.record(this.probe, schedule, pairsInto(this.buffers));
  }
}
