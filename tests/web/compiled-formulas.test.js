// Formulas that run often are compiled to WebAssembly, which must change no bit of a run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { caseText, cli, execute } from "../support/command.js";

const everyFunction = {
  params: { k: 1 },
  tables: { bump: { x: [-9, -1, 0, 1, 9], y: [0, 1, 2, 1, 0], interpolation: "cubic" } },
  coordinates: {
    x: { value: 1, acceleration: "-k*x - sinh(y)/9 + tan(x/9)*cosh(y/9)/9 + tanh(y)/(2 + cos(t)) + bump(y)/9" },
    y: { acceleration: "-2*y + atan(x)/9 + asin(sin(x)/2)/9 - acos(cos(y)/2)/9 + atan2(x, 9 + y) - abs(y)*y'/9" },
    z: { acceleration: "-z + exp(-x^2) + log(2 + y^2) + sqrt(1 + x^2) + (1 + y^2)^0.3 + if(x > y, x*y, z/9)" },
  },
  events: { crossing: { when: "sin(x)*y - cos(3*t)/9" } },
};
const RUNS = [
  [caseText("motion-double-pendulum"), {}, 80, ["lower.angle", "energy.error"]],
  [caseText("motion-four-bar"), { method: "dop853" }, 20, ["energy.kinetic", "energy.work"]],
  [everyFunction, {}, 600, ["x", "y", "z", "crossing.count", "crossing.time"]],
  [everyFunction, { set: { k: 2 } }, 20, ["x", "y", "z", "crossing.count", "crossing.time"]],
];

/** Runs them in a new process, and counts the modules that are compiled once the engine has started. */
async function resultsWhere(compilingIsAllowed) {
  const program = `
    const { load } = await import(${JSON.stringify(new URL("index.js", pathToFileURL(cli)))});
    (await load({})).dispose();
    let modules = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, args) {
        if (!${compilingIsAllowed}) throw new WebAssembly.CompileError("refused by the page's policy");
        const module = new Module(...args);
        modules++;
        return module;
      },
    });
    const results = [];
    for (const [scenario, options, time, formulas] of ${JSON.stringify(RUNS)}) {
      const sim = await load(scenario, options);
      const before = modules;
      sim.advanceTo(time);
      results.push({ values: [sim.stats().steps, ...formulas.map((f) => sim.read(f))], modules: modules - before });
    }
    console.log(JSON.stringify(results));`;
  const { stdout, stderr } = await execute(process.execPath, ["--input-type=module"], { input: program });
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

test("compiled and interpreted formulas give the same bits, and other params share the code", async () => {
  const [compiled, interpreted] = await Promise.all([resultsWhere(true), resultsWhere(false)]);
  assert.deepEqual(
    compiled.map(({ values }) => values),
    interpreted.map(({ values }) => values),
  );
  assert.deepEqual(
    compiled.map(({ modules }) => modules > 0),
    [true, true, true, false],
  );
});
