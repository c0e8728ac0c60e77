// Running programs. All that the scripts say goes to standard error, which leaves `npm pack` its own output.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const say = (text) => console.error(`pendula: ${text}`);

export function stop(text) {
  say(text);
  process.exit(1);
}

export function succeeds(program, args, { env, ...options } = {}) {
  const defaults = { cwd: root, stdio: ["inherit", 2, 2], env: { ...process.env, ...env } };
  return spawnSync(program, args, { ...defaults, ...options }).status === 0;
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) stop(`failed: ${[program, ...args].join(" ").slice(0, 300)}`);
}

/** The first of `folders` that holds `file`. */
export const folderWith = (file, folders) => folders.find((folder) => folder && existsSync(join(folder, file)));

export function onPath(...programs) {
  for (const program of programs) {
    const folder = folderWith(program, (process.env.PATH ?? "").split(delimiter));
    if (folder) return join(folder, program);
  }
}

export const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A program of an npm package, run by this Node. */
export const packaged = (name) => join(root, "node_modules/.bin", name);

export function installPackages() {
  // npm writes its two lock files within moments of each other, in either order.
  const installed = modified(join(root, "node_modules/.package-lock.json"));
  if (installed > 0 && installed + 5000 > modified(join(root, "package-lock.json"))) return;
  say("installing the npm packages of package-lock.json");
  run("npm", ["ci", "--include=dev", "--engine-strict", "--ignore-scripts", "--no-audit", "--no-fund"], {
    env: { npm_config_global: "false", npm_config_dry_run: "false" }, // inherited from `npm install -g` and `npm pack`
  });
}
