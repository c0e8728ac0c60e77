import type { Description } from "./description.ts";
import { mergeOverrides, type Overrides } from "./options.ts";

/** One combination of a sweep's values. */
export interface SweepRun {
  /** By swept name, in alphabetical order. */
  values: Record<string, number | string>;
  /** What to `load` the scenario with. */
  options: Overrides;
}

/**
 * Every run of a scenario's sweep, the last name changing fastest; a single run if it has none.
 * `options` are those that the described simulation was loaded with.
 */
export function sweepRuns({ sweep }: Pick<Description, "sweep">, options: Overrides = {}): SweepRun[] {
  let combinations: SweepRun["values"][] = [{}];
  for (const { name, values } of sweep) {
    combinations = combinations.flatMap((others) => values.map((value) => ({ ...others, [name]: value })));
  }
  return combinations.map((values) => {
    const { method, ...set } = values;
    const own = typeof method === "string" ? { set, method } : { set: values };
    return { values, options: mergeOverrides(options, own) };
  });
}
