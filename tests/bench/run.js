// `npm run bench` prints every table; `npm run bench -- pile lattice` prints those named.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { pathOf } from "./measure.js";

const TABLES = [
  "ellipses",
  "pendulum",
  "heyoka",
  "billiard",
  "lattice",
  "pile",
  "beam",
  "stiff",
  "fit",
  "release",
  "scaling",
  "limits",
];
const named = process.argv.slice(2);
const unknown = named.find((name) => !TABLES.includes(name));
if (unknown) throw new Error(`there is no table "${unknown}"; the tables are ${TABLES.join(", ")}`);

if (!existsSync(pathOf("node_modules"))) {
  console.error("pendula: installing the peers into tests/bench");
  execSync("npm ci", { cwd: pathOf("."), stdio: ["ignore", 2, 2] });
}
console.log(`Node ${process.version} on ${cpus()[0].model.trim()}; medians of warm runs, on one core`);
for (const name of named.length > 0 ? named : TABLES) await (await import(`./rows/${name}.js`)).default();
process.exit(0); // Box2D's build keeps worker threads alive
