// How soon a scenario past a limit is refused, and how long a heavy one holds the thread at a time.
import { execFileSync } from "node:child_process";
import { HEAVY, PAST_LIMITS } from "../../support/excess.js";
import { pathOf, printTable } from "../measure.js";

const SECONDS = 4;
const strain = (name) =>
  JSON.parse(execFileSync(process.execPath, [pathOf("strain.js"), name, String(SECONDS)], { encoding: "utf8" }));

export default function limits() {
  const refusals = Object.keys(PAST_LIMITS).map((name) => {
    const { ms, bytes } = strain(name);
    return [name, ms, bytes / 2 ** 20];
  });
  printTable("Refusals, each in a fresh process", ["scenario", "ms", "MiB"], refusals);
  const holds = Object.keys(HEAVY).map((name) => {
    const { longest, outcome } = strain(name);
    return [name, longest, outcome.slice(0, 60)];
  });
  printTable(`Heavy scenarios for ${SECONDS} s`, ["scenario", "longest hold, ms", "outcome"], holds);
}
