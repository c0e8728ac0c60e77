// The published schema is held true to the readers, both ways.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { root } from "../../scripts/shell.js";
import { parse } from "../../web/app/text/json.ts";
import { alternatives } from "../../web/app/text/schema.ts";
import { Core } from "../../web/engine/core.ts";
import { load } from "../../web/engine/index.ts";
import { scenarioSchema } from "../../web/engine/schema/index.ts";

await Core.get(); // it parses the text

const validate = new Ajv({ allowUnionTypes: true, keywords: ["allowComments", "allowTrailingCommas"] }).compile(
  scenarioSchema,
);
const filesOf = (folder, wanted) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => wanted.test(name))
    .map((name) => [name, readFileSync(join(root, folder, name), "utf8")]);

test("it accepts every example and every good reference case", () => {
  const files = [...filesOf("web/examples", /\.json$/), ...filesOf("tests/cases/scenarios", /^(?!bad-).*\.json$/)];
  assert.ok(files.length > 50);
  for (const [name, text] of files)
    assert.ok(validate(parse(text)), `${name}: ${JSON.stringify(validate.errors?.at(-1))}`);
});

test("it refuses unknown keys, missing keys and wrong kinds", () => {
  const wrong = [{ body: {} }, { joints: { j: { type: "pin" } } }, { gravity: 9.81 }, { run: { method: "rk5" } }];
  for (const scenario of wrong) assert.equal(validate(scenario), false);
});

/** Each kind of object with fixed keys, and a function that makes a scenario with a given object in its place. */
function* objectsOf(schema, wrap = (value) => value, path = "") {
  for (const kind of alternatives(schema)) {
    const tag = kind.properties?.type && { type: kind.properties.type.enum[0] };
    const here = tag ? `${path}(${tag.type})` : path;
    if (kind.properties) yield { path: here, kind, make: (keys) => wrap({ ...keys, ...tag }) };
    for (const [key, inner] of Object.entries(kind.properties ?? {})) {
      yield* objectsOf(inner, (value) => wrap({ ...tag, [key]: value }), `${here}.${key}`);
    }
    if (kind.additionalProperties) yield* objectsOf(kind.additionalProperties, (it) => wrap({ it }), `${here}.it`);
    if (kind.items) yield* objectsOf(kind.items, (item) => wrap(Array(Math.max(1, kind.minItems)).fill(item)), here);
  }
}

async function isUnknown(scenario, key) {
  const messages = await load(scenario).then(
    (simulation) => simulation.dispose() ?? [],
    (error) => error.messages,
  );
  return messages.some(({ text }) => text.includes(`key \`${key}\` is unknown`));
}

test("at every place, the reader knows the schema's keys and no others", async () => {
  const mechanics = [...objectsOf(scenarioSchema)].filter(
    ({ path }) => !/^\.(view|draw|plots)|\.(trail|colou?r)/.test(path),
  );
  // Candidates come from the reader's own source too, so a key that the schema lacks altogether is found.
  const inSource = filesOf("core/scenario", /\.cpp$/).flatMap(([, text]) => text.match(/(?<=")[A-Za-z$]+(?=")/g) ?? []);
  const candidates = new Set([...inSource, ...mechanics.flatMap(({ kind }) => Object.keys(kind.properties))]);
  const disagreements = [];
  for (const path of new Set(mechanics.map((object) => object.path))) {
    const kinds = mechanics.filter((object) => object.path === path);
    const known = new Set(kinds.flatMap(({ kind }) => Object.keys(kind.properties)));
    for (const key of candidates) {
      if (key === "type" && known.has(key)) continue;
      const scenario = kinds[0].make({ [key]: key === "for" ? "i in 0..0" : 1 });
      if (scenario.sweep?.it) scenario.params = { it: 1 };
      if ((await isUnknown(scenario, key)) === known.has(key)) disagreements.push(`${path}.${key}`);
    }
  }
  assert.deepEqual(disagreements, []);
});
