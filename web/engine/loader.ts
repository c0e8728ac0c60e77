// Drives the core's loader. What it returns is the bare native simulation, which load.ts wraps.
import { Core } from "./core.ts";
import { InputError, RunError, unplaced } from "./errors.ts";
import { Handle } from "./handle.ts";
import type { NativeLoader, NativeOptions, NativeSimulation } from "./native.ts";
import type { LoadOptions } from "./options.ts";
import { WORK_SLICE, workInSlices } from "./slices.ts";

const OPTIONS = ["set", "method", "tolerance", "step", "signal", "patience"];

/** From a text, or from the compiled model of a run. There is no handle if the core refused; `messages` then says why. */
export async function loadInCore(from: string | Handle<NativeSimulation>, options: LoadOptions, reference: boolean) {
  const settings = { ...nativeOptions(options), reference };
  const core = typeof from === "string" ? await Core.get() : from.core;
  const makeLoader = () =>
    typeof from === "string"
      ? core.call(() => core.module.makeLoader(new TextEncoder().encode(from), settings))
      : from.call((run) => core.module.makeRestarter(run, settings));
  let loader: Handle<NativeLoader> | undefined;
  try {
    const own = (loader = new Handle(core, makeLoader(), options.patience));
    await workInSlices(() => own.call((native) => native.resume(WORK_SLICE)), options.signal);
    const messages = own.call((native) => native.messages());
    const made = own.call((native) => core.module.takeSimulation(native));
    return { handle: made && new Handle(core, made, options.patience), messages };
  } catch (error) {
    throw asRefusal(error);
  } finally {
    loader?.dispose();
  }
}

/** Running out of memory or patience before the run has begun is a refusal of the scenario. */
export function asRefusal(error: unknown): unknown {
  return error instanceof RunError ? Object.assign(new InputError(error.message), { cause: error.cause }) : error;
}

function nativeOptions(options: LoadOptions): NativeOptions {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw new InputError(`unknown option "${unknown}": the options are ${OPTIONS.join(", ")}`);
  const { set = {}, method, tolerance, step, patience = Infinity } = options;
  if (typeof patience !== "number" || !(patience > 0))
    throw new InputError(`patience is a number of milliseconds above 0, not ${String(patience)}`);
  return {
    set: Object.entries(set).flatMap(([name, value]) => [name, formulaOf(value, `set.${name}`)]),
    method: method === undefined ? undefined : String(method),
    tolerance: tolerance === undefined ? undefined : formulaOf(tolerance, "tolerance"),
    step: step === undefined ? undefined : formulaOf(step, "step"),
  };
}

function formulaOf(value: unknown, path: string): string {
  if (typeof value === "string" || Number.isFinite(value)) return String(value);
  throw new InputError([unplaced(`must be a finite number or a formula, not ${String(value)}`, { path })]);
}
