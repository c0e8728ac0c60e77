// The places where a figure has to work.
import { marked } from "marked";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { need } from "../../scripts/install.js";
import { root } from "../../scripts/shell.js";
import { mkdocs, sphinx } from "../../scripts/tools.js";
import { encodeLink } from "../../web/engine/link.ts";
import { elementSnippet, iframeSnippet } from "../../web/engine/share.ts";
import { themeOf } from "../support/figures.js";
import { eventually } from "../support/workbench.js";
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

/** The files of one recipe in docs/embedding.md, as it is or as it was released. */
function recipe(name) {
  const page = ["docs/embedding.md", "tests/compatibility/recipes.md"]
    .map((file) => readFileSync(join(root, file), "utf8"))
    .join("\n");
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

for (const [theme, toggle] of [
  ["furo", ".theme-toggle:visible"],
  ["pydata_sphinx_theme", ".theme-switch-button:visible"],
]) {
  test(`a figure follows the dark mode of Sphinx's ${theme}`, async (t) => {
    const files = {
      ...recipe("sphinx"),
      "_static/pendula.js": elementScript(),
      "pendulum.json": JSON.stringify(orbit),
    };
    const folder = await buildSite(sphinx, ["-q", "-D", `html_theme=${theme}`, ".", "_build"], files);
    const page = await open(t, fileUrl(folder, "_build/index.html"));
    assert.equal(await themeOf(page), "light");
    await page.locator(toggle).first().click();
    if (theme !== "furo") await page.getByRole("button", { name: "Dark" }).click();
    await eventually(async () => assert.equal(await themeOf(page), "dark"));
  });
}

test("in Material, a scenario stays text through Markdown and instant navigation, and follows the palette", async (t) => {
  const text = `{
    // It's *not* _Markdown_: \`code\`, [a](b), $x$, {{ y }}, \\ &amp; <b>θ</b>

    "params": { "w": 2 },
    "coordinates": { "x": { "value": 1, "acceleration": "-w*w*x - 0*x'" } }, "plots": ["x"] }`;
  const element = /<pendula-sim.*<\/pendula-sim>/.exec(elementSnippet(text))[0];
  const site = scratch({});
  const { url, close } = await serveFolder(site);
  t.after(close);
  const files = {
    ...recipe("mkdocs"),
    "mkdocs.yml": JSON.stringify({
      ...{ site_name: "Mechanics", site_url: url, site_dir: site, hooks: ["pendula.py"], plugins: [] },
      ...{ extra_javascript: ["pendula.js"], markdown_extensions: ["admonition", "attr_list", "md_in_html", "smarty"] },
      theme: {
        ...{ name: "material", font: false, features: ["navigation.instant"] },
        palette: ["default", "slate"].map((scheme) => ({
          scheme,
          toggle: { icon: "material/circle", name: `Leave ${scheme}` },
        })),
      },
    }),
    "docs/pendula.js": elementScript(),
    "docs/index.md": "# Start\n\n[Onward](figures.md)\n",
    "docs/figures.md": [
      ...[elementSnippet(text, { base: url }), `In a sentence: ${element}.`, `!!! note\n    ${element}`],
      '<pendula-sim src="code.json"></pendula-sim>',
    ].join("\n\n"),
    "docs/code.json": "window.bitten = 1",
  };
  await buildSite(mkdocs, ["build"], files);
  const page = await open(t, url);
  await page.evaluate(() => (window.isSamePage = true));
  await page.getByRole("link", { name: "Onward" }).click();
  await page.locator("pendula-sim").nth(3).waitFor();
  const found = await page.$$eval("pendula-sim", (all) =>
    Promise.all(all.slice(0, 3).map((one) => one.seek(0).then(() => [one.scenario, one.read("w")]))),
  );
  assert.deepEqual(found, Array(3).fill([text, 2]));
  assert.deepEqual(await page.evaluate(() => [window.isSamePage, window.bitten]), [true, undefined]);
  assert.equal(await themeOf(page), "light");
  await page.getByTitle("Leave default").click();
  await eventually(async () => assert.equal(await themeOf(page), "dark"));
});

test("the snippet comes through CommonMark whole", async (t) => {
  const text = '{\n\n    "params": { "w": 2, "a_b": "-w*w*3", "c_d": 1 } // `θ` \\*\n}';
  const page = await openBody(t, marked(elementSnippet(text)), { head: "" });
  assert.deepEqual(await page.$eval("pendula-sim", (one) => one.ready.then(() => [one.scenario, one.read("a_b")])), [
    text,
    -12,
  ]);
});

test("the manual's script runs before the element is defined", async (t) => {
  const page = await openBody(
    t,
    `${figure(orbit)}${recipe("script")["script.html"]}<script src="pendula.js" defer></script>`,
    { head: "" },
  );
  await page.waitForFunction(() => document.querySelector("pendula-sim").time > 2);
  assert.deepEqual(page.problems, []);
});

test("it runs on a page in Shift_JIS", async (t) => {
  const scenario = JSON.stringify({ params: { θ: "−2" } });
  const page = await openBody(t, elementSnippet(scenario), { head: "", charset: "shift_jis" });
  const found = await page.$eval("pendula-sim", (one) => one.ready.then(() => [document.characterSet, one.read("θ")]));
  assert.deepEqual(found, ["Shift_JIS", -2]);
});

test("a browser that is too old is told so in the figure's place", async (t) => {
  const head = '<script>delete Document.prototype.adoptedStyleSheets</script><script src="pendula.js"></script>';
  const page = await openBody(t, figure(orbit), { head });
  assert.match(await page.getByRole("alert").innerText(), /needs Chrome or Edge 110, Firefox 115/);
  assert.deepEqual(page.problems, []);
});

test("embed.html takes params, a start and a theme from its query", async (t) => {
  const { url, close } = await serveFolder(dist);
  t.after(close);
  const page = await open(t, encodeLink(orbit, { base: `${url}embed.html?set=r=2&start=1.5&autoplay=no&theme=dark` }));
  assert.deepEqual(await page.$eval("pendula-sim", (one) => one.ready.then(() => [one.read("r"), one.time])), [2, 1.5]);
  const link = page.getByRole("link", { name: "Open in the workbench" });
  assert.equal(await link.evaluate((one) => getComputedStyle(one).color), "rgb(255, 255, 255)");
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
