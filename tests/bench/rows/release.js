import { caseText, load, printTable, sceneText, timed } from "../measure.js";
import { importRelease, RELEASE } from "../peers/release.js";

/** `stretch` is about as far as the first release gets in a few seconds; `whole` is the scene's own duration. */
const SCENES = [
  { name: "dominoes", stretch: 1.4, whole: 4 },
  { name: "hourglass", stretch: 0.7, whole: 4 },
  { name: "pyramid", stretch: 0.5, whole: 3 },
  { name: "hard-discs", stretch: 1, whole: 5 },
  { name: "soft-discs", stretch: 1, whole: 2 },
  { name: "two-angles", stretch: 8, runs: 31 },
  { name: "bifurcation", stretch: 600.1, runs: 9 },
  { name: "swarm-lattice", text: caseText, stretch: 10, runs: 3 },
  { name: "motion-double-pendulum", text: caseText, stretch: 8, runs: 31 },
  { name: "impact-billiard", text: caseText, stretch: 2, runs: 101 },
  { name: "soft-ellipses", text: caseText, stretch: 10, runs: 3 },
  { name: "swarm-pile", text: caseText, stretch: 2 },
];

function measure(loadWith, text, until, runs) {
  const trial = async () => {
    const sim = await loadWith(text);
    const finish = () => {
      const outcome = { method: sim.method, error: Math.abs(sim.read("energy.error")) };
      sim.dispose();
      return outcome;
    };
    return { run: () => sim.advanceTo(until), finish };
  };
  return timed(trial, { runs, warmUps: runs - 1 });
}

export default async function againstRelease() {
  const release = await importRelease();
  const only = process.env.BENCH_SCENES?.split(",");
  const rows = [];
  for (const { name, text = sceneText, stretch, whole, runs = 1 } of SCENES) {
    if (only && !only.includes(name)) continue;
    const all = whole && (await measure(load, text(name), whole, 1));
    const before = await measure(release.load, text(name), stretch, runs);
    const now = await measure(load, text(name), stretch, runs);
    const pace = all ? [(1000 * whole) / all.ms, all.method] : ["", now.method];
    rows.push([name, stretch, before.ms, now.ms, before.ms / now.ms, before.error, now.error, ...pace]);
  }
  const errors = [`energy error of ${RELEASE}, J`, "today, J"];
  const head = ["scene", "until, s", `${RELEASE}, ms`, "today, ms", "times as fast", ...errors];
  printTable("Against the first release", [...head, "whole scene, times real time", "last method"], rows);
}
