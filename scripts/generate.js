// Writes the modules that web/generated.d.ts declares.
import { applyEdits, modify } from "jsonc-parser";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { generatedFile } from "./bundle.js";
import { emscriptenPython } from "./compile.js";
import { root } from "./shell.js";

const writeDefault = (name, value, more = "") =>
  writeFileSync(generatedFile(name), `export default ${JSON.stringify(value)};\n${more}`);

export async function generate(wasmFolder) {
  const binary = readFileSync(join(wasmFolder, "core.wasm"));
  mkdirSync(join(root, "build/generated"), { recursive: true });
  copyFileSync(join(wasmFolder, "core.js"), generatedFile("pendula:core"));
  writeDefault("pendula:examples", examples());
  writeDefault("pendula:bare-examples", examples(withoutNotes));
  writeDefault("pendula:binary", xz(binary).toString("base64"), `export const LENGTH = ${binary.length};\n`);
  await writeConstants(binary);
}

/** xz makes WebAssembly a quarter smaller than gzip does. Node has no encoder of it, and Python has. */
function xz(input) {
  const filter = "dict(id=lzma.FILTER_LZMA2, preset=9 | lzma.PRESET_EXTREME, dict_size=1 << 22, lc=4, pb=0)";
  const packed = `lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=[${filter}])`;
  const script = `import lzma, sys; sys.stdout.buffer.write(${packed})`;
  return execFileSync(emscriptenPython(), ["-c", script], { input, maxBuffer: Infinity });
}

/** Runs the core, to ask it for the constants that the TypeScript shares with it. */
async function writeConstants(binary) {
  const instantiate = createRequire(import.meta.url)(generatedFile("pendula:core"));
  const core = await instantiate({
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(binary, imports).then(({ instance }) => done(instance));
      return {};
    },
  });
  const constants = Object.entries(JSON.parse(core.constants()));
  const lines = constants.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  writeFileSync(generatedFile("pendula:constants"), lines.join(""));
}

const withoutNotes = (text) => applyEdits(text, modify(text, ["notes"], undefined, {}));

function examples(edit = (text) => text) {
  const from = join(root, "web/examples");
  const names = readdirSync(from)
    .filter((file) => file.endsWith(".json"))
    .map((file) => basename(file, ".json"));
  return Object.fromEntries(names.sort().map((name) => [name, edit(readFileSync(join(from, `${name}.json`), "utf8"))]));
}
