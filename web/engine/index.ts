// The library's public API. Other modules of this folder serve the player and the command line, and may change.
export type {
  Description,
  Entry,
  EquationSection,
  Param,
  Point,
  SearchOptions,
  SearchResult,
  Stats,
  StudyEntry,
  StudyType,
} from "./description.ts";
export { InputError, RunError, type Message } from "./errors.ts";
export type { Horizon, VerifyOptions } from "./horizon.ts";
export { decodeLink, encodeLink, type Link, type LinkOptions } from "./link.ts";
export type { LinearSystem, LinearSystemOptions } from "./linear-system.ts";
export { load } from "./load.ts";
export type { LoadOptions, Overrides } from "./options.ts";
export type { Probe, Recorder, Schedule } from "./probe.ts";
export type { Simulation } from "./simulation.ts";
export type { SpecialPoint, StudyResult, StudyRows } from "./study-result.ts";
export { StudyError, type Study, type StudyOptions } from "./study.ts";
export { sweepRuns, type SweepRun } from "./sweep.ts";
export { inlineTables, type ReadFile } from "./tables/inline.ts";
export type { Scenario } from "./text.ts";
export type { ViewState } from "./view-state.ts";
