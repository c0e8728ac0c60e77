// Every scenario that the manual prints loads and runs. A `json` or `jsonc` block counts as one if it is a whole
// object, and so does the text inside a printed element. A fragment starts with a key, or has "…" for what it omits.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "../../dist/lib/index.js";
import { root } from "../../scripts/shell.js";

const PRINTED = /```jsonc?\n(?<block>.*?)```|<script type="application\/json">(?<inline>.*?)<\/script>/gs;
const WHOLE = /^\s*(\/\/.*\s*)*\{\s*["/][^…]*$/;

const pages = [".", "docs"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file)),
);

const scenarios = pages.flatMap((page) => {
  const markdown = readFileSync(join(root, page), "utf8");
  return [...markdown.matchAll(PRINTED)]
    .map(({ groups, index }) => ({
      place: `${page}:${markdown.slice(0, index).split("\n").length}`,
      text: groups.block ?? groups.inline,
    }))
    .filter(({ text }) => WHOLE.test(text));
});

test("scenarios are found both in blocks and in elements", () => {
  for (const page of ["tutorial", "embedding"]) assert.ok(scenarios.some(({ place }) => place.includes(page)));
});

for (const { place, text } of scenarios) {
  test(`the scenario at ${place} runs without a warning`, async (t) => {
    const sim = await load(text);
    t.after(() => sim.dispose());
    sim.advanceTo(Math.min(sim.description.duration ?? 10, 10));
    assert.deepEqual(sim.warnings, []);
  });
}
