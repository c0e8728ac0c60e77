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
}

/** `first`, but for what `second` gives. */
export function mergeOverrides(first: Overrides, second: Overrides): Overrides {
  return {
    set: { ...first.set, ...second.set },
    method: second.method ?? first.method,
    tolerance: second.tolerance ?? first.tolerance,
    step: second.step ?? first.step,
  };
}
