// Writes the modules that web/generated.d.ts declares.
import { applyEdits, modify } from "jsonc-parser";
import { compress } from "lzma1";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { generatedFile, importSource } from "./bundle.js";
import { root } from "./shell.js";

const exporting = (value) => `export default ${JSON.stringify(value)};\n`;

export async function generate(wasmFolder, { quick }) {
  mkdirSync(join(root, "build/generated"), { recursive: true });
  writeFileSync(generatedFile("pendula:core"), readFileSync(join(wasmFolder, "core.js")));
  writeFileSync(generatedFile("pendula:examples"), exporting(examples()));
  writeFileSync(generatedFile("pendula:bare-examples"), exporting(examples(withoutNotes)));
  // Packed before it is encoded, since gzip gets little out of the base64 of a binary.
  const binary = readFileSync(join(wasmFolder, "core.wasm"));
  writePacked("pendula:deflated", binary, () => deflateRawSync(binary, { level: 9 }));
  if (quick) return;
  const strands = (await importSource("web/engine/binary/strands.ts")).unravel(binary);
  writePacked("pendula:lzma", strands, () => compress(strands, 7));
}

const withoutNotes = (text) => applyEdits(text, modify(text, ["notes"], undefined, {}));

function examples(edit = (text) => text) {
  const from = join(root, "web/examples");
  const names = readdirSync(from)
    .filter((file) => file.endsWith(".json"))
    .map((file) => basename(file, ".json"));
  return Object.fromEntries(names.sort().map((name) => [name, edit(readFileSync(join(from, `${name}.json`), "utf8"))]));
}

/** Packing takes seconds, so it is not done again for the same binary. */
function writePacked(name, binary, pack) {
  const file = generatedFile(name);
  const stamp = `// ${createHash("sha256").update(binary).digest("hex")}\n`;
  if (existsSync(file) && readFileSync(file, "utf8").startsWith(stamp)) return;
  writeFileSync(file, stamp + exporting(Buffer.from(pack()).toString("base64")));
}
