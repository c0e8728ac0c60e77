// Each file of results/ was recorded from a released build. Add files; never edit one to make a test pass.
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { inlineTables, load } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";

const here = (name) => new URL(name, import.meta.url);
const records = readdirSync(here("results")).flatMap((name) => JSON.parse(readFileSync(here(`results/${name}`))));

for (const { scenario, time, within, values } of records) {
  test(`${scenario} keeps its results at t = ${time}`, async (t) => {
    const read = (path) => readFileSync(here(`scenarios/${path}`));
    const sim = await load(await inlineTables(read(`${scenario}.json`), read));
    t.after(() => sim.dispose());
    sim.advanceTo(time);
    for (const [formula, value] of Object.entries(values))
      assertNear(sim.read(formula), value, within * Math.max(1, Math.abs(value)), formula);
  });
}
