// The core reads the mechanics, so of these readers only the schemas are used.
import { either, flag, list, may, object, pair, text, type Fields, type Reader } from "../presentation/readers.ts";
import { formula, point } from "../presentation/values.ts";

export const vector = pair(formula);
export const twoPoints = pair(point);
export const names = either(list(text), text);
export const truth = either(flag, formula);
export const group = { for: may(text, 'Makes a group, such as "i in 0..n-1, j in 0..i". Both ends are included.') };

/** An object whose keys the author chooses. */
export function named(entry: Reader<unknown>): Reader<unknown> {
  return { ...entry, schema: { type: "object", additionalProperties: entry.schema } };
}

/** A formula, or the long form with a `value` and more keys. */
export function shortOrLong(fields: Fields): Reader<unknown> {
  return either(object({ ...fields, ...group }), formula);
}
