import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { modified, root, stop } from "./shell.js";

const web = join(root, "web");
const outDir = join(root, "dist/types");
const ENTRIES = ["engine/index.ts", "element/types.ts"].map((entry) => join(web, entry));

/** Writes to dist/types what the public entries lead to, without what is marked internal. */
export async function writeDeclarations() {
  const sources = [...ENTRIES, ...readdirSync(join(web, "engine")).map((file) => join(web, "engine", file))];
  if (sources.every((file) => modified(file) < modified(join(outDir, "engine/index.d.ts")))) return;
  rmSync(outDir, { recursive: true, force: true });

  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, stripInternal: true };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root, { ...emitting, rootDir: web, outDir });
  const program = ts.createProgram(ENTRIES, { ...options, types: [] });
  const reached = new Set(ENTRIES);
  for (const file of reached) {
    const { diagnostics } = program.emit(program.getSourceFile(file), (path, text) => {
      ts.sys.writeFile(path, text);
      for (const [, used] of text.matchAll(/"(\.[^"]*\.ts)"/g)) reached.add(join(dirname(file), used));
    });
    if (diagnostics.length > 0) stop(`${file}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
  }
}
