// Finds what the schema says about a place in a scenario.
import type { Schema } from "../../engine/presentation/readers.ts";
import { scenarioSchema } from "../../engine/schema/index.ts";
import { isObject, valueAt, type Json, type Path } from "./json.ts";

export function alternatives(schema: Schema): Schema[] {
  return schema.anyOf ? schema.anyOf.flatMap(alternatives) : [schema];
}

/** The kinds of object that `value` may be: once it has a `type`, only that one. */
export function objectKinds(schemas: Schema[], value: Json | undefined): Schema[] {
  const objects = schemas.flatMap(alternatives).filter(({ type }) => type === "object");
  const tag = isObject(value) ? value.type : undefined;
  const matching = objects.filter(({ properties, required }) =>
    tag === undefined ? !required?.includes("type") : properties?.type?.enum?.includes(tag),
  );
  return matching.length > 0 ? matching : objects;
}

/** All that may stand at `path` in the scenario `root`. */
export function schemasAt(root: Json | undefined, path: Path): Schema[] {
  return path.reduce<Schema[]>(
    (schemas, key, depth) => {
      if (typeof key === "number") return schemas.flatMap(alternatives).flatMap(({ items }) => items ?? []);
      const value = key === "type" ? { type: "" } : valueAt(root, path.slice(0, depth));
      return objectKinds(schemas, value).flatMap(({ properties = {}, additionalProperties }) =>
        Object.hasOwn(properties, key) ? properties[key] : additionalProperties || [],
      );
    },
    [scenarioSchema],
  );
}

/** The words that may stand at a place, each with its help. */
export function choicesOf(schemas: Schema[]): { word: string; help?: string }[] {
  return schemas
    .flatMap(alternatives)
    .flatMap(({ enum: words = [], description }) =>
      words.map((word) => ({ word: String(word), help: words.length === 1 ? description : undefined })),
    );
}

/** The keys of an object, without the second spellings. */
export function keysOf(kinds: Schema[]): [string, Schema][] {
  const all = new Map(kinds.toReversed().flatMap(({ properties = {} }) => Object.entries(properties)));
  return [...all].filter(([key]) => key !== "colour" && key !== "centres");
}
