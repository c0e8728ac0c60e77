import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run, say } from "../../../scripts/shell.js";

export const RELEASE = "ac4aa17";

/** The library of the first release, which is built from the git history on first use. */
export function importRelease() {
  const folder = join(root, "build", RELEASE);
  const library = join(folder, "dist/lib/index.js");
  if (!existsSync(library)) {
    say(`building commit ${RELEASE} to compare with`);
    mkdirSync(folder, { recursive: true });
    run("git", ["archive", "--output", `${folder}.tar`, RELEASE]);
    run("tar", ["-xf", `${folder}.tar`, "-C", folder]);
    run("npm", ["run", "build"], { cwd: folder });
  }
  return import(pathToFileURL(library));
}
