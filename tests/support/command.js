import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../scripts/shell.js";

export const cli = join(root, "dist/lib/cli.js");

/** Gives `{status, stdout, stderr}`. */
export function execute(program, args, { input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    const child = execFile(program, args, { maxBuffer: 1 << 28, timeout: 300_000, ...options }, done);
    child.stdin.on("error", () => {}).end(input); // it may exit without reading
  });
}

/** Runs the built command. An object as `input` is given as JSON. `rows` are the table's numbers. */
export async function pendula(args, { input, ...options } = {}) {
  const text = typeof input === "object" && !Buffer.isBuffer(input) ? JSON.stringify(input, null, 1) : input;
  const result = await execute(process.execPath, [cli, ...args], { input: text, ...options });
  const [header, ...lines] = result.stdout.split("\r\n").slice(0, -1);
  return { ...result, header, rows: lines.map((line) => line.split(",").map(Number)) };
}

export const casePath = (name) => join(root, "tests/cases/scenarios", `${name}.json`);
export const caseText = (name) => readFileSync(casePath(name), "utf8");

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new folder outside the checkout, with these files by path. It goes when the tests end. */
export function scratch(files = {}, folder = mkdtempSync(join(tmpdir(), "pendula-"))) {
  folders.push(folder);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}
