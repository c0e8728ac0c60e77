import type { Overrides } from "../../engine/options.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { readWritten } from "../runs/render-model.ts";
import type { Source } from "../tasks/tasks.ts";

/** The slider of a param that is `varied` changes nothing in the answer, so it is left out. */
export function sourceOf({ text, first }: Ensemble, overrides: Overrides, varied?: string): Source {
  const { method, tolerance, step } = overrides;
  const set = Object.fromEntries(Object.entries(overrides.set ?? {}).filter(([name]) => name !== varied));
  return { text, options: { set, method, tolerance, step, patience: first.source.options.patience } };
}

/** Equal for two sources that move alike, and are asked the same. */
export function keyOf({ text, options }: Source, asked: unknown): string {
  const { title, notes, view, draw, plots, studies, ...mechanics } = readWritten(text);
  return JSON.stringify([mechanics, options, asked]);
}
