// The wheel of the Python package, and the quicker one that the tests install.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { compileCore, jobs } from "./compile.js";
import { need } from "./install.js";
import { onPath, root, run } from "./shell.js";
import * as tools from "./tools.js";

const testing = join(root, "build/python");
const site = join(testing, "site");

/** Fills a folder for python/parts.cmake. dist/ must be built. */
export async function writeWheelParts(folder) {
  const { bundlePythonScript } = await import("./bundle.js");
  const copy = (from, to) => cpSync(join(root, from), join(folder, "pendula", to), { recursive: true });
  rmSync(folder, { recursive: true, force: true });
  await bundlePythonScript(join(folder, "pendula/script.js"));
  copy("web/examples", "examples");
  for (const file of ["dist/pendula.js", "dist/NOTICES.txt", "python/pendula.css"])
    copy(file, `static/pendula/${file.split("/")[1]}`);
  const { include, library } = need(tools.quickjs).found;
  const paths = { EIGEN_INCLUDE: need(tools.eigen).found, QUICKJS_INCLUDE: include, QUICKJS_LIBRARY: library };
  const lines = Object.entries(paths).map(([name, path]) => `set(${name} [[${path}]] CACHE PATH "")\n`);
  writeFileSync(join(folder, "libraries.cmake"), lines.join(""));
}

/** What pip's build needs in its environment. */
function buildEnvironment() {
  const { path: cmake, maker } = need(tools.cmake).found;
  return {
    PATH: [process.env.PATH, dirname(cmake), dirname(maker)].join(delimiter),
    CMAKE_BUILD_PARALLEL_LEVEL: String(jobs),
    CMAKE_CXX_COMPILER_LAUNCHER: onPath("ccache") ?? "",
    CCACHE_BASEDIR: root,
  };
}

/** The pinned tools are there already, so pip need not fetch any. */
export const OFFLINE = ["--no-build-isolation", "--no-deps", "--no-index"];

function pipWheel(python, folder, args, env) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  run(python, ["-m", "pip", "wheel", ...OFFLINE, "--wheel-dir", folder, ...args, root], { env });
  return join(folder, readdirSync(folder)[0]);
}

/** Builds the wheel for a Python, and returns its path. */
export function buildWheel(python = onPath("python3")) {
  const withTools = need(tools.wheelTools).found;
  const ask = "import nanobind, pathlib; print(pathlib.Path(nanobind.__file__).parent.parent)";
  const PYTHONPATH = execFileSync(withTools, ["-c", ask], { encoding: "utf8" }).trim();
  return pipWheel(python ?? withTools, join(root, "build/wheels"), ["--verbose"], {
    ...buildEnvironment(),
    PYTHONPATH,
  });
}

/** pip's arguments and environment for a build that compiles neither core again, but takes those of the tests. */
export function quickBuild() {
  const settings = {
    "build-dir": "build/python/cmake",
    "cmake.define.PENDULA_WHEEL_PARTS": join(testing, "parts"),
    "cmake.define.PENDULA_CORE_LIBRARY": join(root, "build/tests/libpendula_core.a"),
  };
  return {
    args: Object.entries(settings).map(([key, value]) => `--config-settings=${key}=${value}`),
    env: { ...buildEnvironment(), CXX: need(tools.googleTest).found.compiler },
  };
}

/** Builds the tests' wheel, and installs it under build/. dist/ must be built. */
export async function installPackage() {
  const python = need(tools.python).found;
  compileCore();
  await writeWheelParts(join(testing, "parts"));
  const { args, env } = quickBuild();
  installWheel(pipWheel(python, join(testing, "wheels"), ["--quiet", ...args], env), site);
}

/** Installs a wheel into a folder of its own, for the tests' Python. */
export function installWheel(wheel, folder) {
  rmSync(folder, { recursive: true, force: true });
  const options = ["--quiet", "--root-user-action=ignore", ...OFFLINE, "--target", folder];
  run(need(tools.python).found, ["-m", "pip", "install", ...options, wheel]);
}

/** `{python, wheel, env}`: the tests' Python, their wheel, and what Python needs in its environment to find the package. */
export async function usePackage() {
  if (!existsSync(site)) await installPackage();
  const python = need(tools.python).found;
  const wheel = join(testing, "wheels", readdirSync(join(testing, "wheels"))[0]);
  const PATH = dirname(python) + delimiter + process.env.PATH;
  return { python, wheel, env: { PATH, PYTHONPATH: site, PENDULA_NODE: process.execPath } };
}
