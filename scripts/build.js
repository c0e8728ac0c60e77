// Builds dist/. With --quick, the C++ is compiled file by file and barely linked, which is for development only.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compileWasm } from "./compile.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";
import { installPackages, root, say, stop } from "./shell.js";

// npm runs `prepare` for an install by path or git URL, which must build. It also runs it after `npm ci`, and unseen
// before each `npm exec` in a checkout.
const { npm_lifecycle_event: event, npm_command: command } = process.env;
const isBuilt = existsSync(join(root, "dist/lib/cli.js"));
if (event === "prepare" && (command === "ci" || (command === "exec" && isBuilt))) process.exit();

const quick = process.argv.includes("--quick");
installPackages();
// Only now are the packages that these import sure to be there.
const [{ generate }, bundler] = [await import("./generate.js"), await import("./bundle.js")];
await generate(compileWasm({ quick }));
try {
  const inputs = [await bundler.bundleLibrary(), await bundler.bundleApp(), await bundler.bundleElement()];
  await bundler.writeSchema();
  writeNotices(inputs.flat());
} catch (error) {
  if (!error.errors) throw error;
  stop("bundling failed");
}
if (!quick) await writeDeclarations();

const size = gzipSync(readFileSync(join(root, "dist/pendula.js"))).length;
say(
  `dist/pendula.js is ${Math.ceil(size / 1000)} KB gzipped${quick ? " in this quick build" : "; the limit is 700 KB"}`,
);
