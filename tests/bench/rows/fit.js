import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inlineTables } from "../../../dist/lib/index.js";
import { caseText, load, pathOf, printTable, timed } from "../measure.js";
import { pythonWith } from "../peers/python.js";

const DATA = pathOf("../cases/scenarios/data/swing.csv");

export default async function fit() {
  const title = "A fit of three params to 160 angles of a pendulum";
  const python = pythonWith("scipy", "1.16.0", title);
  if (!python) return;
  const text = await inlineTables(caseText("study-fit"), () => readFileSync(DATA));
  const trial = () => {
    const outcome = {};
    const run = async () => {
      const sim = await load(text);
      outcome.L = (await sim.study("match")).rows[0].params.L;
      sim.dispose();
    };
    return { run, finish: () => outcome };
  };
  const ours = await timed(trial);
  const theirs = JSON.parse(execFileSync(python, [pathOf("rows/fit_swing.py"), DATA]));
  const rowOf = (name, { ms, L }) => [name, ms, ms / ours.ms, L.toFixed(9)];
  printTable(
    title,
    ["engine", "ms", "over Pendula", "length found, m"],
    [
      rowOf("Pendula, a body on a link", ours),
      ...theirs.map((one) => rowOf(`scipy, one angle, tolerance ${one.tolerance}`, one)),
    ],
  );
}
