// Runs the scenario on standard input, and prints how far the engine's memory has grown and has been written.
import { readFileSync } from "node:fs";

let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
  return instance;
};
const written = () => 4 * new Uint32Array(memory.buffer).findLastIndex((word) => word !== 0);

const { load } = await import("../../dist/lib/index.js");
const { scenario, until } = JSON.parse(readFileSync(0, "utf8"));
await load("{}");
const idle = written();
(await load(scenario)).advanceTo(until);
console.log(JSON.stringify({ reserved: memory.buffer.byteLength, used: written() - idle }));
