import type { Entry, Param } from "../../engine/description.ts";
import { namesIn } from "../../engine/names.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { isObject, valueAt, type JsonObject } from "./json.ts";

export const TOTALS = {
  energy: ["kinetic", "potential", "elastic", "total", "dissipated", "work", "error"],
  momentum: ["x", "y", "angular"],
};

/** The formulas that read something of an entry's member. */
export function readingsOf({ section, readings }: Entry, member: string): string[] {
  if (section === "coordinates") return [member, `${member}'`, `${member}''`];
  return readings.length > 0 ? readings.map((reading) => `${member}.${reading}`) : [member];
}

/** What moves comes first. */
export function entriesByInterest({ description: { entries }, runs: [{ model }] }: Ensemble): Entry[] {
  const moving = model.bodies.filter(({ first, count }) => count > 1 || !model.fixed[first]);
  return [...new Set([...entries.filter(({ section }) => section === "coordinates"), ...moving, ...entries])];
}

/** What can be read of the lone entries and of the whole, to suggest while a formula is typed. */
export function suggestions(ensemble: Ensemble): string[] {
  const lone = entriesByInterest(ensemble).filter(
    ({ rank, section, readings }) => rank === 0 && (readings.length > 0 || !["params", "forces"].includes(section)),
  );
  const totals = Object.entries(TOTALS).flatMap(([name, readings]) => readings.map((reading) => `${name}.${reading}`));
  return [...lone.slice(0, 100).flatMap((entry) => readingsOf(entry, entry.name)), ...totals];
}

/** What is plotted first, or else the first thing that moves. */
export function likeliestFormula(ensemble: Ensemble): string {
  const plot = ensemble.presentation.plots.find(({ type }) => type === "line");
  return (plot?.type === "line" && !plot.y[0].for && plot.y[0].value) || suggestions(ensemble)[0];
}

/** Whether a param follows from others. */
export function isDerived(scenario: JsonObject | undefined, name: string, params: Param[]): boolean {
  const entry = valueAt(scenario, ["params", name]);
  const formula = isObject(entry) ? entry.value : entry;
  return typeof formula === "string" && namesIn(formula).some((used) => params.some((other) => other.name === used));
}
