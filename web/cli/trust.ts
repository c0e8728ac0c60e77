import { checkDistance, describeHorizon } from "../engine/horizon.ts";
import type { Simulation } from "../engine/simulation.ts";
import { describeError, inRun, type NamedText } from "./report.ts";
import { forOption } from "./times.ts";

export function readDistance(simulation: Simulation, formula: string | undefined): number | undefined {
  if (formula === undefined) return undefined;
  return forOption(`--distance ${formula}`, () => checkDistance(simulation.read(formula)));
}

/** What `--verify` says of one run. */
export async function trustNote(simulation: Simulation, until: number, distance: string | undefined, input: NamedText) {
  try {
    const horizon = await simulation.verify({ until, distance: readDistance(simulation, distance) });
    return `trust horizon: ${describeHorizon(horizon)}${inRun(input.run)}`;
  } catch (error) {
    return `trust horizon: unknown. ${describeError(error, input).text}`;
  }
}
