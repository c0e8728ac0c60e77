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

let [longest, last] = [0, performance.now()];
const beat = () => {
  const now = performance.now();
  longest = Math.max(longest, now - last);
  last = now;
};
const heart = setInterval(beat, 1);
const started = performance.now();
const signal = AbortSignal.timeout(1000 * seconds);
let outcome = "reached t = 1";
try {
  const sim = await load(text, { signal, patience: PATIENCE });
  beat();
  await sim.seek(1, { signal });
} catch (error) {
  outcome = error.name === "TimeoutError" ? "cancelled" : error.message;
}
beat();
clearInterval(heart);
console.log(JSON.stringify({ ms: performance.now() - started, longest, bytes: memory().byteLength, outcome }));
