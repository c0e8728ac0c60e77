import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeLink } from "../../dist/lib/index.js";
import { dist, launchChromium, launchFirefox, serveFolder } from "../support/browser.js";
import { caseText, pendula } from "../support/command.js";

// Each is chaotic, and runs long enough for one bit to show in its first digits.
const RUNS = [
  { name: "lagrange-double-pendulum", time: 100, formula: "energy.kinetic" },
  { name: "motion-double-pendulum", method: "dop853", time: 100, formula: "lower.angle" },
  { name: "impact-die-in-cup", time: 10, formula: "energy.kinetic" },
];
const linkOf = ({ name, method }, base) => encodeLink(caseText(name), { method, base });

/** Plays some frames of whatever length the browser gives, goes to the end, and reads. */
async function inBrowser(launch, base) {
  const browser = await launch();
  try {
    const values = [];
    for (const run of RUNS) {
      const page = await browser.newPage();
      await page.goto(linkOf(run, `${base}embed.html`));
      const read = async ({ time, formula }) => {
        const sim = document.querySelector("pendula-sim");
        await sim.ready;
        while (sim.time < 0.3) await new Promise((resolve) => sim.addEventListener("time", resolve, { once: true }));
        sim.pause();
        await sim.seek(time);
        return String(sim.read(formula));
      };
      values.push(await page.evaluate(read, run));
      await page.close();
    }
    return values;
  } finally {
    await browser.close();
  }
}

test("a link gives the same bits in Node, Chromium and Firefox", { timeout: 400_000 }, async (t) => {
  const server = await serveFolder(dist);
  t.after(server.close);
  const inNode = [];
  for (const run of RUNS) {
    const { rows } = await pendula(["run", linkOf(run), "--at", String(run.time), "--get", run.formula]);
    assert.ok(Number.isFinite(rows[0][1]));
    inNode.push(String(rows[0][1]));
  }
  assert.deepEqual(await inBrowser(launchChromium, server.url), inNode);
  assert.deepEqual(await inBrowser(launchFirefox, server.url), inNode);
});
