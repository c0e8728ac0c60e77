// The package as its users get it, outside the checkout.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { onPath, packaged, root } from "../../scripts/shell.js";
import { assertNear } from "../support/assertions.js";
import { launchChromium, openPage, serveFolder } from "../support/browser.js";
import { execute, scratch } from "../support/command.js";
import { repository } from "../support/repository.js";
import { oscillator } from "../support/scenarios.js";

const scenario = JSON.stringify(oscillator);
const USER = {
  "package.json": '{ "name": "book", "private": true, "type": "module" }',
  "oscillator.json": scenario,
  "use.js": `import { load } from "pendula";
    import "pendula/element";
    const sim = await load(${scenario}, { set: { w: 2 } });
    sim.advanceTo(1);
    console.log(sim.read("x"));`,
  "typed.ts": `import { load, type Simulation } from "pendula";
    import "pendula/element";
    const sim: Simulation = await load({}, { set: { L: 2 } });
    // @ts-expect-error
    sim.advanceTo("later");
    // @ts-expect-error
    void sim.scene;
    document.querySelector("pendula-sim")?.addEventListener("impact", ({ detail }) => detail.impulse.toFixed());`,
  "index.html": `<!doctype html><script type="module" src="page.js"></script>
    <pendula-sim><script type="application/json">${scenario}</script></pendula-sim>`,
  "page.js": `import { load } from "pendula";
    import "pendula/element";
    const element = document.querySelector("pendula-sim");
    window.results = Promise.all([load(${scenario}), element.seek(1)]).then(([sim]) => [sim.read("x"), element.read("x")]);`,
};

// What npm told the running script must not reach the installs under test.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_TEST)/.test(name)));

async function output(program, args, options) {
  const { status, stdout, stderr } = await execute(program, args, { env, timeout: 1_500_000, ...options });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

/** An environment whose PATH has Node and npm, but no compiler. */
function withoutCompilers() {
  const folder = scratch();
  for (const name of ["node", "npm", "sh"]) symlinkSync(onPath(name), join(folder, name));
  return { ...env, PATH: folder };
}

async function assertWorks(cwd) {
  const bare = { cwd, env: withoutCompilers() };
  const pendula = (...args) => output(join(cwd, "node_modules/.bin/pendula"), args, bare);
  assertNear(Number(await output("node", ["use.js"], bare)), Math.cos(2));
  assert.equal(await pendula("run", "oscillator.json", "--at", "0", "--get", "x"), "t,x\r\n0,1\r\n");
  assert.match(await pendula("html", "double-pendulum"), /<pendula-sim/);
  assert.match(await output("node", ["-p", 'require("pendula/schema.json").$schema'], bare), /json-schema/);
  await output(packaged("tsc"), ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"], { cwd });
  const installed = (path) => readFileSync(join(cwd, "node_modules/pendula", path));
  assert.match(installed("LICENSE").toString(), /MIT/);
  assert.match(installed("dist/NOTICES.txt").toString(), /Eigen[^]*fflate/);
  assert.match(installed("dist/index.html").toString(), /<script/);
  assert.ok(gzipSync(installed("dist/pendula.js")).length < 700_000, "the element is under 700 KB gzipped");
}

test("the tarball installs and runs with no compiler", async (t) => {
  const cwd = scratch(USER);
  const tarball = (await output("npm", ["pack", "--silent", "--pack-destination", cwd], { cwd: root })).trim();
  await output("npm", ["install", "--offline", `./${tarball}`], { cwd, env: withoutCompilers() });
  await assertWorks(cwd);

  const browser = await launchChromium();
  t.after(() => browser.close());
  const { build, createServer } = await import("vite");
  const vite = { root: cwd, base: "./", logLevel: "error" };
  async function assertRuns(url) {
    const page = await openPage(browser, url);
    await page.waitForFunction("window.results");
    assertNear(await page.evaluate("window.results"), [1, Math.cos(1)]);
    assert.deepEqual(page.problems, []);
  }
  await t.test("and in a page that Vite has built", async () => {
    await build(vite);
    await assertRuns((await serveFolder(join(cwd, "dist"), { at: "/book/" })).url);
  });
  await t.test("and under Vite's development server", async (t) => {
    const server = await (await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } })).listen();
    t.after(() => server.close());
    await assertRuns(server.resolvedUrls.local[0]);
  });
});

test("installing from a git URL builds it", async () => {
  const cwd = scratch(USER);
  await output("npm", ["install", "--prefer-offline", `git+file://${repository()}`], { cwd });
  await assertWorks(cwd);
});
