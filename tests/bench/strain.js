// Loads and runs one scenario of support/excess.js for some seconds, as a page would, and prints what that took.
import { HEAVY, PAST_LIMITS } from "../support/excess.js";
import { watchMemory } from "../support/memory.js";

const PATIENCE = 2000;
const memory = watchMemory();
const { load } = await import("../../dist/lib/index.js");
const [name, seconds] = process.argv.slice(2);
const made = (PAST_LIMITS[name] ?? HEAVY[name])();
const text = typeof made === "string" ? made : JSON.stringify(made);
await load("{}");

let [longest, last, phase, longestIn] = [0, performance.now(), "load", ""];
const beat = () => {
  const now = performance.now();
  if (now - last > longest) [longest, longestIn] = [now - last, phase];
  last = now;
};
const heart = setInterval(beat, 1);
const [started, used] = [performance.now(), process.cpuUsage()];
const signal = AbortSignal.timeout(1000 * seconds);
let outcome = "reached t = 1";
try {
  const sim = await load(text, { signal, patience: PATIENCE });
  beat();
  phase = "run";
  await sim.seek(1, { signal });
} catch (error) {
  outcome = error.name === "TimeoutError" ? "cancelled" : error.message;
}
beat();
clearInterval(heart);
const { user, system } = process.cpuUsage(used);
console.log(
  JSON.stringify({
    ms: performance.now() - started,
    cpu: (user + system) / 1000,
    longest,
    longestIn,
    bytes: memory().byteLength,
    outcome,
  }),
);
