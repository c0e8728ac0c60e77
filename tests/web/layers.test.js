// Includes and imports run one way. Each folder lists what it may use beside itself.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";

const MODEL = ["base", "formula", "geometry", "model"];
const CORE = {
  base: [],
  formula: ["base"],
  geometry: ["base", "formula"],
  integrate: ["base"],
  model: MODEL,
  scenario: MODEL,
  dynamics: [...MODEL, "integrate"],
  contact: [...MODEL, "integrate", "dynamics"],
  typeset: [...MODEL, "scenario"],
  simulation: [...MODEL, "integrate", "dynamics", "contact", "scenario"],
  readings: [...MODEL, "integrate", "dynamics", "contact", "scenario", "simulation"],
  run: [...MODEL, "integrate", "dynamics", "contact", "scenario", "typeset", "simulation", "readings"],
  studies: [...MODEL, "integrate", "dynamics", "contact", "scenario", "simulation", "readings", "run"],
};
const WEB = {
  engine: [],
  player: ["engine"],
  element: ["engine", "player"],
  app: ["engine", "player"],
  cli: ["engine", "player"],
};

/** Each use in the files under `top`, as `{file, folder, used}`. */
function uses(top, extensions, pattern) {
  const files = readdirSync(join(root, top), { recursive: true }).filter((file) => extensions.test(file));
  const all = files.flatMap((file) =>
    [...readFileSync(join(root, top, file), "utf8").matchAll(pattern)].map(([, used]) => ({
      file,
      used,
      folder: file.split("/")[0],
    })),
  );
  assert.ok(all.length > 0, `no use was found under ${top}`);
  return all;
}

const includes = (pattern) => uses("core", /\.[ch]pp$/, pattern);
const imports = () => uses("web", /(?<!\.d)\.tsx?$/, /\b(?:from|import)[ (]"([^"]+)"/g);
const assertNone = (found) =>
  assert.deepEqual(
    found.map(({ file, used }) => `${file} uses ${used}`),
    [],
  );
const allows = (table, folder, used) => used === folder || table[folder]?.includes(used);

test("the core's folders include only what lies below them", () => {
  assertNone(includes(/^#include "(.+)"/gm).filter(({ folder, used }) => !allows(CORE, folder, used.split("/")[0])));
});

test("the core knows nothing of Emscripten, files, threads or the clock", () => {
  const host = /^(emscripten|fstream|iostream|filesystem|chrono|ctime|thread|random)\b/;
  assertNone(includes(/^#include <(.+)>/gm).filter(({ used }) => host.test(used)));
});

test("the web's folders import only what lies below them", () => {
  const local = imports().filter(({ used }) => used.startsWith(".") && !used.endsWith("package.json"));
  assertNone(local.filter(({ file, folder, used }) => !allows(WEB, folder, join(dirname(file), used).split("/")[0])));
});

test("only the engine imports the core, and only the command imports Node", () => {
  assertNone(imports().filter(({ folder, used }) => used.startsWith("pendula:") && folder !== "engine"));
  assertNone(imports().filter(({ folder, used }) => used.startsWith("node:") && folder !== "cli"));
});
