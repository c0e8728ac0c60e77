// Imports of types count too: a reader has to follow them like any other.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";

/** Each relative import under web/, as the importing and the imported path. */
function imports() {
  const files = readdirSync(join(root, "web"), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return files.flatMap((file) =>
    [...readFileSync(join(root, "web", file), "utf8").matchAll(/\b(?:from|import)[ (]"(\.[^"]+)"/g)].map(([, used]) => [
      file,
      join(dirname(file), used),
    ]),
  );
}

/** An import as one between two items of one folder, each a file or a whole subfolder. */
function betweenSiblings(paths) {
  const [from, to] = paths.map((path) => path.split("/"));
  const depth = from.findIndex((part, k) => part !== to[k]);
  return [from, to].map((parts) => parts.slice(0, depth + 1).join("/"));
}

/** The edges that are left once nothing more can be sorted topologically. */
function edgesInCycles(edges) {
  const [importing, imported] = [0, 1].map((end) => new Set(edges.map((edge) => edge[end])));
  const left = edges.filter(([from, to]) => imported.has(from) && importing.has(to));
  return left.length < edges.length ? edgesInCycles(left) : [...new Set(left.map((edge) => edge.join(" uses ")))];
}

test("a cycle through two folders is found, though no two files form one", () => {
  const edges = [
    ["p/a/1.ts", "p/b/1.ts"],
    ["p/b/2.ts", "p/a/2.ts"],
    ["p/c.ts", "p/a/1.ts"],
  ];
  assert.deepEqual(edgesInCycles(edges.map(betweenSiblings)), ["p/a uses p/b", "p/b uses p/a"]);
});

test("neither the files nor the folders of web/ import each other in a cycle", () => {
  const edges = imports();
  assert.ok(edges.length > 100);
  assert.deepEqual(edgesInCycles(edges.map(betweenSiblings)), []);
});
