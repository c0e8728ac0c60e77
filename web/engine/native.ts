// The core as wasm/bindings.cpp exposes it. Nothing there throws: a failure comes back as a Fault.
import type { Message } from "./errors.ts";

export interface Fault {
  fault: "input" | "run" | "memory" | "overrun" | "internal";
  text: string;
  /** In bytes from the start of the formula, or -1. */
  offset: number;
  length: number;
}

export type Result<T> = T | Fault;

export const Progress = { reached: 0, paused: 1, failed: 2 } as const;

export interface NativeObject {
  delete(): void;
}

export interface NativeLoader extends NativeObject {
  resume(work: number): Result<boolean>;
  messages(): Result<Message[]>;
}

/** An array that it returns is a view of the core's memory, good until the next call. */
export interface NativeSimulation extends NativeObject {
  advance(time: number, work: number): Result<number>;
  time(): number;
  endedAt(): number;
  failure(): string;
  method(): string;
  takeWarnings(): Result<Message[]>;
  read(formula: string): Result<number>;
  addProbe(formulas: readonly string[], range: string): Result<number>;
  readProbe(probe: number): Result<Float64Array>;
  removeProbe(probe: number): Result<void>;
  addRecorder(probe: number, every: number, perStep: number, on: string): Result<number>;
  takeRows(recorder: number): Result<Float64Array>;
  removeRecorder(recorder: number): Result<void>;
  takeOccurrences(): Result<Float64Array>;
  pull(body: number, atX: number, atY: number, x: number, y: number): Result<void>;
  layer(layer: number): Result<Float64Array>;
  trace(outline: number, margin: number, tolerance: number, from: number, to: number): Result<Float64Array>;
  describe(): Result<string>;
  outlines(): Result<Float64Array>;
  memberName(entry: string, member: number): Result<string>;
  equations(): Result<string>;
  compareSearches(contact: string, grid: number, firstGuess: number, secondGuess: number): Result<string>;
  meter(): Result<Float64Array>;
  setProfiling(on: boolean): void;
}

/** It must not outlive its two simulations. */
export interface NativeComparison extends NativeObject {
  resume(work: number): Result<boolean>;
  time(): number;
  /** The time, the distance and the reason. */
  horizon(): Result<Float64Array>;
}

export interface NativeOptions {
  /** Names and formulas in turn. */
  set: string[];
  method?: string;
  tolerance?: string;
  step?: string;
  shadow?: boolean;
}

export interface NativeModule {
  makeLoader(text: Uint8Array, options: NativeOptions): Result<NativeLoader>;
  takeSimulation(loader: NativeLoader): Result<NativeSimulation | null>;
  makeComparison(
    run: NativeSimulation,
    shadow: NativeSimulation,
    until: number,
    distance: number,
  ): Result<NativeComparison>;
  heapInUse(): number;
  /** For each later call. */
  setPatience(milliseconds: number): void;
}
