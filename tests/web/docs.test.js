// Every example in the manual runs, and every link in it leads somewhere. tests/python runs those of the Python page.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { load } from "../../dist/lib/index.js";
import { root } from "../../scripts/shell.js";
import { execute, pendula, scratch } from "../support/command.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const manual = readdirSync(join(root, "docs")).filter((file) => file.endsWith(".md"));
const pages = new Map(["README.md", ...manual.map((file) => `docs/${file}`)].map((page) => [page, read(page)]));
const examples = readdirSync(join(root, "web/examples")).map((file) => file.replace(".json", ""));

function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(pages.get(page)), (token) => void (token.type === type && found.push(token)));
  return found;
}

/** A fragment starts with a key, or has "…" for what it omits. docs/site/hooks.py tells the two apart likewise. */
const isWhole = (text) => /^\{[^…]*$/.test(text.trim());

function scenariosIn(language, text) {
  if (language.startsWith("json")) return [text].filter(isWhole);
  const inElements = text.matchAll(/scenario='(.*?)'|<script type="application\/json">(.*?)<\/script>/gs);
  return [...inElements].map((match) => match[1] ?? match[2]).filter(isWhole);
}

/** The code blocks of all pages, each with its own scenarios and the `latest` one printed so far. */
const blocks = [...pages].flatMap(([page, markdown]) => {
  let latest;
  return tokensOf(page, "code").map(({ lang = "", text, raw }) => {
    const [language] = lang.split(" ");
    const scenarios = scenariosIn(language, text);
    latest = scenarios.at(-1) ?? latest;
    const place = `${page}:${markdown.slice(0, markdown.indexOf(raw)).split("\n").length}`;
    return { page, place, language, text, scenarios, latest };
  });
});
const blocksIn = (wanted) => blocks.filter(({ language }) => language === wanted);

/** Runs a printed command. A file NAME.json in it is the scenario printed above. */
function runCommand(line, scenario) {
  const [, ...args] = [...line.replace(/ +[>#] .*/, "").matchAll(/"(.*?)"|\S+/g)].map((word) => word[1] ?? word[0]);
  const files = args.filter((arg) => arg.endsWith(".json")).map((name) => [name, scenario]);
  if (args.includes(".")) files.push(["empty.json", "{}"]);
  return pendula(args, { cwd: scratch(Object.fromEntries(files)) });
}

/** To six digits; or, where the manual shows trailing zeros, to as many decimals as it does. */
function rounded(cell, shown = "") {
  if (Number.isNaN(parseFloat(cell))) return cell;
  if (/\.\d*0$/.test(shown)) return Number(cell).toFixed(shown.split(".")[1].length);
  return Math.abs(cell) < 1e-12 ? 0 : +(+cell).toPrecision(6);
}

test("each kind of example is found", () => {
  for (const page of ["README.md", "docs/tutorial.md", "docs/embedding.md"])
    assert.ok(
      blocks.some((block) => block.page === page && block.scenarios.length > 0),
      page,
    );
  for (const language of ["console", "sh", "js", "pendula"]) assert.ok(blocksIn(language).length > 0, language);
});

for (const { place, scenarios } of blocks) {
  for (const text of scenarios) {
    test(`the scenario at ${place} runs without a warning`, { timeout: 120_000 }, async (t) => {
      const sim = await load(text);
      t.after(() => sim.dispose());
      await sim.seek(Math.min(sim.description.duration ?? 10, 10), { signal: t.signal });
      assert.deepEqual(sim.warnings, []);
    });
  }
}

// The text under each of these tables derives its numbers.
for (const { place, text, latest } of blocksIn("console")) {
  test(`the command at ${place} prints the table below it`, async () => {
    const [command, ...expected] = text.replace("$ ", "").split("\n");
    const { stdout, stderr } = await runCommand(command, latest);
    const lines = stdout
      .trimEnd()
      .split("\r\n")
      .map((line, row) =>
        line
          .split(",")
          .map((cell, k) => rounded(cell, expected[row]?.split(",")[k]))
          .join(),
      );
    const shown = expected.includes("…") ? lines.filter((line) => expected.includes(line)) : lines;
    assert.deepEqual([stderr, shown], ["", expected.filter((line) => line !== "…")]);
  });
}

for (const { place, text, latest } of blocksIn("sh")) {
  for (const line of text.replaceAll("node dist/lib/cli.js", "pendula").match(/^pendula .*/gm) ?? []) {
    test(`${line}, at ${place}, succeeds`, async () => {
      const { status, stderr } = await runCommand(line, latest);
      assert.equal(status, 0, stderr);
    });
  }
}

test("the library's page is one program", async () => {
  const library = JSON.stringify(pathToFileURL(join(root, "dist/lib/index.js")));
  const parts = blocksIn("js").filter(({ page }) => page === "docs/library.md");
  const program = parts.map(({ text }) => text.replace('"pendula"', library)).join("\n");
  const cwd = scratch({ "main.mjs": program, "swing.csv": "time,angle\n0,1\n1,0\n" });
  const { status, stdout, stderr } = await execute(process.execPath, ["main.mjs"], { cwd });
  assert.deepEqual([status, stderr], [0, ""]);
  assert.ok(Math.abs(parseFloat(stdout) - Math.cos(16)) < 1e-10, stdout);
});

test("the examples that the manual names are in the gallery", () => {
  const sentences = [...pages.values()].flatMap((markdown) => markdown.match(/The gallery has [^.]*/g) ?? []);
  const named = sentences.flatMap((sentence) => sentence.split("`").filter((_, index) => index % 2));
  for (const name of [...named, ...blocksIn("pendula").map(({ text }) => text)])
    assert.ok(examples.includes(name), name);
});

/** Both MkDocs and GitHub make a heading's anchor so. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

test("every link leads to a file, and to a heading in it", () => {
  const broken = [...pages.keys()].flatMap((page) =>
    [...tokensOf(page, "link"), ...tokensOf(page, "image")].flatMap(({ href }) => {
      if (/^https?:/.test(href)) return [];
      const [file, anchor] = href.split("#");
      const target = file ? join(dirname(page), file) : page;
      const isThere =
        existsSync(join(root, target)) && (!anchor || tokensOf(target, "heading").map(anchorOf).includes(anchor));
      return isThere ? [] : [`${page}: ${href}`];
    }),
  );
  assert.deepEqual(broken, []);
});

test("every page is in the site's navigation", () => {
  const listed = read("mkdocs.yml").match(/[\w-]+\.md$/gm);
  assert.deepEqual(listed.sort(), manual.sort());
});
