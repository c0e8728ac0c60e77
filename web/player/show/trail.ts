import type { Drawing } from "../../engine/presentation/index.ts";
import type { Probe, Schedule } from "../../engine/probe.ts";
import { clamp } from "../paint/numbers.ts";
import { pairsInto } from "./recording.ts";
import type { Run } from "./run.ts";
import { PathTrack, Track } from "./track.ts";

export type TrailSpec = Extract<Drawing, { type: "trail" | "front" }> & { body?: string };

/** The points that the trails may keep, over all their members and all runs. */
const POINTS = 800_000;

/** Where the members of a trail have been in one run. A front is a strobe, joined across the runs. */
export class Trail {
  readonly style: "full" | "fading" | "strobe";
  readonly tracks: Track[];
  /** The simulated time that it fades over. */
  readonly seconds: number;
  readonly probe: Probe;

  constructor(
    run: Run,
    readonly drawing: TrailSpec,
    /** How many trails the scenario has. */
    trails: number,
  ) {
    const trail = drawing.type === "trail" ? drawing : undefined;
    const implied = trail?.on || trail?.every ? "strobe" : trail?.seconds ? "fading" : "full";
    this.style = trail ? (trail.style ?? implied) : "strobe";
    this.seconds = trail?.seconds ? run.constant(trail.seconds) : 2 * run.pace.speed;
    this.probe = run.probe(drawing.at, trail?.for);
    const members = this.probe.read().length / 2;
    const capacity = Math.round(clamp(POINTS / (members * trails * run.pace.runs), 16, 20_000));
    const Kind = this.style === "strobe" ? Track : PathTrack;
    this.tracks = Array.from({ length: members }, () => new Kind(capacity));

    let schedule: Schedule;
    if (trail?.on && this.style === "strobe") schedule = { on: trail.on };
    else if (this.style === "strobe") schedule = { every: run.interval(drawing.every, run.pace.speed / 10) };
    else if (members > 16) schedule = { every: run.pace.speed / 60 };
    else schedule = { every: run.pace.speed / 240, perStep: 1 };
    if (trail || drawing.every) run.record(this.probe, schedule, pairsInto(this.tracks));
  }
}
