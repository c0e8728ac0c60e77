// The way to Python: python/pendula/_script.py answers these calls.

declare const opaque: unique symbol;
/** A Python object, which can only be handed back. */
export type Reference = { [opaque]: true };

declare function host(target: Reference | undefined, name: string, ...values: unknown[]): unknown;

/** Calls a function of _script.py. A failure comes back as a Fault of native.ts. */
export const callHost = <Result>(name: string, ...values: unknown[]) => host(undefined, name, ...values) as Result;

export const callMethod = <Result>(target: Reference, name: string, ...values: unknown[]) =>
  host(target, name, ...values) as Result;
