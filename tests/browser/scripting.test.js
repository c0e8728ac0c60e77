// The element under a page's own script, in Chromium and in Firefox.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { launchChromium, launchFirefox, serveFolder } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { ball, orbit } from "../support/scenarios.js";
import { elementScript } from "../support/site.js";

/** It lands at 1, 2, 2.5 s and so on. At this speed one frame passes several landings. */
const bouncing = {
  ...ball,
  params: { ...ball.params, spare: 0 },
  plots: ["ball.y"],
  view: { speed: 200 },
  run: { duration: 2.7 },
};

const PAGE = `<!doctype html><meta charset="utf-8"><body><script>
  const errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  const waitFrames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
  const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  const define = () => next(document.head.appendChild(Object.assign(document.createElement("script"), { src: "pendula.js" })), "load");
  async function add(scenario, attributes = {}) {
    await define();
    const sim = document.createElement("pendula-sim");
    for (const [name, value] of Object.entries(attributes)) sim.setAttribute(name, value);
    sim.scenario = scenario;
    await document.body.appendChild(sim).ready;
    return sim;
  }
</script>`;

/* global add, define, errors, next, waitFrames -- these are PAGE's */
for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox })) {
  describe(name, () => {
    let browser, host;
    before(async () => {
      host = await serveFolder(scratch({ "index.html": PAGE, "pendula.js": elementScript() }));
      browser = await launch();
    });
    after(async () => {
      await browser.close();
      host.close();
    });

    async function inPage(script, argument) {
      const page = await browser.newPage();
      try {
        await page.goto(host.url);
        const result = await page.evaluate(script, argument);
        assert.deepEqual(await page.evaluate(() => errors), []);
        return result;
      } finally {
        await page.close();
      }
    }

    test("pausing in a listener stops at each impact, and misses none", async () => {
      const stops = await inPage(async (scenario) => {
        const [sim, stops] = [await add(scenario), []];
        sim.addEventListener("impact", () => (sim.pause(), stops.push([sim.time, sim.read("ball.vy")])));
        for (let k = 0; k < 3; k++) {
          sim.play();
          await next(sim, "impact");
          await waitFrames(3);
        }
        return [...stops, [sim.time, sim.read("ball.vy")]];
      }, bouncing);
      assertNear(stops, [
        [1, 1],
        [2, 0.5],
        [2.5, 0.25],
        [2.5, 0.25],
      ]);
    });

    test("a seek arrives at its own time, in a listener or after a change of plots, and fires no impact", async () => {
      const found = await inPage(async (scenario) => {
        const sim = await add(scenario);
        let impacts = 0;
        sim.addEventListener("impact", () => impacts++);
        sim.play();
        const inListener = await new Promise((resolve) =>
          sim.addEventListener("impact", () => resolve(sim.seek(2.6).then(() => (sim.pause(), sim.read("t")))), {
            once: true,
          }),
        );
        sim.setAttribute("plots", "false");
        await sim.seek(0.5);
        const afterChange = sim.read("t");
        await waitFrames(20);
        return [inListener, afterChange, sim.time, impacts];
      }, bouncing);
      assert.deepEqual(found, [2.6, 0.5, 0.5, 1]);
    });

    test("read follows the time that was just set", async () => {
      const x = await inPage(
        async (scenario) => Object.assign(await add(scenario), { time: 0.3 }).read("bob.x"),
        orbit,
      );
      assertNear(x, Math.cos(0.3));
    });

    test("a change of `set` keeps a figure paused, and is safe in a listener", async () => {
      const found = await inPage(
        async (scenario) => {
          const sim = await add(scenario, { autoplay: "" });
          for (const type of ["impact", "time"]) {
            await new Promise((resolve) =>
              sim.addEventListener(type, () => resolve(sim.setAttribute("set", `spare=${type.length}`)), {
                once: true,
              }),
            );
            await sim.ready;
          }
          sim.pause();
          sim.setAttribute("set", "spare=1");
          await sim.ready;
          await waitFrames(3);
          return [sim.playing, sim.time, sim.read("spare")];
        },
        { ...bouncing, view: { speed: 2 } },
      );
      assert.deepEqual(found, [false, 0, 1]);
    });

    test("adding autoplay plays, and removing loop ends the looping", async () => {
      const found = await inPage(async (scenario) => {
        const sim = await add(scenario, { loop: "" });
        sim.removeAttribute("loop");
        sim.setAttribute("autoplay", "");
        return [sim.playing, sim.shadowRoot.querySelector(".pd-loop").getAttribute("aria-pressed")];
      }, orbit);
      assert.deepEqual(found, [true, "false"]);
    });

    test("src may be set before the element is defined, and again after", async () => {
      const found = await inPage(async () => {
        const sim = Object.assign(document.body.appendChild(document.createElement("pendula-sim")), {
          src: "pendulum",
        });
        await define();
        await sim.ready;
        sim.src = "double-pendulum";
        await sim.ready;
        return [sim.getAttribute("src"), Number.isFinite(sim.read("lower.angle"))];
      });
      assert.deepEqual(found, ["double-pendulum", true]);
    });

    test("moved to another document, it keeps its styles and plays on", async () => {
      const found = await inPage(async (scenario) => {
        const sim = await add(scenario, { height: "123" });
        const frame = Object.assign(document.createElement("iframe"), { srcdoc: "<!doctype html><body>" });
        await next(document.body.appendChild(frame), "load");
        frame.contentDocument.body.append(sim);
        sim.play();
        while (sim.time === 0) await next(sim, "time");
        return [sim.offsetHeight, sim.shadowRoot.querySelector(".pd-play").offsetWidth];
      }, orbit);
      assert.deepEqual(found, [123, 32]);
    });

    test("it follows the page's theme, however the page changes it", async () => {
      const themes = await inPage(async (scenario) => {
        const player = (await add(scenario)).shadowRoot.querySelector(".pd-player");
        const themes = [player.style.colorScheme];
        const sheet = document.head.appendChild(document.createElement("style"));
        for (const rule of ["body { color: oklch(0.9 0 0) }", "", ":root { color-scheme: dark }"]) {
          await waitFrames(3);
          sheet.textContent = rule;
          for (let k = 0; k < 200 && player.style.colorScheme === themes.at(-1); k++) await waitFrames(1);
          themes.push(player.style.colorScheme);
        }
        return themes;
      }, orbit);
      assert.deepEqual(themes, ["light", "dark", "light", "dark"]);
    });
  });
}
