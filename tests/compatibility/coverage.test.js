// The scenarios of this folder use every key of the schema at every place where it may stand, and every word of each
// list of values. When the format grows, add a scenario, and its file in results/.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { scenarioSchema } from "../../web/engine/schema/index.ts";

const ajv = new Ajv({ allowUnionTypes: true, keywords: ["allowComments", "allowTrailingCommas"] });
const textOf = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const filesOf = (folder) => readdirSync(new URL(folder, import.meta.url));
const scenarios = filesOf("scenarios").map((name) => [name, parse(textOf(`scenarios/${name}`))]);

const ANY = Symbol("every value");

/** Names the keys and listed values that `value` uses, such as `.joints.*(pin).angle` and `up of up,down,both`. */
function* usesOf(schema, value, path = "") {
  const all = value === ANY;
  if (schema.anyOf) {
    for (const kind of schema.anyOf) if (all || ajv.validate(kind, value)) yield* usesOf(kind, value, path);
    return;
  }
  for (const word of schema.enum ?? []) if (all || word === value) yield `${word} of ${schema.enum}`;
  if (schema.items) for (const item of all ? [ANY] : value) yield* usesOf(schema.items, item, path);
  if (schema.additionalProperties) {
    for (const entry of all ? [ANY] : Object.values(value))
      yield* usesOf(schema.additionalProperties, entry, `${path}.*`);
  }
  const owner = schema.properties?.type ? `${path}(${schema.properties.type.enum[0]})` : path;
  for (const [key, inner] of Object.entries(schema.properties ?? {})) {
    if (!all && !Object.hasOwn(value, key)) continue;
    yield `${owner}.${key}`;
    yield* usesOf(inner, all ? ANY : value[key], `${owner}.${key}`);
  }
}

test("the walk tells a key by its place and by its owner's type", () => {
  const scenario = {
    joints: { j: { type: "link", between: ["a", { body: "b" }] } },
    events: { e: { direction: "up" } },
  };
  assert.deepEqual(
    [...usesOf(scenarioSchema, scenario)],
    [
      ...[".joints", ".joints.*(link).type", "link of link", ".joints.*(link).between", ".joints.*(link).between.body"],
      ...[".events", ".events.*.direction", "up of up,down,both"],
    ],
  );
});

test("every key and every listed value of the schema is used", () => {
  for (const [name, scenario] of scenarios) assert.ok(ajv.validate(scenarioSchema, scenario), name);
  const used = new Set(scenarios.flatMap(([, scenario]) => [...usesOf(scenarioSchema, scenario)]));
  const offered = new Set(usesOf(scenarioSchema, ANY));
  assert.deepEqual(
    [...used].filter((use) => !offered.has(use)),
    [],
  );
  assert.deepEqual(
    [...offered].filter((use) => !used.has(use)),
    [],
  );
});

test("every scenario has results", () => {
  const files = ["results.json", ...filesOf("results").map((name) => `results/${name}`)];
  const recorded = new Set(files.flatMap((file) => JSON.parse(textOf(file))).map(({ scenario }) => `${scenario}.json`));
  assert.deepEqual(
    filesOf("scenarios").filter((name) => !recorded.has(name)),
    [],
  );
});
