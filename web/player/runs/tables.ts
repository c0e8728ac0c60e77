import { readWritten } from "./render-model.ts";
import type { Sampler } from "./sampler.ts";

export interface Rows {
  x: number[];
  y: number[];
}

/** The rows of one of the scenario's `tables`. */
export function readTable({ simulation }: Sampler, text: string, name: string): Rows {
  const { x = [], y = [] } = (readWritten(text).tables?.[name] ?? {}) as Record<string, (number | string)[]>;
  const valueOf = (item: number | string) => (typeof item === "number" ? item : simulation.read(item));
  return { x: x.map(valueOf), y: y.map(valueOf) };
}
