import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { need } from "../../../scripts/install.js";
import { buildWheel, installWheel } from "../../../scripts/python.js";
import { root } from "../../../scripts/shell.js";
import * as tools from "../../../scripts/tools.js";
import { advancing, caseText, load, pathOf, printTable, sceneText, timed } from "../measure.js";
import { pythonWith } from "../peers/python.js";
import { anglesOf, tipError } from "./pendulum.js";

/** The Python package as it is shipped. The tests' own wheel is barely optimised. */
function timeNative(text) {
  const python = need(tools.python).found;
  const env = { ...process.env, PYTHONPATH: join(root, "build/python/bench") };
  installWheel(process.env.PENDULA_WHEEL || buildWheel(python), env.PYTHONPATH);
  return JSON.parse(execFileSync(python, [pathOf("rows/native_pendulum.py")], { input: text, env }));
}

const runScript = (python, name) => JSON.parse(execFileSync(python, [pathOf(`rows/${name}.py`)]));

/** The median times of loading and of running, with what `read` finds at the end. */
async function timeOurs(text, until, read) {
  const warm = { runs: 31, warmUps: 30 };
  const loading = await timed(() => ({ run: async () => (await load(text)).dispose() }), warm);
  const { ms, angles } = await timed(advancing(text, until, {}, read), warm);
  return { prepare: loading.ms, run: ms, angles };
}

export default async function besideHeyoka() {
  const title = "Beside heyoka, which is native and in its default mode";
  const python = pythonWith("heyoka.py", "7.9.2", title);
  if (!python) return;
  const theirs = { rods: runScript(python, "six_coordinates"), ...runScript(python, "minimal_coordinates") };
  const coordinates = (sim) => ({ angles: [sim.read("a"), sim.read("b")] });
  const scenes = [
    ["two rods", caseText("motion-double-pendulum"), 8, theirs.rods, (sim) => ({ angles: anglesOf(sim) })],
    ["two-angles", sceneText("two-angles"), 8, theirs["two-angles"], coordinates],
    ["bifurcation", sceneText("bifurcation"), 600.1, theirs.bifurcation],
  ];
  const rows = [];
  for (const [name, text, until, heyoka, read] of scenes) {
    const engines = [
      ["heyoka", heyoka],
      ["Pendula", await timeOurs(text, until, read)],
    ];
    if (name === "two rods") engines.push(["Pendula, native, from Python", timeNative(text)]);
    for (const [engine, { prepare, run, angles }] of engines)
      rows.push([name, engine, prepare, run, run / heyoka.run, read ? tipError(angles, until) : ""]);
  }
  printTable(title, ["scene", "engine", "to prepare, ms", "to run, ms", "run over heyoka's", "tip error, m"], rows);
}
