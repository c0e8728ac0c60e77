// How the element treats the page that it is on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { iframeSnippet } from "../../web/engine/share.ts";
import { dist, figure, seeMoving, serveFolder } from "../support/browser.js";
import { endless, orbit } from "../support/scenarios.js";
import { useChromium } from "../support/site.js";

const { openBody } = useChromium();
const tall = '<div style="height: 3000px"></div>';

/** Counts the page's engines and frames. */
const head = `<script>
  const counts = { engines: 0, frames: 0 };
  const [instantiate, request] = [WebAssembly.instantiate, requestAnimationFrame];
  WebAssembly.instantiate = async (...args) => {
    if (!(args[0] instanceof WebAssembly.Module)) return instantiate(...args); // the unpacker
    counts.engines++;
    const instance = await instantiate(...args);
    window.memory = Object.values(instance.exports).find((one) => one instanceof WebAssembly.Memory);
    return instance;
  };
  requestAnimationFrame = (callback) => (counts.frames++, request(callback));
  const frames = async (count) => { while (count--) await new Promise(request); };
</script><script src="pendula.js"></script>`;

test("twenty share one engine and one frame loop, and cost nothing off screen", async (t) => {
  const grid = `<div id="grid" style="display: grid; grid-template-columns: repeat(5, 1fr)">`;
  const page = await openBody(t, `${tall}${grid}${figure(orbit, 'autoplay height="170"').repeat(20)}</div>`, { head });
  const times = () => page.$$eval("pendula-sim", (all) => all.map((one) => one.time));
  const framesAskedIn = (count) => page.evaluate(`counts.frames = 0, frames(${count}).then(() => counts.frames)`);
  assert.deepEqual(await page.evaluate("frames(10).then(() => counts)"), { engines: 0, frames: 0 });

  await page.evaluate("grid.scrollIntoView()");
  await page.waitForFunction(() => [...document.querySelectorAll("pendula-sim")].every((one) => one.time > 0));
  assert.equal(await page.evaluate("counts.engines"), 1);
  assert.ok((await framesAskedIn(10)) <= 11);

  await page.evaluate("scrollTo(0, 0), frames(10)");
  const before = await times();
  assert.equal(await framesAskedIn(10), 0);
  assert.deepEqual(await times(), before);
});

test("removing one frees its memory, and moving one keeps its place in time", async (t) => {
  const page = await openBody(t, "", { head });
  const sizes = await page.evaluate(
    async (markup) => {
      const [sizes, kept] = [[], []];
      for (let round = 0; round < 12; round++) {
        document.body.innerHTML = markup;
        kept.push(document.body.firstChild); // so that no finaliser does the work
        await document.body.firstChild.ready;
        sizes.push(window.memory.buffer.byteLength);
      }
      return sizes;
    },
    figure({ bodies: { dust: { for: "i in 1..30000", position: ["i", 0] } }, view: { x: [0, 1], y: [0, 1] } }),
  );
  assert.equal(sizes.at(-1), sizes[2]);
  const time = await page.$eval("pendula-sim", async (one) => {
    await one.seek(0.01);
    document.body.appendChild(document.createElement("div")).append(one);
    await one.ready;
    return one.time;
  });
  assert.equal(time, 0.01);
  assert.deepEqual(page.problems, []);
});

test("the wheel and the keys scroll the page", async (t) => {
  const page = await openBody(t, figure(orbit, "autoplay") + tall);
  await seeMoving(page.locator("pendula-sim"));
  await page.mouse.move(300, 150);
  await page.keyboard.press("Space");
  await page.waitForFunction("scrollY > 100");
  await page.reload();
  await page.evaluate("scrollTo(0, 0)");
  await seeMoving(page.locator("pendula-sim"));
  await page.mouse.wheel(0, 200);
  await page.waitForFunction("scrollY > 100");
  const touch = await page
    .locator("canvas")
    .first()
    .evaluate((canvas) => getComputedStyle(canvas).touchAction);
  assert.match(touch, /auto|manipulation|pan-y/);
});

test("loading and failing do not move the page, and styles pass neither way", async (t) => {
  const style =
    "<style>* { letter-spacing: 9px; text-transform: uppercase } canvas, button { display: none !important }</style>";
  const figures = figure({ ...orbit, plots: [{ y: "bob.x" }] }, 'workbench="/"') + figure({ nonsense: 1 });
  const page = await openBody(t, `${style}${tall}${figures}<p class="pd-player note">After</p>`);
  const after = () => page.$eval("body > p", (p) => [p.offsetTop, p.offsetHeight, getComputedStyle(p).borderTopWidth]);
  const before = await after();
  await page.$$eval("pendula-sim", (all) => Promise.allSettled(all.map((one) => one.ready)));
  assert.deepEqual(await after(), [before[0], before[1], "0px"]);
  const inside = (part) =>
    page
      .locator(part)
      .first()
      .evaluate((one) => {
        const { display, letterSpacing, textTransform } = getComputedStyle(one);
        return [display === "none", letterSpacing, textTransform];
      });
  for (const part of ["canvas", ".pd-clock", "[role=alert]"])
    assert.deepEqual(await inside(part), [false, "normal", "none"]);
});

test("it has a text alternative, and does not start against a wish for reduced motion", async (t) => {
  const body = figure(orbit, 'autoplay alt="A bob going round"') + figure({ ...orbit, title: "Orbit" });
  const page = await openBody(t, body, { reducedMotion: "reduce" });
  await page.getByRole("figure", { name: "A bob going round" }).waitFor();
  await page.getByRole("figure", { name: "Orbit" }).waitFor();
  assert.equal(await page.$eval("pendula-sim", (one) => one.ready.then(() => one.playing)), false);
});

test("a figure that was never seen is drawn for print, on white", async (t) => {
  const body = `${tall}<pendula-sim src="orbit.json" theme="dark"></pendula-sim>`;
  const page = await openBody(t, body, { files: { "orbit.json": JSON.stringify(orbit) } });
  await page.evaluate(() => {
    const look = () => {
      const canvas = document.querySelector("pendula-sim").shadowRoot.querySelector("canvas");
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      window.printed = {
        colours: new Set(pixels).size,
        white: pixels.filter((one) => one === 0xffffffff).length / pixels.length,
      };
    };
    addEventListener("beforeprint", look); // after the element's own listener, and before the page is laid out
  });
  await page.pdf();
  const { colours, white } = await page.evaluate("printed");
  assert.ok(colours > 10 && white > 0.5, `${colours} colours, ${white} white`);
});

test("for print, an unseen figure's plots are filled, at the paper's width, also in a frame", async (t) => {
  const scenario = { ...orbit, plots: [{ y: { value: "bob.x", color: "#ff0000" } }], run: { duration: 10 } };
  const { url: base, close } = await serveFolder(dist);
  t.after(close);
  const body = `${tall}${figure(scenario)}${tall}${tall}${iframeSnippet(JSON.stringify(scenario), { base })}`;
  const page = await openBody(t, body, { viewport: { width: 1600, height: 800 } });
  assert.equal(page.frames().length, 2);
  const look = () =>
    addEventListener("beforeprint", () =>
      queueMicrotask(() => {
        const sim = document.querySelector("pendula-sim");
        const plot = sim.shadowRoot.querySelector(".pd-plot");
        const { width, height } = plot;
        const pixels = new Uint32Array(plot.getContext("2d").getImageData(0, 0, width, height).data.buffer);
        const columns = new Set([...pixels.keys()].filter((at) => pixels[at] === 0xff0000ff).map((at) => at % width));
        window.printed = {
          figureWidth: sim.offsetWidth,
          isSharp: Math.abs(width - plot.clientWidth) <= 1,
          isFilled: columns.size > width / 2,
        };
      }),
    );
  for (const frame of page.frames()) await frame.evaluate(look);
  await page.pdf();
  for (const frame of page.frames())
    assert.deepEqual(await frame.evaluate("printed"), { figureWidth: 680, isSharp: true, isFilled: true });
  assert.deepEqual(await page.$eval("pendula-sim", (one) => [one.time, one.offsetWidth]), [0, 1584]);
});

/** Each keeps a load waiting for ever at one of its steps, and sets `isWaiting` once it is there. */
const HOLD_UPS = {
  compiling() {
    WebAssembly.compile = () => new Promise(() => (window.isWaiting = true));
  },
  instantiating() {
    const { instantiate, Module } = WebAssembly;
    // The unpacker starts from bytes, and the core from a module.
    WebAssembly.instantiate = (code, imports) =>
      code instanceof Module ? new Promise(() => (window.isWaiting = true)) : instantiate(code, imports);
  },
  "between two slices"() {
    MessagePort.prototype.postMessage = () => (window.isWaiting = true);
  },
};

for (const [step, holdUp] of Object.entries(HOLD_UPS)) {
  test(`a figure is printed while its load is still ${step}`, async (t) => {
    const head = `<script>Object.values({ ${holdUp} })[0]()</script><script src="pendula.js" defer></script>`;
    // The start is too far to get to in one slice.
    const slow = { ...orbit, run: { method: "rk4", step: 1e-5, duration: 2 } };
    const page = await openBody(t, figure(slow, 'start="1"'), { head });
    await page.waitForFunction("window.isWaiting");
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        const sim = document.querySelector("pendula-sim");
        const canvas = sim.shadowRoot.querySelector(".pd-printing canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        window.printed = { time: sim.time, isDrawn: new Set(new Uint32Array(data.buffer)).size > 10 };
      }),
    );
    await page.pdf();
    assert.deepEqual(await page.evaluate("window.printed"), { time: 1, isDrawn: true });
  });
}

test("a run that can never get there leaves the page alive", async (t) => {
  const page = await openBody(
    t,
    figure({ ...endless, view: { x: [-1, 1], y: [-1, 1] } }, "autoplay") + figure(orbit, "autoplay"),
  );
  const sims = page.locator("pendula-sim");
  await sims.first().evaluate((one) => void one.seek(1000).catch(() => {}));
  await seeMoving(sims.last());
  assert.ok((await sims.first().evaluate((one) => one.read("t"))) < 1000);
});
