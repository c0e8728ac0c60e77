import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { need } from "../../../scripts/install.js";
import { onPath } from "../../../scripts/shell.js";
import { caseText, load, median, pathOf, printTable, timed } from "../measure.js";
import { anglesOf, tipError } from "./pendulum.js";

const heyoka = {
  title: "heyoka",
  find: (prefix) => prefix && existsSync(join(prefix, "bin/python")) && join(prefix, "bin/python"),
  conda: { name: "heyoka-7.9.2", packages: ["heyoka.py=7.9.2"] },
  advice: "Install micromamba.",
};

export default async function fromTextToAnswer() {
  const title = "Double pendulum, from text to answer";
  if (!["micromamba", "mamba", "conda"].some((name) => onPath(name))) {
    console.log(`\n### ${title}\n\nLeft out: heyoka needs conda.`);
    return;
  }
  const python = need(heyoka, "conda").found;
  const runs = [0, 1, 2].map(() => JSON.parse(execFileSync(python, [pathOf("rows/six_coordinates.py")])));
  const [prepare, run] = ["prepare", "run"].map((part) => median(runs.map((each) => each[part])));

  const text = caseText("motion-double-pendulum");
  const trial = () => {
    const outcome = {};
    const run = async () => {
      const started = performance.now();
      const sim = await load(text);
      outcome.prepare = performance.now() - started;
      sim.advanceTo(8);
      outcome.error = tipError(anglesOf(sim), 8);
      sim.dispose();
    };
    return { run, finish: () => outcome };
  };
  const ours = await timed(trial, { runs: 31, warmUps: 30 });
  printTable(
    title,
    ["engine", "to prepare, ms", "in all, ms", "over Pendula", "tip error, m"],
    [
      ["Pendula", ours.prepare, ours.ms, 1, ours.error],
      [
        "heyoka, native, six coordinates",
        prepare,
        prepare + run,
        (prepare + run) / ours.ms,
        tipError(runs[0].angles, 8),
      ],
    ],
  );
  console.log(`\nOnce compiled, heyoka runs in ${run.toFixed(1)} ms.`);
}
