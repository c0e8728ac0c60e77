import { transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { generatedFile } from "../../scripts/bundle.js";

const LOADERS = { ts: "ts", tsx: "tsx", css: "text" };

export function resolve(specifier, context, next) {
  return next(specifier.startsWith("pendula:") ? pathToFileURL(generatedFile(specifier)).href : specifier, context);
}

export async function load(url, context, next) {
  const loader = url.startsWith("file:") && LOADERS[url.split(".").at(-1)];
  if (!loader) return next(url, context);
  const options = { loader, format: "esm", target: "es2022", jsx: "automatic", jsxImportSource: "preact" };
  const { code } = await transform(await readFile(new URL(url), "utf8"), options);
  return { format: "module", source: code, shortCircuit: true };
}
