import { InputError } from "./errors.ts";
import type { Handle } from "./handle.ts";
import type { NativeSimulation } from "./native.ts";

/** When a recorder takes a row. Any mix is valid. */
export interface Schedule {
  /** At the multiples of this time, from 0 on. */
  every?: number;
  /** This often in each step, and on both sides of each jump, so that no peak is lost. */
  perStep?: number;
  /** Just after each firing or hit of this event or contact. */
  on?: string;
}

/** Formulas compiled once, for reading often. `Simulation.probe` makes it. */
export class Probe {
  readonly #handle: Handle<NativeSimulation>;
  readonly #recorders: Set<Recorder>;
  readonly #own = new Set<Recorder>();
  #id: number | undefined;

  /** @internal */
  constructor(handle: Handle<NativeSimulation>, id: number, recorders: Set<Recorder>) {
    this.#handle = handle;
    this.#id = id;
    this.#recorders = recorders;
  }

  /** The values now: member after member, each with its formulas in order. Fills `into` if it has the right length. */
  read(into?: Float64Array): Float64Array {
    const id = this.#liveId();
    return this.#handle.array((native) => native.readProbe(id), into);
  }

  /** Takes rows whenever the simulation moves forward, from now on. A replayed stretch is recorded again. */
  record({ every = 0, perStep = 0, on = "" }: Schedule): Recorder {
    const probe = this.#liveId();
    if (!(Number.isFinite(every) && every >= 0 && Number.isInteger(perStep) && perStep >= 0 && perStep <= 1000)) {
      throw new InputError("a schedule needs `every` from 0 on, and a whole `perStep` from 0 to 1,000");
    }
    const width = 1 + this.read().length;
    const id = this.#handle.call((native) => native.addRecorder(probe, every, perStep, on));
    return new Recorder(this.#handle, id, width, [this.#recorders, this.#own]);
  }

  /** Also ends its recorders. Disposing of the simulation is enough. */
  dispose(): void {
    for (const recorder of this.#own) recorder.dispose();
    const id = this.#id;
    if (id !== undefined && this.#handle.alive) this.#handle.call((native) => native.removeProbe(id));
    this.#id = undefined;
  }

  #liveId(): number {
    if (this.#id === undefined) throw new Error("this probe was disposed");
    return this.#id;
  }
}

/** Rows of a probe's values. `Probe.record` makes it. */
export class Recorder {
  /** The numbers in a row: the time, then the probe's values. */
  readonly width: number;
  readonly #handle: Handle<NativeSimulation>;
  readonly #owners: Set<Recorder>[];
  #id: number | undefined;
  #waiting: Float64Array[] = [];

  /** @internal */
  constructor(handle: Handle<NativeSimulation>, id: number, width: number, owners: Set<Recorder>[]) {
    this.#handle = handle;
    this.#id = id;
    this.width = width;
    this.#owners = owners;
    for (const owner of owners) owner.add(this);
  }

  /** The rows since the last call, one after another. */
  take(): Float64Array {
    this.collect();
    const chunks = this.#waiting;
    this.#waiting = [];
    if (chunks.length === 1) return chunks[0];
    const rows = new Float64Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
    let filled = 0;
    for (const chunk of chunks) {
      rows.set(chunk, filled);
      filled += chunk.length;
    }
    return rows;
  }

  dispose(): void {
    const id = this.#id;
    if (id !== undefined && this.#handle.alive) this.#handle.call((native) => native.removeRecorder(id));
    this.#id = undefined;
    for (const owner of this.#owners) owner.delete(this);
  }

  /** @internal Empties the core's buffer, which pauses the run when it is full. */
  collect(): void {
    const id = this.#id;
    if (id === undefined) return;
    const rows = this.#handle.array((native) => native.takeRows(id));
    if (rows.length > 0) this.#waiting.push(rows);
  }
}
