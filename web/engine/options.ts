import { InputError } from "./errors.ts";

/** What may be changed without touching the text. A string is a formula, but for the method's name. */
export interface Overrides {
  /** Params, by name. */
  set?: Readonly<Record<string, number | string>>;
  method?: string;
  tolerance?: number | string;
  step?: number | string;
}

export interface LoadOptions extends Overrides {
  /** Cancels the loading. */
  signal?: AbortSignal;
  /**
   * The milliseconds after which work that cannot pause, such as one step, is cut off with an error, while loading or
   * later. That disposes of the simulation. There is no limit unless one is given.
   */
  patience?: number;
}

/** @internal `first`, but for what `second` gives. */
export function mergeOverrides(first: Overrides, second: Overrides): Overrides {
  return {
    set: { ...first.set, ...second.set },
    method: second.method ?? first.method,
    tolerance: second.tolerance ?? first.tolerance,
    step: second.step ?? first.step,
  };
}

/** @internal Reads `PARAM=FORMULA`. */
export function readAssignment(text: string): [name: string, formula: string] | undefined {
  const at = text.indexOf("=");
  const [name, formula] = [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  return at > 0 && name && formula ? [name, formula] : undefined;
}

/** @internal */
export function checkTime(time: number): void {
  if (!Number.isFinite(time) || time < 0) throw new InputError(`a time is a finite number from 0 on, not ${time}`);
}
