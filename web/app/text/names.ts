import type { Entry } from "../../engine/description.ts";
import type { Show } from "../../player/show/show.ts";

export const FUNCTIONS =
  "sin cos tan asin acos atan atan2 sinh cosh tanh exp log sqrt abs sign floor min max hypot mod if sum diff random normal".split(
    " ",
  );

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
export function entriesByInterest({ description: { entries }, runs: [{ cast }] }: Show): Entry[] {
  const moving = cast.bodies.filter(({ first, count }) => count > 1 || !cast.fixed[first]);
  return [...new Set([...entries.filter(({ section }) => section === "coordinates"), ...moving, ...entries])];
}

/** What can be read of the lone entries and of the whole, to suggest while a formula is typed. */
export function suggestions(show: Show): string[] {
  const lone = entriesByInterest(show).filter(
    ({ rank, section, readings }) => rank === 0 && (readings.length > 0 || !["params", "forces"].includes(section)),
  );
  const totals = Object.entries(TOTALS).flatMap(([name, readings]) => readings.map((reading) => `${name}.${reading}`));
  return [...lone.slice(0, 100).flatMap((entry) => readingsOf(entry, entry.name)), ...totals];
}
