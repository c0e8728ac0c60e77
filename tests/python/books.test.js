// The figures of the Sphinx directive and the MkDocs plugin, in a browser. test_books.py reads their markup.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { usePackage } from "../../scripts/python.js";
import { seeMoving, serveFolder } from "../support/browser.js";
import { execute, scratch } from "../support/command.js";
import { themeOf } from "../support/figures.js";
import { orbit } from "../support/scenarios.js";
import { useChromium } from "../support/site.js";
import { eventually } from "../support/workbench.js";

const { python, env } = await usePackage();
const { open } = useChromium();

async function build(files, ...args) {
  const cwd = scratch(files);
  const { status, stderr } = await execute(python, ["-m", ...args], { cwd, env: { ...process.env, ...env } });
  assert.equal(status, 0, stderr);
  return cwd;
}

async function assertPlays(page) {
  const figure = page.locator("pendula-sim");
  await seeMoving(figure);
  assert.equal(await figure.evaluate((one) => one.read("r")), 2);
  assert.deepEqual(page.problems, []);
}

test("a figure plays in a Sphinx build, from a server and from a folder", async (t) => {
  const files = {
    "conf.py": 'extensions = ["pendula.sphinx"]\nhtml_theme = "furo"',
    "index.rst": "Book\n====\n\n.. toctree::\n\n   part/orbit\n",
    "part/orbit.rst": "Orbit\n=====\n\n.. pendula:: orbit.json\n   :autoplay:\n   :set: r=2\n   :caption: Round\n",
    "part/orbit.json": JSON.stringify(orbit),
  };
  const site = join(await build(files, "sphinx", "-W", "-q", ".", "_build"), "_build");
  const { url, close } = await serveFolder(site, { at: "/courses/mechanics/" });
  t.after(close);
  for (const base of [url, `${pathToFileURL(site)}/`]) await assertPlays(await open(t, `${base}part/orbit.html`));
});

test("a figure plays in MkDocs Material after instant navigation, and follows the palette", async (t) => {
  const site = scratch();
  const { url, close } = await serveFolder(site);
  t.after(close);
  const palette = ["default", "slate"].map((scheme) => ({
    scheme,
    toggle: { icon: "material/circle", name: `Leave ${scheme}` },
  }));
  const files = {
    "mkdocs.yml": JSON.stringify({
      ...{ site_name: "Mechanics", site_url: url, site_dir: site, plugins: ["pendula"] },
      markdown_extensions: ["pymdownx.superfences", "smarty"],
      theme: { name: "material", font: false, features: ["navigation.instant"], palette },
    }),
    "docs/index.md": "# Start\n\n[Onward](orbit.md)\n",
    "docs/orbit.md": `# Orbit\n\n\`\`\`pendula autoplay set="r=2"\n${JSON.stringify(orbit, null, 2)}\n\`\`\`\n`,
  };
  await build(files, "mkdocs", "build", "--strict");
  const page = await open(t, url);
  await page.evaluate(() => (window.isSamePage = true));
  await page.getByRole("link", { name: "Onward" }).click();
  await assertPlays(page);
  assert.equal(await page.evaluate(() => window.isSamePage), true);
  assert.equal(await themeOf(page), "light");
  await page.getByTitle("Leave default").click();
  await eventually(async () => assert.equal(await themeOf(page), "dark"));
});
