// Drives the workbench as a user does: by roles, labels, pointer and keys.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { after, before } from "node:test";
import { encodeLink } from "../../web/engine/link.ts";
import { dist, launchChromium, openPage, serveFolder } from "./browser.js";

const axePath = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/** Repeats a check until it stops throwing. */
export async function eventually(check, seconds = 30) {
  for (const deadline = Date.now() + 1000 * seconds; ; await new Promise((resolve) => setTimeout(resolve, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

class Workbench {
  constructor(page) {
    this.page = page;
    this.scene = page.getByRole("img", { name: /^Simulation/ });
    this.editor = page.getByRole("textbox", { name: "Scenario text" });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.field(name).press("Enter");
  }

  async time() {
    return parseFloat(await this.page.getByRole("timer").textContent());
  }

  /** The scene's pixels. */
  picture() {
    return this.scene.evaluate((canvas) => canvas.toDataURL());
  }

  /** The scene's pixels, once the font is there and they have stopped changing. */
  settledPicture() {
    return eventually(async () => {
      const first = await this.picture();
      await this.page.evaluate(async () => {
        await document.fonts.ready;
        for (let k = 0; k < 10; k++) await new Promise(requestAnimationFrame);
      });
      assert.ok(first === (await this.picture()), "the picture keeps changing");
      return first;
    });
  }

  /** The file that an action downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 120_000 }), act()]);
    return readFile(await download.path());
  }

  async savedText() {
    return String(await this.download(() => this.press("File", "Save as a file")));
  }

  /** The header, and the rows as numbers. `fields` are those of the Export dialog. */
  async exportTable(fields = {}) {
    await this.press("Export");
    for (const [name, value] of Object.entries(fields)) await this.page.getByRole("textbox", { name }).fill(value);
    const [header, ...rows] = String(await this.download(() => this.press("Download CSV")))
      .trim()
      .split("\r\n");
    await this.press("Close");
    return { header, rows: rows.map((row) => row.split(",").map(Number)) };
  }

  async replaceText(text) {
    await this.tab("Text");
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Gives a function from metres to the page's pixels, for a view that keeps these ranges in sight. */
  async mapping([left, right], [bottom, top]) {
    const { x, y, width, height } = await this.scene.boundingBox();
    const scale = Math.min(width / (right - left), height / (top - bottom));
    return (atX, atY) => [
      x + width / 2 + scale * (atX - (left + right) / 2),
      y + height / 2 - scale * (atY - (bottom + top) / 2),
    ];
  }

  async drag(from, to, holdMilliseconds = 0) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 5 });
    await this.page.waitForTimeout(holdMilliseconds);
    await mouse.up();
  }

  async assertAccessible() {
    await this.page.evaluate(await readFile(axePath, "utf8"));
    const { violations } = await this.page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
  }
}

/**
 * Serves dist/ from a subfolder for a file's tests. `visit(test, scenario, options)` opens the workbench, on a link
 * to the scenario if there is one, and fails the test if the page logs an error.
 */
export function useWorkbench() {
  const site = {};
  before(async () => {
    site.host = await serveFolder(dist, { at: "/course/pendula/" });
    site.browser = await launchChromium();
  });
  after(async () => {
    await site.browser.close();
    site.host.close();
  });
  site.linkTo = (scenario, options) => encodeLink(scenario, { ...options, base: site.host.url });
  site.visit = async (test, scenario, { link, ...options } = {}) => {
    const url = scenario ? site.linkTo(scenario, link) : site.host.url;
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await site.browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
    const page = await openPage(context, url);
    test.after(async () => {
      await context.close();
      assert.deepEqual(page.problems, []);
    });
    const bench = new Workbench(page);
    await bench.scene.waitFor();
    return bench;
  };
  /** The plain address, in another tab of the same browser. */
  site.secondTab = async ({ page }) => new Workbench(await openPage(page.context(), site.host.url));
  return site;
}
