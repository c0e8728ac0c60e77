// Writes the modules that web/generated.d.ts declares.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { root } from "./shell.js";

const folder = join(root, "build/generated");

/** The file of a module such as `pendula:core`. */
export const generatedFile = (name) => join(folder, name.split(":")[1] + (name === "pendula:core" ? ".cjs" : ".js"));

export function generate(wasmFolder) {
  const exporting = (value) => `export default ${JSON.stringify(value)};\n`;
  const examples = join(root, "web/examples");
  const names = readdirSync(examples)
    .filter((file) => file.endsWith(".json"))
    .map((file) => basename(file, ".json"));
  const texts = names.sort().map((name) => [name, readFileSync(join(examples, `${name}.json`), "utf8")]);
  // Deflated before it is encoded, since gzip gets little out of the base64 of a binary.
  const binary = deflateRawSync(readFileSync(join(wasmFolder, "core.wasm")), { level: 9, memLevel: 9 });
  write("pendula:core", readFileSync(join(wasmFolder, "core.js"), "utf8"));
  write("pendula:binary", exporting(binary.toString("base64")));
  write("pendula:examples", exporting(Object.fromEntries(texts)));
}

function write(name, text) {
  const file = generatedFile(name);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}
