// The places where a figure has to work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { need } from "../../scripts/install.js";
import { root } from "../../scripts/shell.js";
import { mkdocs, sphinx } from "../../scripts/tools.js";
import { elementSnippet, iframeSnippet } from "../../web/engine/share.ts";
import { dist, figure, seeMoving, serveFolder } from "../support/browser.js";
import { execute, pendula, scratch } from "../support/command.js";
import { orbit } from "../support/scenarios.js";
import { elementScript, useChromium } from "../support/site.js";

const { open, openBody } = useChromium();
const fileUrl = (...path) => pathToFileURL(join(...path)).href;

/** Text that would run, or fetch, if it ever became markup. */
const bait =
  '</script><!--<script></title></text><img src="bait" onerror="window.bitten=1"><script>window.bitten=1</script>';
const stranger = {
  ...orbit,
  title: bait,
  notes: `${bait} ![a](bait)`,
  params: { r: { ...orbit.params.r, label: bait, unit: bait } },
  draw: [{ type: "text", at: [0, 0], text: bait }],
};

/** The files of one recipe in docs/embedding.md. */
function recipe(name) {
  const page = readFileSync(join(root, "docs/embedding.md"), "utf8");
  const blocks = page.matchAll(new RegExp(`<!-- recipe ${name}: (\\S+) -->\\n\`\`\`\\w+\\n([^]*?)\`\`\``, "g"));
  return Object.fromEntries([...blocks].map(([, path, text]) => [path, text]));
}

async function assertMoves(page, sim = page.locator("pendula-sim")) {
  await seeMoving(sim);
  assert.equal(await sim.evaluate(() => window.bitten), undefined);
  assert.deepEqual(page.problems, []);
}

async function assertSiteMoves(t, folder) {
  const server = await serveFolder(folder, { at: "/courses/mechanics/" });
  t.after(server.close);
  for (const url of [server.url, fileUrl(folder, "index.html")]) await assertMoves(await open(t, url));
}

async function buildSite(tool, args, files) {
  const cwd = scratch(files);
  const { status, stderr } = await execute(need(tool).found, args, { cwd });
  assert.equal(status, 0, stderr);
  return cwd;
}

test("the recipe for plain HTML", (t) =>
  assertSiteMoves(t, scratch({ ...recipe("html"), "pendula.js": elementScript() })));

test("the recipe for Sphinx", async (t) => {
  const files = {
    ...recipe("sphinx"),
    "_static/pendula.js": elementScript(),
    "pendulum.json": JSON.stringify(stranger),
  };
  await assertSiteMoves(t, join(await buildSite(sphinx, ["-W", "-q", ".", "_build"], files), "_build"));
});

test("the recipe for MkDocs", async (t) => {
  const files = {
    ...recipe("mkdocs"),
    "docs/pendula.js": elementScript(),
    "docs/pendula.css": recipe("sphinx")["_static/pendula.css"],
    "docs/pendulum.json": JSON.stringify(stranger),
  };
  await assertSiteMoves(t, join(await buildSite(mkdocs, ["build", "--strict"], files), "site"));
});

test("on file://, a figure with a file in src says what to do", async (t) => {
  const { folder } = await openBody(t, '<pendula-sim src="a.json"></pendula-sim>', { files: { "a.json": "{}" } });
  const page = await open(t, fileUrl(folder, "index.html"));
  assert.match(await page.getByRole("alert").innerText(), /file:\/\/.*inside the element/);
});

test("under the strictest policy it runs, and asks for nothing but its src", async (t) => {
  const headers = {
    "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
  };
  const files = { "a.json": JSON.stringify({ ...stranger, plots: [{ y: "bob.x", title: bait }] }) };
  const page = await openBody(t, '<pendula-sim src="a.json" autoplay trust height="300"></pendula-sim>', {
    headers,
    files,
  });
  await assertMoves(page);
  assert.equal((await page.locator("pendula-sim").boundingBox()).height, 300);
  const asked = page.requests.map((path) => path.replace("/book/ch1/", "")).filter((path) => path !== "favicon.ico");
  assert.deepEqual(asked, ["", "pendula.js", "a.json"]);
});

test("a policy that forbids WebAssembly is named as the cause", async (t) => {
  const page = await openBody(t, figure(orbit), { headers: { "content-security-policy": "script-src 'self'" } });
  assert.match(await page.getByRole("alert").innerText(), /wasm-unsafe-eval/);
});

test("the snippets work from another origin, twice over, and after client-side navigation", async (t) => {
  const { url: base, close } = await serveFolder(dist, { at: "/tools/pendula/" });
  t.after(close);
  const [text, options] = [JSON.stringify(stranger), { base, title: bait, set: { r: 2 }, time: 1 }];
  const snippet = elementSnippet(text, options);
  const page = await openBody(t, `<main>${snippet}${snippet}</main>${iframeSnippet(text, options)}`, { head: "" });
  await page.locator("iframe").scrollIntoViewIfNeeded();
  for (const sim of [page.frameLocator("iframe").locator("pendula-sim"), page.locator("pendula-sim").last()]) {
    await assertMoves(page, sim);
    assert.deepEqual(await sim.evaluate((one) => [one.read("r"), one.time > 1]), [2, true]);
  }
  await page.$eval("main", (main, markup) => void (main.innerHTML = markup), figure(orbit, "autoplay"));
  await assertMoves(page);
});

test("a stranger's text stays text in the self-contained page and in the SVG", async (t) => {
  const [html, svg] = await Promise.all(["html", "svg"].map((command) => pendula([command, "-"], { input: stranger })));
  const folder = scratch({ "page.html": html.stdout, "still.svg": svg.stdout });
  const page = await open(t, fileUrl(folder, "page.html"));
  await assertMoves(page);
  assert.equal(await page.title(), bait);
  const still = await open(t, fileUrl(folder, "still.svg"));
  assert.equal(await still.locator("script, img, parsererror").count(), 0);
  assert.ok((await still.locator("text").allTextContents()).includes(bait));
});
