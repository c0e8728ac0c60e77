import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../engine/errors.ts";
import { encodeLink } from "../engine/link.ts";
import type { Command } from "./arguments.ts";
import { Exit, print } from "./output.ts";
import { readInput, withTables } from "./input.ts";

export const DEFAULT_PORT = 8137;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

export const serve: Command = {
  summary: "serve the workbench to this machine alone",
  operands: { usage: "[SCENARIO]", least: 0, most: 1 },
  options: { port: { value: "N", help: `0 takes any free one (default: ${DEFAULT_PORT}, or any if that is taken)` } },
  notes: "With a SCENARIO, the address that it prints opens that one.",

  async run(given) {
    const port = given.whole("port", 0, 65535);
    const input = given.operands.length > 0 ? await withTables(await readInput(given.operands[0])) : undefined;
    const { createServer } = await import("node:http");
    const server = createServer((request, response) => void answer(request, response));
    if (!(await listens(server, port ?? DEFAULT_PORT)) && (port !== undefined || !(await listens(server, 0)))) {
      throw new InputError(`port ${port ?? DEFAULT_PORT} is taken or forbidden; choose another with --port`);
    }
    const base = `http://localhost:${(server.address() as AddressInfo).port}/`;
    const address = input ? encodeLink(input.text, { ...input.overrides, ...input.opening, base }) : base;
    print(`The workbench is at ${address}\nPress Ctrl+C to stop.\n`);
    return Exit.done;
  },
};

function listens(server: Server, port: number): Promise<boolean> {
  return once(server.listen(port, "127.0.0.1"), "listening").then(
    () => true,
    () => false,
  );
}

async function answer({ method, url = "/" }: IncomingMessage, response: ServerResponse): Promise<void> {
  if (method !== "GET" && method !== "HEAD") return void response.writeHead(405, { allow: "GET, HEAD" }).end();
  const folder = fileURLToPath(new URL("..", import.meta.url));
  try {
    const path = join(folder, decodeURIComponent(url.replace(/\?.*/s, "")).replace(/\/$/, "/index.html"));
    if (!path.startsWith(folder)) throw new RangeError("outside the folder");
    const body = await readFile(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache", "x-content-type-options": "nosniff" });
    response.end(body);
  } catch {
    response.writeHead(404, { "content-type": TYPES[".txt"] }).end("Not found\n");
  }
}
