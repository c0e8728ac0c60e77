// Combinators that read and validate JSON values. Each also states its JSON Schema, so the two cannot drift apart.
import { editDistance } from "../edit-distance.ts";
import type { JsonNode } from "./json-node.ts";

export interface Schema {
  description?: string;
  default?: unknown;
  type?: string | string[];
  enum?: readonly unknown[];
  const?: unknown;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: false | Schema;
  anyOf?: Schema[];
}

/** `read` gives undefined once it has reported what is wrong. */
export interface Reader<T> {
  read(json: JsonNode): T | undefined;
  schema: Schema;
}

export type Read<R> = R extends Reader<infer T> ? T : never;

interface Field<T, Required extends boolean> extends Reader<T> {
  required: Required;
}
export type Fields = Record<string, Field<unknown, boolean>>;
type Filled<F extends Fields> = { [K in keyof F as F[K]["required"] extends true ? K : never]: Read<F[K]> } & {
  [K in keyof F as F[K]["required"] extends true ? never : K]?: Read<F[K]>;
};

export function must<T>(reader: Reader<T>, description: string): Field<T, true> {
  return { ...reader, schema: { ...reader.schema, description }, required: true };
}

export function may<T>(reader: Reader<T>, description: string, fallback?: unknown): Field<T, false> {
  return { ...reader, schema: { ...reader.schema, description, default: fallback }, required: false };
}

const DECIMALS = "Decimals take a point, not a comma.";

const SPELLINGS = new Map([
  ["colour", "color"],
  ["centres", "centers"],
]);

/** Names the nearest of the known words, or else lists them. */
export function hint(word: string, known: readonly string[]): string {
  const plain = word.slice(0, 40).normalize("NFKC").trim().toLowerCase();
  const distances = known.map((other) => editDistance(plain, other.toLowerCase()));
  const least = Math.min(...distances);
  const nearest = known[distances.indexOf(least)];
  return least <= Math.min(2, word.length / 2) ? `Did you mean \`${nearest}\`?` : `Known here: ${known.join(", ")}.`;
}

export const text: Reader<string> = {
  schema: { type: "string" },
  read: (json) => (json.type === "string" ? String(json.value) : json.fail("Expected text in quotes.")),
};

export const flag: Reader<boolean> = {
  schema: { type: "boolean" },
  read(json) {
    if (json.type === "boolean") return json.value === true;
    const word = String(json.value).trim().toLowerCase();
    return json.fail(
      word === "true" || word === "false" ? `Write \`${word}\`, without quotes.` : "Expected true or false.",
    );
  },
};

export function number(minimum: number, maximum: number, type: "number" | "integer" = "number"): Reader<number> {
  const expected = `Expected a ${type === "integer" ? "whole " : ""}number from ${minimum} to ${maximum}.`;
  return {
    schema: { type, minimum, maximum },
    read(json) {
      const quoted = json.type === "string" && String(json.value).trim() !== "";
      const value = json.type === "number" || quoted ? Number(json.value) : NaN;
      const fits = value >= minimum && value <= maximum && (type === "number" || Number.isInteger(value));
      const pointed = quoted && /^\d+,\d+$/.exec(String(json.value))?.[0].replace(",", ".");
      return fits ? value : json.fail(pointed ? `${DECIMALS} Write \`${pointed}\`.` : expected);
    },
  };
}

export function choice<const T extends string>(words: readonly T[]): Reader<T> {
  return {
    schema: { type: "string", enum: words },
    read(json) {
      if (json.type !== "string") return json.fail(`Expected one of: ${words.join(", ")}.`);
      const word = String(json.value);
      return words.find((known) => known === word) ?? json.fail(`Unknown value \`${word}\`. ${hint(word, words)}`);
    },
  };
}

export function list<T>(item: Reader<T>, minItems = 0, maxItems = 10_000): Reader<T[]> {
  const size = minItems === maxItems ? `${minItems}` : `${minItems} to ${maxItems}`;
  return {
    schema: { type: "array", items: item.schema, minItems, maxItems },
    read(json) {
      if (json.type !== "array") return json.fail("Expected a list, in [ ].");
      const nodes = json.items();
      if (nodes.length < minItems || nodes.length > maxItems) {
        const hasCommas = maxItems === 2 && nodes.length > 2 && nodes.every(({ value }) => Number.isInteger(value));
        return json.fail(`This list takes ${size} items, not ${nodes.length}.${hasCommas ? ` ${DECIMALS}` : ""}`);
      }
      const items = nodes.map((each) => item.read(each));
      return items.every((each) => each !== undefined) ? items : undefined;
    },
  };
}

export function pair<T>(item: Reader<T>): Reader<[T, T]> {
  return list(item, 2, 2) as Reader<[T, T]>;
}

/** Reads, then converts or checks further. */
export function refine<A, B>(reader: Reader<A>, convert: (value: A, json: JsonNode) => B | undefined): Reader<B> {
  return {
    schema: reader.schema,
    read(json) {
      const value = reader.read(json);
      return value === undefined ? undefined : convert(value, json);
    },
  };
}

/** Picks the reader by the JSON type of the value. If none fits, the last one reports the mistake. */
export function either<R extends Reader<unknown>[]>(...readers: R): Reader<Read<R[number]>> {
  const takes = (schema: Schema, type: string): boolean =>
    schema.anyOf?.some((inner) => takes(inner, type)) ?? [schema.type].flat().includes(type);
  return {
    schema: { anyOf: readers.map((reader) => reader.schema) },
    read(json) {
      const reader = readers.find(({ schema }) => takes(schema, json.type)) ?? readers.at(-1);
      return reader?.read(json) as Read<R[number]> | undefined;
    },
  };
}

export function oneOrMany<T>(item: Reader<T>, maxItems?: number): Reader<T[]> {
  return either(
    list(item, 1, maxItems),
    refine(item, (one) => [one]),
  );
}

/** An object with known keys. The formulas in it stand under its `for`, which may have `memberLimit` members. */
export function object<F extends Fields>(fields: F, memberLimit?: number): Reader<Filled<F>> {
  const names = Object.keys(fields);
  const required = names.filter((name) => fields[name].required);
  const properties = Object.fromEntries(names.map((name) => [name, fields[name].schema]));
  for (const [other, name] of SPELLINGS) if (properties[name]) properties[other] = properties[name];
  return {
    schema: { type: "object", properties, ...(required.length > 0 && { required }), additionalProperties: false },
    read(outer) {
      if (outer.type !== "object") return outer.fail("Expected an object, in { }.");
      const range = "for" in fields ? outer.property("for")?.value : undefined;
      const json = typeof range === "string" ? outer.under(range, memberLimit) : outer;
      const result: Record<string, unknown> = {};
      let good = true;
      // `for` is read first, so that a mistake in it is reported there and not in the formulas under it.
      const entries = json.properties().sort((a, b) => Number(b.name === "for") - Number(a.name === "for"));
      for (const { name: written, key, value } of entries) {
        const name = SPELLINGS.get(written) ?? written;
        if (!names.includes(name))
          good = key.fail(`The key \`${written}\` is unknown here. ${hint(written, names)}`) ?? false;
        else if (name in result) good = key.fail(`The key \`${name}\` is given twice.`) ?? false;
        else result[name] = fields[name].read(value);
      }
      // A misspelt key is one mistake, not also a missing one.
      const missing = good ? required.find((name) => !(name in result)) : undefined;
      if (missing) return json.fail(`The key \`${missing}\` is missing.`);
      return good && !Object.values(result).includes(undefined) ? (result as Filled<F>) : undefined;
    },
  };
}

type Variants<V extends Record<string, Fields>> = { [K in keyof V]: Filled<V[K]> & { type: K } }[keyof V];

/** Objects whose keys depend on their `type`. */
export function tagged<V extends Record<string, Fields>>(
  variants: V,
  help: Record<keyof V, string>,
  fallback?: keyof V & string,
): Reader<Variants<V>> {
  const types = Object.keys(variants);
  const readers = types.map((type) =>
    object({ type: (type === fallback ? may : must)(choice([type]), help[type]), ...variants[type] }),
  );
  return {
    schema: { anyOf: readers.map((reader) => reader.schema) },
    read(json) {
      if (json.type !== "object") return json.fail("Expected an object, in { }.");
      const tag = json.property("type");
      if (!tag && !fallback) return json.fail(`The key \`type\` is missing. It is one of: ${types.join(", ")}.`);
      const type = tag ? choice(types).read(tag) : fallback;
      const value = type === undefined ? undefined : readers[types.indexOf(type)].read(json);
      return value && ({ ...value, type } as Variants<V>);
    },
  };
}
