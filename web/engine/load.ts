import { InputError, type Message } from "./errors.ts";
import { asRefusal, loadInCore } from "./loader.ts";
import type { LoadOptions } from "./options.ts";
import { checkPresentation } from "./presentation/index.ts";
import { Simulation } from "./simulation.ts";
import { makeYielder } from "./slices.ts";
import { scenarioText, type Scenario } from "./text.ts";

/**
 * Makes a simulation, at time 0, of a scenario's text or of the object that it stands for.
 * It works in slices, so a page stays alive. It rejects with an InputError that holds every mistake it found.
 */
export function load(scenario: Scenario, options: LoadOptions = {}): Promise<Simulation> {
  return loadChecked(scenario, options, checkPresentation);
}

/** @internal As `load`, but without checking the presentation: for further runs of a scenario that has loaded. */
export function loadMotion(text: string, options: LoadOptions): Promise<Simulation> {
  return loadChecked(text, options, () => []);
}

/** @internal The more exact twin that the trust horizon compares a simulation with, at time 0. */
export function loadReference({ source }: Simulation, signal?: AbortSignal): Promise<Simulation> {
  return loadChecked(source.text, { ...source.options, signal }, () => [], true);
}

async function loadChecked(
  scenario: Scenario,
  options: LoadOptions,
  check: typeof checkPresentation,
  reference = false,
) {
  const text = scenarioText(scenario);
  const { handle, messages } = await loadInCore(text, options, reference);
  if (!handle) throw refusal(messages, isTooLarge(messages) ? [] : check(text, null));
  try {
    const yieldIfDue = makeYielder(options.signal);
    const simulation = new Simulation(handle, text, { ...options, signal: undefined }, messages);
    await yieldIfDue();
    const mistakes = check(text, simulation);
    if (mistakes.length > 0) throw refusal(messages, mistakes);
    await yieldIfDue();
    return simulation;
  } catch (error) {
    handle.dispose();
    throw asRefusal(error);
  }
}

/** Whether the text as a whole is past a limit. Reading its presentation would then only delay the refusal. */
const isTooLarge = ([first]: Message[]) => first?.path === "" && first.text.includes("limit");

/** The core and the presentation's reader both find a duplicate key, so each place is reported once. */
function refusal(fromCore: Message[], fromPresentation: Message[]): InputError {
  const others = fromPresentation.filter(({ offset }) => !fromCore.some((message) => message.offset === offset));
  return new InputError([...fromCore, ...others].sort((a, b) => a.offset - b.offset));
}
