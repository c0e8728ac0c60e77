import { Core } from "./core.ts";
import { InputError, RunError, unplaced, type Message } from "./errors.ts";
import { Handle } from "./handle.ts";
import type { NativeOptions } from "./native.ts";
import type { LoadOptions } from "./options.ts";
import { checkPresentation } from "./presentation/index.ts";
import { Simulation } from "./simulation.ts";
import { WORK_SLICE, workInSlices } from "./slices.ts";
import { scenarioText, type Scenario } from "./text.ts";

const OPTIONS = ["set", "method", "tolerance", "step", "signal"];

/**
 * Makes a simulation, at time 0, of a scenario's text or of the object that it stands for.
 * It works in slices, so a page stays alive. It rejects with an InputError that holds every mistake it found.
 */
export async function load(scenario: Scenario, options: LoadOptions = {}): Promise<Simulation> {
  const text = scenarioText(scenario);
  const settings = nativeOptions(options);
  const core = await Core.get();
  const loader = new Handle(
    core,
    asRefusal(() => core.call(() => core.module.makeLoader(encode(text), settings))),
  );
  try {
    await workInSlices(() => asRefusal(() => loader.call((native) => native.resume(WORK_SLICE))), options.signal);
    const messages = loader.json<Message[]>((native) => native.messages());
    const made = loader.call((native) => core.module.takeSimulation(native));
    if (!made) throw refusal(messages, checkPresentation(text, null));
    const handle = new Handle(core, made);
    try {
      const simulation = new Simulation(handle, text, { ...options, signal: undefined }, messages);
      const mistakes = checkPresentation(text, simulation);
      if (mistakes.length > 0) throw refusal(messages, mistakes);
      return simulation;
    } catch (error) {
      handle.dispose();
      throw error;
    }
  } finally {
    loader.dispose();
  }
}

const encode = (text: string) => new TextEncoder().encode(text);

/** Both readers find a duplicate key, so a place that the core has named is not named again. */
function refusal(fromCore: Message[], fromPresentation: Message[]): InputError {
  const others = fromPresentation.filter(({ offset }) => !fromCore.some((message) => message.offset === offset));
  return new InputError([...fromCore, ...others].sort((a, b) => a.offset - b.offset));
}

/** Running out of memory before the run has begun is a refusal of the scenario. */
function asRefusal<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof RunError ? Object.assign(new InputError(error.message), { cause: error.cause }) : error;
  }
}

function nativeOptions(options: LoadOptions): NativeOptions {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw new InputError(`unknown option "${unknown}": the options are ${OPTIONS.join(", ")}`);
  const { set = {}, method, tolerance, step } = options;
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
