// What format 1 has given since its release. Add files to this folder; never edit one to make a test pass.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const stored = (name) => JSON.parse(readFileSync(path(name), "utf8"));

for (const { scenario, options, time, within, values } of stored("results.json")) {
  test(`${scenario} ${JSON.stringify(options)} keeps its results`, async (t) => {
    const sim = await load(readFileSync(path(`scenarios/${scenario}.json`)), options);
    t.after(() => sim.dispose());
    sim.advanceTo(time);
    for (const [formula, value] of Object.entries(values))
      assertNear(sim.read(formula), value, within * Math.max(1, Math.abs(value)), formula);
  });
}
