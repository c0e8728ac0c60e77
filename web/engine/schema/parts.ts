// The core validates the mechanics itself, so these readers serve only for their JSON Schemas.
import {
  either,
  flag,
  list,
  may,
  must,
  object,
  pair,
  text,
  type Fields,
  type Reader,
} from "../presentation/readers.ts";
import { formula, point as bodyPoint } from "../presentation/values.ts";

export const vector = pair(formula);
export const onBeam = {
  body: must(text, "A beam's name."),
  along: must(formula, "The share of its length, from 0 to 1."),
};
export const point = either(bodyPoint, object(onBeam));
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
