import type { Description } from "../../engine/description.ts";

export const FUNCTIONS =
  "sin cos tan asin acos atan atan2 sinh cosh tanh exp log sqrt abs sign floor min max hypot mod if sum diff random normal".split(
    " ",
  );

export const TOTALS = {
  energy: ["kinetic", "potential", "elastic", "total", "dissipated", "work", "error"],
  momentum: ["x", "y", "angular"],
};

/** The formulas that read something of an entry's member. */
export function readingsOf({ section, readings }: Description["entries"][number], member: string): string[] {
  if (section === "coordinates") return [member, `${member}'`, `${member}''`];
  return readings.length > 0 ? readings.map((reading) => `${member}.${reading}`) : [member];
}

/** What can be read of the lone entries and of the whole, to suggest while a formula is typed. */
export function suggestions({ entries }: Description): string[] {
  const lone = entries.filter(
    ({ rank, section, readings }) => rank === 0 && (readings.length > 0 || !["params", "forces"].includes(section)),
  );
  const totals = Object.entries(TOTALS).flatMap(([name, readings]) => readings.map((reading) => `${name}.${reading}`));
  return [...lone.slice(0, 100).flatMap((entry) => readingsOf(entry, entry.name)), ...totals];
}
