// Builds dist/. With --quick, the C++ is compiled file by file and barely linked, which is for development only.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compileWasm } from "./compile.js";
import { writeDeclarations } from "./declarations.js";
import { generate } from "./generate.js";
import { writeNotices } from "./notices.js";
import { installPackages, root, say, stop } from "./shell.js";

// npm runs `prepare` for an install by path or git URL, which must build, and also after `npm ci`, which need not.
if (process.env.npm_lifecycle_event === "prepare" && process.env.npm_command === "ci") process.exit();

const quick = process.argv.includes("--quick");
installPackages();
generate(compileWasm({ quick }));
const bundler = await import("./bundle.js"); // only now is esbuild sure to be there
const has = (path) => existsSync(join(root, path));
try {
  const inputs = [await bundler.bundleLibrary()];
  if (has("web/engine/schema/index.ts")) await bundler.writeSchema();
  if (has("web/app/main.ts")) inputs.push(await bundler.bundleApp());
  if (has("web/element/main.ts")) inputs.push(await bundler.bundleElement());
  writeNotices(inputs.flat());
} catch (error) {
  if (!error.errors) throw error;
  stop("bundling failed");
}
if (!quick) await writeDeclarations();

if (has("dist/pendula.js")) {
  const size = gzipSync(readFileSync(join(root, "dist/pendula.js"))).length;
  say(`dist/pendula.js is ${Math.ceil(size / 1000)} KB gzipped; the tests hold a full build to 400 KB`);
}
