import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const { load } = await import("../../dist/lib/index.js");

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const caseText = (name) => readFileSync(pathOf(`../cases/scenarios/${name}.json`), "utf8");
export const sceneText = (name) => readFileSync(pathOf(`scenes/${name}.json`), "utf8");
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The reference value of a formula at a time, from a case's independently computed answers. */
export function reference(name, get, at) {
  const { runs } = JSON.parse(readFileSync(pathOf(`../cases/expected/${name}.json`), "utf8"));
  return runs[0].checks.find((check) => check.get === get && check.at === at).value;
}

/**
 * Times `trial().run` warm. Each trial is set up afresh, outside the timing; `finish` reads its outcome and frees it.
 * Returns the median milliseconds with the last outcome.
 */
export async function timed(trial, { runs = 5, warmUps = 1 } = {}) {
  const times = [];
  let outcome;
  for (let i = 0; i < warmUps + runs; i++) {
    const { run, finish } = await trial();
    const started = performance.now();
    await run();
    if (i >= warmUps) times.push(performance.now() - started);
    outcome = finish?.();
  }
  return { ms: median(times), ...outcome };
}

/** A trial that advances a scenario to a time. */
export const advancing = (scenario, until, options, read) => async () => {
  const sim = await load(scenario, options);
  const finish = () => {
    const outcome = { ...sim.stats(), ...read?.(sim) };
    sim.dispose();
    return outcome;
  };
  return { run: () => sim.advanceTo(until), finish };
};

/** The most bytes of WebAssembly memory that a run has used, in a process of its own. */
export function peakMemory(scenario, until) {
  const input = JSON.stringify({ scenario, until });
  return JSON.parse(execFileSync(process.execPath, [pathOf("memory.js")], { input, encoding: "utf8" }));
}

export const figure = (value) => (value < 1e-3 && value > 0 ? value.toExponential(1) : String(+value.toPrecision(3)));

export function printTable(title, head, rows) {
  const cells = (row) => `| ${row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  console.log([`\n### ${title}\n`, cells(head), cells(head.map(() => "---")), ...rows.map(cells)].join("\n"));
}
