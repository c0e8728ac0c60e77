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
  place(state: Float64Array): Result<void>;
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
export interface NativeHorizonSearch extends NativeObject {
  resume(work: number): Result<boolean>;
  time(): number;
  /** The time, the distance and the reason. */
  horizon(): Result<Float64Array>;
}

export interface NativeStudy extends NativeObject {
  resume(work: number): Result<boolean>;
  progress(): number;
  /** Its own, without the formulas that follow them in each row. */
  columns(): Result<string[]>;
  /** Row after row. */
  cells(): Result<Float64Array>;
  warnings(): Result<string[]>;
  failure(): string;
  place(run: NativeSimulation, row: number): Result<void>;
  state(row: number): Result<Float64Array>;
  shape(row: number): Result<Float64Array>;
  linearSystem(): string;
}

export interface NativeOptions {
  /** Names and formulas in turn. */
  set: string[];
  method?: string;
  tolerance?: string;
  step?: string;
  reference?: boolean;
}

/**
 * A parsed JSON text, in the order of the text. In `numbers`, a value has its offset, its length, and its number or its
 * count of items; a key has its offset and length. `strings` is a JSON list of the keys and the string values.
 */
export interface NativeTree {
  numbers: Float64Array;
  strings: string;
}

export interface NativeModule {
  parseTree(text: Uint8Array): Result<NativeTree>;
  makeLoader(text: Uint8Array, options: NativeOptions): Result<NativeLoader>;
  /** A loader that starts from the compiled model of a simulation. */
  makeRestarter(run: NativeSimulation, options: NativeOptions): Result<NativeLoader>;
  takeSimulation(loader: NativeLoader): Result<NativeSimulation | null>;
  makeHorizonSearch(
    run: NativeSimulation,
    reference: NativeSimulation,
    until: number,
    distance: number,
  ): Result<NativeHorizonSearch>;
  makeStudy(run: NativeSimulation, name: string, formulas: string[], scaleByLargest: boolean): Result<NativeStudy>;
  makeLinearSystem(run: NativeSimulation, inputs: string[], outputs: string[]): Result<NativeStudy>;
  heapInUse(): number;
  /** For each later call. */
  setPatience(milliseconds: number): void;
}
