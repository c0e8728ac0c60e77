import { readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { modified, packaged, root, run } from "./shell.js";

const ENTRIES = ["engine/index", "element/types"];
const folder = join(root, "dist/types");

const filesUnder = (top) => readdirSync(top, { recursive: true }).map((file) => join(top, file));

/** Writes dist/types, unless it is newer than its sources, and keeps only what the public entries lead to. */
export function writeDeclarations() {
  const sources = [...filesUnder(join(root, "web/engine")), join(root, "web/element/types.ts")];
  if (sources.every((file) => modified(file) < modified(join(folder, `${ENTRIES[0]}.d.ts`)))) return;
  rmSync(folder, { recursive: true, force: true });
  run(packaged("tsc"), ["--project", "scripts/tsconfig.declarations.json"]);

  const reached = new Set(ENTRIES.map((entry) => join(folder, `${entry}.d.ts`)));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]*)\.ts"/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  const leadsOn = (path) => [...reached].some((file) => file === path || file.startsWith(`${path}/`));
  for (const path of filesUnder(folder)) if (!leadsOn(path)) rmSync(path, { recursive: true, force: true });
}
