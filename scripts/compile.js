// The C++ builds, each in a folder of its own under build/.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { forcedRoute, need } from "./install.js";
import { onPath, root, run, say } from "./shell.js";
import * as tools from "./tools.js";

export const jobs = Number(process.env.PENDULA_JOBS) || availableParallelism();

/** A checkout keeps the toolchain that it has built with, since another may round otherwise. */
export function findEmscripten() {
  const kept = ["wasm-conda", "wasm-conda-quick"].some((name) => existsSync(join(root, "build", name)));
  return need(tools.emscripten, forcedRoute() ?? (kept ? "conda" : undefined));
}

/** The Python that Emscripten runs on. */
export function emscriptenPython() {
  const { prefix } = findEmscripten();
  return process.env.EMSDK_PYTHON ?? (prefix ? join(prefix, "bin/python3") : "python3");
}

/** Compiles the core to WebAssembly, and returns the folder that holds core.js and core.wasm. */
export function compileWasm({ quick = false } = {}) {
  const { route, prefix, found } = findEmscripten();
  const name = found === "/usr/bin/emcc" && onPath("apt-get") ? "debian" : route;
  const env = { EMCC_CORES: String(jobs) };
  if (name === "conda") env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  if (name === "debian") env.NODE_PATH = "/usr/share/nodejs"; // its helpers, which only Debian's own Node finds

  const folder = join(root, "build", `wasm-${name}${quick ? "-quick" : ""}`);
  if (!existsSync(folder)) say(`compiling the core with ${found}; the first time takes some minutes`);
  const settings = {
    ...libraries(prefix),
    CMAKE_BUILD_TYPE: "Release",
    CMAKE_CXX_FLAGS_RELEASE: "-O3 -DNDEBUG",
    PENDULA_UNITY: quick ? "OFF" : "ON",
    PENDULA_LINK_LEVEL: quick ? "-O1" : "-O3",
  };
  build(configure(folder, settings, { env, wrapper: join(dirname(found), "emcmake") }));
  return folder;
}

/** Configures the native build, whose compile_commands.json also serves clang-tidy. */
export function configureNative({ sanitize = false } = {}) {
  const { compiler, prefix } = need(tools.googleTest).found;
  return configure(join(root, "build", sanitize ? "tests-sanitized" : "tests"), {
    ...libraries(),
    CMAKE_CXX_COMPILER: compiler,
    CMAKE_PREFIX_PATH: prefix,
    CMAKE_CXX_FLAGS: "-O1",
    PENDULA_UNITY: "ON",
    PENDULA_SANITIZE: sanitize ? "ON" : "OFF",
  });
}

/** Compiles the Google Test program, and returns its path. */
export function compileTests(options) {
  const project = configureNative(options);
  build(project);
  return join(project.folder, "core_tests");
}

/** Compiles only the core of the Google Test program, and returns the library's path. */
export function compileCore() {
  const project = configureNative();
  build(project, "--target", "pendula_core");
  return join(project.folder, "libpendula_core.a");
}

function libraries(prefix) {
  return { EIGEN_INCLUDE: (prefix && tools.eigen.find(prefix)) || need(tools.eigen).found };
}

function configure(folder, settings, { env, wrapper } = {}) {
  const { path: cmake, maker } = need(tools.cmake).found;
  const all = { ...settings, CMAKE_MAKE_PROGRAM: maker, CMAKE_CXX_COMPILER_LAUNCHER: onPath("ccache") ?? "" };
  const command = [
    ...(wrapper ? [wrapper] : []),
    ...[cmake, "-S", root, "-B", folder, "--log-level=WARNING", "-Wno-deprecated"],
    ...["-G", basename(maker) === "ninja" ? "Ninja" : "Unix Makefiles"],
    ...Object.entries(all).map(([key, value]) => `-D${key}=${value}`),
  ];
  const stamp = join(folder, "configured-by");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== command.join("\n")) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    run(command[0], command.slice(1), { env });
    writeFileSync(stamp, command.join("\n"));
  }
  return { cmake, folder, env };
}

function build({ cmake, folder, env }, ...args) {
  // With paths made relative, ccache serves every checkout from one cache.
  run(cmake, ["--build", folder, "--parallel", String(jobs), ...args], { env: { ...env, CCACHE_BASEDIR: root } });
}
