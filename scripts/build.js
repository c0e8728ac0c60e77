// Builds dist/. With --quick, the C++ is compiled file by file and barely linked, and no types are written.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compileWasm } from "./compile.js";
import { generate } from "./generate.js";
import { installPackages, root, say, stop } from "./shell.js";

const ELEMENT_LIMIT = 400_000;
const quick = process.argv.includes("--quick");

installPackages();
generate(compileWasm({ quick }));
const bundler = await import("./bundle.js"); // only now is esbuild sure to be there
const has = (path) => existsSync(join(root, path));
try {
  await bundler.bundleLibrary();
  if (has("web/engine/schema/index.ts")) await bundler.writeSchema();
  if (has("web/app/main.ts")) await bundler.bundleApp();
  if (has("web/element/main.ts")) await bundler.bundleElement();
} catch (error) {
  if (!error.errors) throw error;
  stop("bundling failed");
}

if (has("dist/pendula.js")) {
  const size = gzipSync(readFileSync(join(root, "dist/pendula.js"))).length;
  say(`dist/pendula.js is ${Math.ceil(size / 1000)} KB gzipped; the limit is ${ELEMENT_LIMIT / 1000} KB`);
}
