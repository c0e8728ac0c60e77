import { execFileSync } from "node:child_process";
import { advancing, caseText, pathOf, printTable, reference, timed } from "../measure.js";
import { pythonWith } from "../peers/python.js";

const NAME = "stiff-van-der-pol";

export default async function stiff() {
  const title = "Van der Pol at μ = 1000, 2,000 s";
  const python = pythonWith("scipy", "1.16.0", title);
  if (!python) return;
  const read = (sim) => ({ x: sim.read("x") });
  const ours = await timed(advancing(caseText(NAME), 2000, {}, read), { runs: 9, warmUps: 5 });
  const theirs = JSON.parse(execFileSync(python, [pathOf("rows/van_der_pol.py")]));
  const rowOf = (name, { ms, x }) => [name, ms, ms / ours.ms, Math.abs(x - reference(NAME, "x", 2000))];
  const rows = theirs.map((one) => rowOf(`scipy's LSODA, tolerance ${one.tolerance}`, one));
  printTable(title, ["engine", "ms", "over Pendula", "error of x"], [rowOf("Pendula, as it comes", ours), ...rows]);
}
