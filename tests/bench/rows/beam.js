import { advancing, printTable, timed } from "../measure.js";

const cantilever = (elements, damping) => ({
  gravity: [0, -9.81],
  beams: { blade: { from: [0, 0], to: [2, 0], mass: 3, bending: 50, axial: 5e7, damping, elements } },
  joints: { wall: { type: "weld", between: [[0, 0], { body: "blade", along: 0 }] } },
});

const CASES = [
  { elements: 16, damping: 0.002, until: 5 },
  { elements: 64, damping: 0.002, until: 5 },
  { elements: 16, damping: 0, until: 0.5 },
];

export default async function beam() {
  const read = (sim) => ({ error: Math.abs(sim.read("energy.error")) });
  const rows = [];
  for (const { elements, damping, until } of CASES) {
    const { ms, steps, error } = await timed(advancing(cantilever(elements, damping), until, {}, read), { runs: 3 });
    rows.push([elements, damping, until, ms, (1000 * until) / ms, String(steps), error]);
  }
  const head = ["elements", "damping, s", "for, s", "ms", "times real time", "steps", "energy error, J"];
  printTable("A cantilever swings under its weight", head, rows);
}
