import { Core } from "./core.ts";
import { InputError, RunError, unplaced, type Message } from "./errors.ts";
import { Handle } from "./handle.ts";
import type { NativeLoader, NativeOptions } from "./native.ts";
import type { LoadOptions } from "./options.ts";
import { checkPresentation } from "./presentation/index.ts";
import { Simulation } from "./simulation.ts";
import { breather, WORK_SLICE, workInSlices } from "./slices.ts";
import { scenarioText, type Scenario } from "./text.ts";

const OPTIONS = ["set", "method", "tolerance", "step", "signal", "patience"];

/**
 * Makes a simulation, at time 0, of a scenario's text or of the object that it stands for.
 * It works in slices, so a page stays alive. It rejects with an InputError that holds every mistake it found.
 */
export function load(scenario: Scenario, options: LoadOptions = {}): Promise<Simulation> {
  return loadChecked(scenario, options, checkPresentation);
}

/** @internal As `load`, but passes over how the scenario is shown: for further runs of one that has loaded. */
export function loadMotion(text: string, options: LoadOptions): Promise<Simulation> {
  return loadChecked(text, options, () => []);
}

/** @internal The more exact twin that the trust horizon compares a simulation with, at time 0. */
export function loadShadow({ source }: Simulation, signal?: AbortSignal): Promise<Simulation> {
  return loadChecked(source.text, { ...source.options, signal }, () => [], true);
}

async function loadChecked(scenario: Scenario, options: LoadOptions, check: typeof checkPresentation, shadow = false) {
  const text = scenarioText(scenario);
  const { handle, messages } = await loadInCore(text, options, shadow);
  if (!handle) throw refusal(messages, isTooLarge(messages) ? [] : check(text, null));
  try {
    const breathe = breather(options.signal);
    const simulation = new Simulation(handle, text, { ...options, signal: undefined }, messages);
    await breathe();
    const mistakes = check(text, simulation);
    if (mistakes.length > 0) throw refusal(messages, mistakes);
    await breathe();
    return simulation;
  } catch (error) {
    handle.dispose();
    throw asRefusal(error);
  }
}

async function loadInCore(text: string, options: LoadOptions, shadow: boolean) {
  const settings = { ...nativeOptions(options), shadow };
  const core = await Core.get();
  const makeLoader = () => core.module.makeLoader(new TextEncoder().encode(text), settings);
  let loader: Handle<NativeLoader> | undefined;
  try {
    const own = (loader = new Handle(core, core.call(makeLoader), options.patience));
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
function asRefusal(error: unknown): unknown {
  return error instanceof RunError ? Object.assign(new InputError(error.message), { cause: error.cause }) : error;
}

/** The core names no entry if it could not read the text as a whole, and then a second reader would only add delay. */
const isTooLarge = ([first]: Message[]) => first?.path === "" && first.text.includes("limit");

/** Both readers find a duplicate key, so a place that the core has named is not named again. */
function refusal(fromCore: Message[], fromPresentation: Message[]): InputError {
  const others = fromPresentation.filter(({ offset }) => !fromCore.some((message) => message.offset === offset));
  return new InputError([...fromCore, ...others].sort((a, b) => a.offset - b.offset));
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
