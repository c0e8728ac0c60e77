import { existsSync } from "node:fs";
import { join } from "node:path";
import { need } from "../../../scripts/install.js";
import { onPath } from "../../../scripts/shell.js";

/** A Python that has this package of conda-forge. Without conda it says that the table is left out, and gives null. */
export function pythonWith(name, version, table) {
  const title = name.replace(/\.py$/, "");
  if (!["micromamba", "mamba", "conda"].some((program) => onPath(program))) {
    console.log(`\n### ${table}\n\nLeft out: ${title} needs conda.`);
    return null;
  }
  const tool = {
    title,
    find: (prefix) => prefix && existsSync(join(prefix, "bin/python")) && join(prefix, "bin/python"),
    conda: { name: `${title}-${version}`, packages: [`${name}=${version}`] },
    advice: "Install micromamba.",
  };
  return need(tool, "conda").found;
}
