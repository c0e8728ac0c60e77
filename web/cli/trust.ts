import { checkDistance, describeHorizon } from "../engine/horizon.ts";
import type { Simulation } from "../engine/simulation.ts";
import { describeError, inRun, type Named } from "./report.ts";
import { forOption } from "./times.ts";

export function readDistance(simulation: Simulation, formula: string | undefined): number | undefined {
  if (formula === undefined) return undefined;
  return forOption(`--distance ${formula}`, () => checkDistance(simulation.read(formula)));
}

/** What `--verify` says of one run. */
export async function trustNote(simulation: Simulation, until: number, distance: string | undefined, source: Named) {
  try {
    const horizon = await simulation.verify({ until, distance: readDistance(simulation, distance) });
    return `trust horizon: ${describeHorizon(horizon)}${inRun(source.run)}`;
  } catch (error) {
    return `trust horizon: unknown. ${describeError(error, source).text}`;
  }
}
