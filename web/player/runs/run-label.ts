import type { Description } from "../../engine/description.ts";
import type { SweepRun } from "../../engine/sweep.ts";
import { formatNumber } from "../paint/numbers.ts";

/** Such as `h = 0.01 s`. What the author swept in degrees is shown in degrees, given the `sweep` as it is written. */
export function labelOf(
  values: SweepRun["values"],
  { params }: Description,
  sweep: Record<string, unknown> = {},
): string {
  const named = Object.entries(values).map(([name, value]) => {
    if (typeof value === "string") return value;
    if (/\d\s*(deg|°)/.test(JSON.stringify(sweep[name])))
      return `${name} = ${formatNumber((value * 180) / Math.PI, 3)}°`;
    return `${name} = ${formatNumber(value)} ${params.find((param) => param.name === name)?.unit ?? ""}`.trimEnd();
  });
  return named.join(", ");
}
