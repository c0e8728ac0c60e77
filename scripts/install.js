// Finds a tool, or gets it: from the machine, else from conda-forge, else by pip, else from Debian, else by advice.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { onPath, say, stop, succeeds } from "./shell.js";

const ROUTES = ["path", "conda", "pip", "debian"];

export const cache =
  process.env.PENDULA_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pendula");

/** The route that PENDULA_TOOLCHAIN forces, if any. */
export function forcedRoute() {
  const route = process.env.PENDULA_TOOLCHAIN || undefined;
  if (route && !ROUTES.includes(route)) stop(`PENDULA_TOOLCHAIN is "${route}", but must be ${ROUTES.join(", or ")}`);
  return route;
}

/**
 * A tool is `{title, find, conda, pip, debian, advice}`. `find(prefix)` looks under a prefix, or without one all over
 * the machine. `conda` and `pip` are `{name, packages}`, and `debian` a list of packages; each may be missing.
 * The result is `{route, prefix, found}`, or undefined. With `only`, no other route is tried.
 */
export function obtain(tool, only) {
  const installers = { path: fromMachine, conda: fromConda, pip: fromPip, debian: fromDebian };
  const forced = tool[forcedRoute()] || forcedRoute() === "path" ? forcedRoute() : undefined;
  const routes = only ? [only] : ROUTES.filter((route) => route === "path" || !forced || route === forced);
  for (const route of routes) {
    const result = installers[route](tool);
    if (result?.found) return { route, ...result };
  }
}

/** As `obtain`, but it stops with advice where no route has the tool. */
export function need(tool, only) {
  const why = only ? `, and the ${only} route cannot give it` : "";
  return obtain(tool, only) ?? stop(`${tool.title} is needed${why}. ${tool.advice}`);
}

const fromMachine = (tool) => ({ found: tool.find() });

function fromConda({ title, conda, find }) {
  if (!conda) return;
  const prefix = join(cache, conda.name);
  const unfinished = `${prefix}.unfinished`;
  if (existsSync(unfinished) || !find(prefix)) {
    const manager = onPath("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
    if (!manager) return;
    say(`installing ${title} from conda-forge into ${prefix}: ${conda.packages.join(" ")}`);
    mkdirSync(cache, { recursive: true });
    writeFileSync(unfinished, "");
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    if (!succeeds(manager, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...conda.packages])) return;
    rmSync(unfinished);
  }
  return { prefix, found: find(prefix) };
}

function fromPip({ title, pip, find }) {
  if (!pip || !onPath("python3")) return;
  const prefix = join(cache, `${pip.name}-venv`);
  if (!find(prefix)) {
    say(`installing ${title} with pip into ${prefix}: ${pip.packages.join(" ")}`);
    if (!succeeds("python3", ["-m", "venv", "--clear", prefix])) return;
    if (!succeeds(join(prefix, "bin/python3"), ["-m", "pip", "install", "--quiet", ...pip.packages])) return;
  }
  return { prefix, found: find(prefix) };
}

function fromDebian({ title, debian, find }) {
  if (!debian || !onPath("apt-get")) return;
  if (!find("/usr")) {
    const asRoot = process.getuid() === 0 ? [] : ["sudo"];
    say(`installing ${title} with ${[...asRoot, "apt-get"].join(" ")}: ${debian.join(" ")}`);
    const apt = (...args) => {
      const [program, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
      return succeeds(program, rest);
    };
    apt("update");
    if (!apt("install", "--yes", "--no-install-recommends", ...debian)) return;
  }
  return { prefix: "/usr", found: find("/usr") };
}
