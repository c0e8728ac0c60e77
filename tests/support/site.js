import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { dist, launchChromium, openPage, serveFolder } from "./browser.js";
import { scratch } from "./command.js";

export const elementScript = () => readFileSync(join(dist, "pendula.js"));

/** One Chromium for a file's tests. Each function takes the test, and closes what it opened when that ends. */
export function useChromium() {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());

  async function open(t, url, options) {
    const page = await openPage(browser, url, options);
    t.after(() => page.close());
    return page;
  }

  /** Opens a page with this body and the element's script, from a subfolder. `page.requests` lists what was asked. */
  async function openBody(
    t,
    body,
    { files, headers, charset, head = '<script src="pendula.js" defer></script>', ...options } = {},
  ) {
    const html = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="favicon.ico">${head}<body>${body}`;
    const folder = scratch({ "index.html": html, "pendula.js": elementScript(), ...files });
    const { url, requests, close } = await serveFolder(folder, { at: "/book/ch1/", headers, charset });
    t.after(close);
    return Object.assign(await open(t, url, options), { requests, folder });
  }

  return { open, openBody };
}
