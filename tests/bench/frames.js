// How the built workbench keeps up with large scenes in headless Chromium. Run: node tests/bench/frames.js [NAME…]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeLink } from "../../dist/lib/index.js";
import { root } from "../../scripts/shell.js";
import { dist, launchChromium, openPage, serveFolder } from "../support/browser.js";

const SECONDS = 6;

const orbiting = (shape) => ({
  bodies: {
    rock: {
      for: "i in 0..9999",
      ...shape,
      position: ["(1 + i/5000)*cos(2.4*i)", "(1 + i/5000)*sin(2.4*i)"],
      velocity: ["-sin(2.4*i)/sqrt(1 + i/5000)", "cos(2.4*i)/sqrt(1 + i/5000)"],
    },
  },
  forces: { sun: { type: "central", center: [0, 0], strength: 1 } },
  run: { method: "verlet", step: 0.01 },
});
const lattice = JSON.parse(readFileSync(join(root, "tests/cases/scenarios/swarm-lattice.json"), "utf8"));

const SCENES = {
  "double pendulum": { scenario: readFileSync(join(root, "web/examples/double-pendulum.json"), "utf8") },
  "10,000 particles": { scenario: orbiting() },
  "10,000 discs": { scenario: orbiting({ shape: { type: "circle", radius: 0.02 } }) },
  "lattice of 100,000": { scenario: { ...lattice, run: { ...lattice.run, duration: 1000 } } },
  "lattice, zoomed in": { scenario: { ...lattice, run: { ...lattice.run, duration: 1000 } }, zoom: 7 },
};

/** Runs in the page. */
function watch(seconds) {
  return new Promise((resolve) => {
    const long = [];
    new PerformanceObserver((list) => long.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    const clock = () => parseFloat(document.querySelector("[role=timer]").textContent);
    const [start, from] = [performance.now(), clock()];
    let frames = 0;
    requestAnimationFrame(function count() {
      frames++;
      const elapsed = (performance.now() - start) / 1000;
      if (elapsed < seconds) requestAnimationFrame(count);
      else resolve({ frames, elapsed, played: clock() - from, long });
    });
  });
}

/** The page's longest task in CPU time, which other programs on the machine do not lengthen. */
function longestTask(trace) {
  const { traceEvents } = JSON.parse(trace);
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === "RunTask" && main.some((one) => one.pid === pid && one.tid === tid),
  );
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
}

const wanted = process.argv.slice(2);
const [host, browser] = [await serveFolder(dist), await launchChromium()];
const table = {};
for (const [name, { scenario, zoom = 0 }] of Object.entries(SCENES)) {
  if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
  const page = await openPage(browser, encodeLink(scenario, { base: host.url }), {
    viewport: { width: 1360, height: 850 },
  });
  await page.getByRole("button", { name: "Pause" }).waitFor({ timeout: 120_000 });
  for (let k = 0; k < zoom; k++) await page.getByRole("button", { name: "Zoom in" }).click();
  await page.waitForTimeout(2000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find((one) => one.name === "TaskDuration").value;
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const before = await busy();
  const { frames, elapsed, played, long } = await page.evaluate(watch, SECONDS);
  table[name] = {
    "frames a second": Math.round(frames / elapsed),
    "CPU ms a frame": Number(((1000 * ((await busy()) - before)) / frames).toFixed(1)),
    "longest task, CPU ms": Math.round(longestTask(await browser.stopTracing())),
    "share of real time": Number((played / elapsed).toFixed(2)),
    "tasks over 50 ms": long.length,
  };
  await page.close();
}
console.table(table);
await browser.close();
host.close();
