// `npm run lint` runs every check; `npm run lint -- eslint types` runs those named; `--fix` mends the format.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { configureNative, findEmscripten, jobs } from "./compile.js";
import { need } from "./install.js";
import { installPackages, packaged, root, run, say, stop, succeeds } from "./shell.js";
import { clangTools, python, quickjs } from "./tools.js";

const fix = process.argv.includes("--fix");
const named = process.argv.slice(2).filter((arg) => arg !== "--fix");

const CHECKS = {
  prettier: () => succeeds(packaged("prettier"), [fix ? "--write" : "--check", "--log-level=warn", "."]),
  "clang-format": () =>
    succeeds(need(clangTools).found.format, [...(fix ? ["-i"] : ["-n", "--Werror"]), ...cppFiles()]),
  types: () => succeeds(packaged("tsc"), []),
  eslint: () => succeeds(packaged("eslint"), ["--max-warnings=0", ...(fix ? ["--fix"] : []), "."]),
  ruff: () =>
    [
      ["check", ...(fix ? ["--fix"] : [])],
      ["format", ...(fix ? [] : ["--check"])],
    ]
      .map((args) => pythonModule("ruff", ...args, "--quiet"))
      .every(Boolean),
  mypy: () => pythonModule("mypy"),
  "clang-tidy": tidy,
};

const pythonModule = (...args) => succeeds(need(python).found, ["-m", ...args]);

function cppFiles() {
  return ["core", "wasm", "python", "tests", "scripts"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.[ch]pp$/.test(file) && !file.includes("node_modules"));
}

/** clang-tidy's arguments for each unit: one unity file a folder, and the files that are built in other ways. */
function tidyUnits() {
  const { folder } = configureNative();
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const includes = commands[0].command.match(/-isystem \S+/g)?.flatMap((flag) => flag.split(" ")) ?? [];
  const flags = ["--", "-std=c++20", "-Wall", `-I${join(root, "core")}`, `-I${join(root, "tests/core")}`, ...includes];
  const others = cppFiles().filter((file) => file.endsWith(".cpp") && !/^(tests\/)?core\//.test(file));
  const wanted = new RegExp(process.env.PENDULA_TIDY ?? "");
  return [
    ...commands
      .filter(({ file }) => wanted.test(basename(file)))
      .map(({ file }) => [file, "-p", folder, "--extra-arg=-Wno-unknown-warning-option"]),
    ...others.filter((file) => wanted.test(file)).map((file) => [join(root, file), ...flags, ...bindingFlags(file)]),
  ];
}

const bindingFlags = (file) =>
  file.startsWith("wasm") ? embindFlags() : file.startsWith("python") ? nanobindFlags() : [];

function nanobindFlags() {
  const ask = "import nanobind, sysconfig; print(nanobind.include_dir()); print(sysconfig.get_path('include'))";
  const folders = execFileSync(need(python).found, ["-c", ask], { encoding: "utf8" }).trim().split("\n");
  return [...folders, need(quickjs).found.include].flatMap((folder) => ["-isystem", folder]);
}

/** clang-tidy 14 cannot parse a later Emscripten's C++ library, so Embind is read over the host's. */
function embindFlags() {
  const beside = (program) => join(dirname(findEmscripten().found), program);
  const include = join(execFileSync(beside("em-config"), ["CACHE"], { encoding: "utf8" }).trim(), "sysroot/include");
  if (!existsSync(include)) run(beside("embuilder"), ["build", "sysroot"]);
  return ["-include", join(root, "scripts/embind_shim.hpp"), "-idirafter", include, "-Wno-deprecated-declarations"];
}

async function tidy() {
  const program = need(clangTools).found.tidy;
  const args = ["--quiet", `--config-file=${join(root, ".clang-tidy")}`];
  const units = tidyUnits();
  let clean = units.length > 0;
  const worker = async () => {
    for (let unit; (unit = units.shift());) {
      const [error, findings] = await new Promise((resolve) =>
        execFile(program, [...args, ...unit], { maxBuffer: 1 << 26 }, (...result) => resolve(result)),
      );
      process.stderr.write(findings || (error?.message ?? ""));
      if (error) clean = false;
    }
  };
  await Promise.all(Array.from({ length: jobs }, worker));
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
