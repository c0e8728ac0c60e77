// Runs the scenario on standard input, and prints how far the engine's memory has grown and has been written.
import { readFileSync } from "node:fs";
import { watchMemory } from "../support/memory.js";

const memory = watchMemory();
const written = () => 4 * new Uint32Array(memory()).findLastIndex((word) => word !== 0);

const { load } = await import("../../dist/lib/index.js");
const { scenario, until } = JSON.parse(readFileSync(0, "utf8"));
await load("{}");
const idle = written();
(await load(scenario)).advanceTo(until);
console.log(JSON.stringify({ reserved: memory().byteLength, used: written() - idle }));
