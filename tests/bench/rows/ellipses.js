import { advancing, caseText, printTable, timed } from "../measure.js";

export default async function ellipses() {
  const read = (sim) => ({ error: Math.abs(sim.read("energy.error")) });
  const { ms, steps, error } = await timed(advancing(caseText("soft-ellipses"), 10, {}, read));
  const head = ["ms", "times real time", "steps", "energy error, J"];
  printTable("Two ellipses on a wavy street, 10 s", head, [[ms, 10_000 / ms, String(steps), error]]);
}
