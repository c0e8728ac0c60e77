import { RunError } from "./errors.ts";
import { Handle } from "./handle.ts";
import type { NativeSimulation } from "./native.ts";
import { WORK_SLICE, workInSlices } from "./slices.ts";
import { textsOf } from "./study.ts";

export interface LinearSystemOptions {
  /** Params, whose small changes are u. */
  inputs?: readonly string[];
  /** Formulas, whose small changes are y. */
  outputs?: readonly string[];
  signal?: AbortSignal;
}

/** x' = A·x + B·u and y = C·x + D·u, for small changes about the equilibrium. Each matrix is a list of its rows. */
export interface LinearSystem {
  /** What x holds: as many coordinates, rates and variables as the joints leave free. */
  states: string[];
  A: number[][];
  B: number[][];
  C: number[][];
  D: number[][];
  /** y also has D1·u' + D2·u''. These are 0 unless an output feels the speed or acceleration of a moving support. */
  D1: number[][];
  D2: number[][];
}

/** @internal */
export async function findLinearSystem(
  run: Handle<NativeSimulation>,
  { inputs = [], outputs = [], signal }: LinearSystemOptions,
): Promise<LinearSystem> {
  const lists = [textsOf("inputs", inputs), textsOf("outputs", outputs)] as const;
  const made = run.call((own) => run.core.module.makeLinearSystem(own, ...lists));
  const handle = new Handle(run.core, made, run.patience);
  try {
    await workInSlices(() => handle.call((native) => native.resume(WORK_SLICE)), signal);
    const failure = handle.call((native) => native.failure());
    if (failure) throw new RunError(failure);
    return handle.json((native) => native.linearSystem());
  } finally {
    handle.dispose();
  }
}
