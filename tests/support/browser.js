import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { need } from "../../scripts/install.js";
import { root } from "../../scripts/shell.js";
import * as tools from "../../scripts/tools.js";

export const dist = join(root, "dist");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A Playwright browser. */
export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: need(tools.chromium).found, args: ["--disable-quic"] });
}

/** A Puppeteer browser, since Playwright drives only its own build of Firefox. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: need(tools.firefox).found, timeout: 120_000 });
}

/** A plain static host on loopback, with `folder` under the path `at`. Gives `{url, requests, close}`. */
export async function serveFolder(folder, { at = "/", headers = {}, charset = "utf-8" } = {}) {
  const requests = [];
  const server = createServer(async ({ url }, response) => {
    requests.push(url);
    const path = normalize(decodeURIComponent(url.split("?")[0])).replace(/\/$/, "/index.html");
    const body = path.startsWith(at) && (await readFile(join(folder, path.slice(at.length))).catch(() => null));
    const type = `${TYPES[extname(path)] ?? "application/octet-stream"}; charset=${charset}`;
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${at}`, requests, close };
}

/** Opens a page in a context of its own. `page.problems` gathers its uncaught errors and console errors. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !(message.location().url + message.text()).includes("favicon.ico"))
      page.problems.push(message.text());
  });
  await page.goto(url);
  return page;
}

/** An inline figure's markup. */
export const figure = (scenario, attributes = "") =>
  `<pendula-sim ${attributes}><script type="application/json">${JSON.stringify(scenario)}</script></pendula-sim>`;

/** Waits until a figure has played on, and until its picture has changed. */
export async function seeMoving(figure) {
  await figure.scrollIntoViewIfNeeded();
  const canvas = await figure.locator("canvas").first().elementHandle();
  await canvas.evaluate(async (canvas) => {
    const { host } = canvas.getRootNode();
    const deadline = performance.now() + 30_000;
    const until = async (condition, what) => {
      while (!condition()) {
        if (performance.now() > deadline) throw new Error(`${what} did not change`);
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    };
    const start = host.time;
    await until(() => host.time > start + 0.05, "the time");
    const picture = canvas.toDataURL();
    await until(() => canvas.toDataURL() !== picture, "the picture");
  });
}
