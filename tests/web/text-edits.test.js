// The canvas and the inspector edit the text in place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shifted } from "../../web/app/build/expressions.ts";
import { deleteEntry, renameEntry } from "../../web/app/text/entries.ts";
import { parse, setValue } from "../../web/app/text/json.ts";
import { Core } from "../../web/engine/core.ts";
import { load } from "../../web/engine/index.ts";
import { assertNear } from "../support/assertions.js";

await Core.get(); // it parses the text

const TEXT = `{
  // About it.
  "title": "A rod",
  "bodies": {
    "rod": { "shape": { "type": "rod", "length": "2*L" } }, // first
    "bob": { "position": [1, /* up */ 2,] } // last
  },
  "joints": { "pin": { "type": "pin", "between": ["bob", { "body": "rod" }] } },
  "draw": [{ "type": "text", "text": "rod at {rod.x}" }],
  "plots": ["bob.x", "pin.force + rod.x"],
}`;

const plain = (text) => JSON.parse(JSON.stringify(parse(text)));
const comments = (text) => text.match(/\/\/.*|\/\*.*?\*\//g);

function* pathsOf(value, path = []) {
  yield [path, value];
  if (typeof value !== "object") return;
  for (const [key, inner] of Object.entries(value))
    yield* pathsOf(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

test("setting, adding and removing anywhere changes that value alone, and keeps the comments around it", () => {
  for (const [path, value] of pathsOf(plain(TEXT))) {
    const added = Array.isArray(value) ? value.length : "extra";
    const edits = [
      ...(path.length > 0
        ? [
            [path, "new"],
            [path, undefined],
          ]
        : []),
      ...(typeof value === "object" ? [[[...path, added], { a: [1, "b"] }]] : []),
    ];
    for (const [where, put] of edits) {
      const expected = plain(TEXT);
      const parent = where.slice(0, -1).reduce((outer, key) => outer[key], expected);
      if (put !== undefined) parent[where.at(-1)] = put;
      else if (Array.isArray(parent)) parent.splice(where.at(-1), 1);
      else delete parent[where.at(-1)];
      const result = setValue(TEXT, where, put);
      assert.deepEqual(plain(result), expected, result);
      const holdsComments =
        where === path && typeof value === "object" && path[0] === "bodies" && !path.includes("rod");
      if (!holdsComments) assert.deepEqual(comments(result), comments(TEXT), result);
    }
  }
});

test("a new entry gets its own line, and a new section its usual place", () => {
  const text = setValue(setValue('{\n  "title": "T", // mine\n  "run": {}\n}', ["bodies", "a"], {}), ["bodies", "b"], {
    mass: 2,
  });
  assert.equal(
    text,
    '{\n  "title": "T", // mine\n  "bodies": {\n    "a": {},\n    "b": { "mass": 2 }\n  },\n  "run": {}\n}',
  );
});

test("renaming follows a name into formulas, and leaves words alone", () => {
  const renamed = renameEntry(TEXT, { section: "bodies", name: "rod" }, "beam");
  const expected = TEXT.replace('"rod": {', '"beam": {')
    .replace('"body": "rod"', '"body": "beam"')
    .replaceAll("rod.x", "beam.x");
  assert.equal(renamed, expected);
  assert.throws(() => renameEntry(TEXT, { section: "bodies", name: "rod" }, "bob"), /taken/);
});

test("renaming reaches the end of a range, a rate and the keys of a sweep, but no reading", () => {
  const text =
    '{"params": {"x": 1}, "let": {"s": {"for": "i in 0..x", "value": "b.x + x\' + 1e5*x"}}, "sweep": {"x": [1]}}';
  const expected =
    '{"params": {"n": 1}, "let": {"s": {"for": "i in 0..n", "value": "b.x + n\' + 1e5*n"}}, "sweep": {"n": [1]}}';
  assert.equal(renameEntry(text, { section: "params", name: "x" }, "n"), expected);
});

test("deleting takes along what mentions the entry", () => {
  const { text } = deleteEntry(TEXT, { section: "bodies", name: "rod" });
  assert.deepEqual(plain(text), { title: "A rod", bodies: { bob: { position: [1, 2] } }, plots: ["bob.x"] });
});

test("a shifted formula is the formula plus the shift, however it was written", async () => {
  const simulation = await load({ params: { a: 3, i: 2 } });
  const formulas = [
    "a",
    "a + 1",
    "a - 1.5",
    "a*-2",
    "a^ - 1",
    "a > 2 + 5",
    "-a",
    "2*(a + 1)",
    "1e-3",
    "a + 1*(i == 2)",
    "not a - 3",
  ];
  for (const formula of formulas) {
    for (const [only, counts] of [
      [undefined, 1],
      ["i == 2", 1],
      ["i == 3", 0],
    ]) {
      const twice = shifted(shifted(formula, 0.25, only), -1, only);
      assertNear(simulation.read(twice), simulation.read(formula) - 0.75 * counts, 1e-12, twice);
    }
  }
  assert.equal(shifted(shifted("L*cos(a)", 0.25), -0.25), "L*cos(a)");
  simulation.dispose();
});

test("a comma after a no-break space is seen", () => {
  const text = '{\n  "a": 1\u00A0,\n  "b": 2\u00A0\u00A0,\n}';
  assert.deepEqual(plain(setValue(text, ["c"], 3)), { a: 1, b: 2, c: 3 });
  assert.deepEqual(plain(setValue(text, ["a"], undefined)), { b: 2 });
});

test("renaming leaves a graph's variable and an index alone, and refuses to be hidden by one", () => {
  const hill = { shape: { type: "graph", y: "k*sin(x)" }, position: ["x", 0] };
  const text = JSON.stringify({
    params: { k: 1, x: 2, i: 3 },
    bodies: { hill, dot: { for: "i in 0..1", mass: "i + k" } },
  });
  const rename = (name, to, from = text) => renameEntry(from, { section: "params", name }, to);
  assert.deepEqual(plain(rename("x", "a")).bodies.hill, { ...hill, position: ["a", 0] });
  assert.deepEqual(plain(rename("i", "j")).bodies, plain(text).bodies);
  assert.throws(() => rename("k", "x", rename("x", "a")), /bodies.hill.*meaning of its own/);
  assert.throws(() => rename("k", "i", rename("i", "j")), /bodies.dot/);
});

test("deleting a body takes it out of the lists that it shares", () => {
  const scenario = (...names) => ({
    bodies: Object.fromEntries([...names, "floor"].map((name) => [name, {}])),
    forces: { air: { type: "drag", on: names } },
    contacts: { hit: { between: [names, "floor"] } },
    plots: [{ y: names.map((name) => ({ value: `${name}.y` })) }],
  });
  const without = (text, name) => deleteEntry(text, { section: "bodies", name });
  const { text, also } = without(JSON.stringify(scenario("a", "b")), "a");
  assert.deepEqual([plain(text), also], [scenario("b"), []]);
  assert.deepEqual(plain(without(text, "b").text), { bodies: { floor: {} } });
});

test("deleting a param leaves its value where it was used", () => {
  const text = JSON.stringify({
    params: { m: { value: 2, min: 0, max: 3 }, a: "m + 1", n: { for: "i in 0..1", value: "i" } },
    bodies: { bob: { mass: "m", position: ["a^2", "n[1]"] } },
    sweep: { m: [1, 2] },
  });
  const without = (from, name) => deleteEntry(from, { section: "params", name }).text;
  const { bodies, sweep } = plain(without(without(text, "m"), "a"));
  assert.deepEqual([bodies, sweep], [{ bob: { mass: 2, position: ["(2 + 1)^2", "n[1]"] } }, undefined]);
  assert.throws(() => without(text, "n"), /cannot be deleted.*bodies.bob/);
});
