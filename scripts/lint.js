// `npm run lint` runs every check; `npm run lint -- eslint types` runs those named; `--fix` mends the format.
import { execFile } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { configureNative, jobs } from "./compile.js";
import { need } from "./install.js";
import { installPackages, packaged, root, say, stop, succeeds } from "./shell.js";
import { clangTools } from "./tools.js";

const fix = process.argv.includes("--fix");
const named = process.argv.slice(2).filter((arg) => arg !== "--fix");

const CHECKS = {
  prettier: () => succeeds(packaged("prettier"), [fix ? "--write" : "--check", "--log-level=warn", "."]),
  "clang-format": () =>
    succeeds(need(clangTools).found.format, [...(fix ? ["-i"] : ["-n", "--Werror"]), ...cppFiles()]),
  types: () => succeeds(packaged("tsc"), []),
  eslint: () => succeeds(packaged("eslint"), ["--max-warnings=0", ...(fix ? ["--fix"] : []), "."]),
  "clang-tidy": tidy,
};

function cppFiles() {
  return ["core", "wasm", "tests"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.[ch]pp$/.test(file) && !file.includes("node_modules"));
}

/** One unity file a folder, since Eigen's headers cost many seconds each time. PENDULA_TIDY picks folders by name. */
async function tidy() {
  const program = need(clangTools).found.tidy;
  const { folder } = configureNative();
  const units = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"))
    .map(({ file }) => file)
    .filter(
      (file) =>
        file.includes("pendula_core.dir") && new RegExp(`unity_.*(${process.env.PENDULA_TIDY ?? ""})`).test(file),
    );
  const args = [
    "-p",
    folder,
    "--quiet",
    `--config-file=${join(root, ".clang-tidy")}`,
    "--extra-arg=-Wno-unknown-warning-option",
  ];
  let clean = units.length > 0;
  const lane = async () => {
    for (let unit; (unit = units.shift());) {
      const [error, findings] = await new Promise((resolve) =>
        execFile(program, [...args, unit], { maxBuffer: 1 << 26 }, (...result) => resolve(result)),
      );
      process.stderr.write(findings || (error?.message ?? ""));
      if (error) clean = false;
    }
  };
  await Promise.all(Array.from({ length: jobs }, lane));
  return clean;
}

const unknown = named.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown) stop(`there is no check "${unknown}"; the checks are ${Object.keys(CHECKS).join(", ")}`);
installPackages();
const failed = [];
for (const name of named.length > 0 ? named : Object.keys(CHECKS)) {
  const started = performance.now();
  if (!(await CHECKS[name]())) failed.push(name);
  say(`${name} took ${Math.round((performance.now() - started) / 1000)} s`);
}
if (failed.length > 0) stop(`these found faults: ${failed.join(", ")}`);
