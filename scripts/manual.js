// Builds docs/ into dist/manual with MkDocs. Its figures need dist/pendula.js, which is built first if it is missing.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { need } from "./install.js";
import { root, run, say } from "./shell.js";
import { manualTools } from "./tools.js";

if (!existsSync(join(root, "dist/pendula.js"))) run(process.execPath, ["scripts/build.js"]);
run(need(manualTools).found, ["-m", "mkdocs", "build", "--quiet"], { env: { NO_MKDOCS_2_WARNING: "1" } });
rmSync(join(root, "dist/manual"), { recursive: true, force: true });
cpSync(join(root, "build/manual"), join(root, "dist/manual"), { recursive: true });
say("the manual is built, in dist/manual");
