// Bundles web/ into dist/: the library and the command in lib/, the element, and the app.
import { build } from "esbuild";
import { chmodSync, cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./shell.js";

const dist = join(root, "dist");

/** The file of a module such as `pendula:core`. */
export const generatedFile = (name) =>
  join(root, "build/generated", name.split(":")[1] + (name === "pendula:core" ? ".cjs" : ".js"));

const generated = {
  name: "generated",
  setup: (bundler) => bundler.onResolve({ filter: /^pendula:/ }, ({ path }) => ({ path: generatedFile(path) })),
};

/** For the element: the tighter packing of the binary, and the examples without the notes that it never shows. */
const smaller = {
  name: "smaller",
  setup(bundler) {
    bundler.onResolve({ filter: /binary\/quick\.ts$/ }, () => ({ path: join(root, "web/engine/binary/small.ts") }));
    bundler.onResolve({ filter: /^pendula:examples$/ }, () => ({ path: generatedFile("pendula:bare-examples") }));
  },
};

/** Bundles with the project's settings, and returns the paths of the files that went in. */
export async function bundle(options) {
  const { metafile } = await build({
    absWorkingDir: root,
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
    legalComments: "none",
    logLevel: "warning",
    metafile: true,
    plugins: [generated],
    ...options,
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

export async function bundleLibrary() {
  const outdir = join(dist, "lib");
  rmSync(outdir, { recursive: true, force: true });
  const inputs = await bundle({
    entryPoints: { index: "web/engine/index.ts", cli: "web/cli/main.ts", worker: "web/cli/worker.ts" },
    outdir,
    splitting: true,
    external: ["node:*"],
  });
  chmodSync(join(outdir, "cli.js"), 0o755);
  return inputs;
}

export function bundleElement({ quick }) {
  cpSync(join(root, "web/element/embed"), dist, { recursive: true });
  return bundle({
    entryPoints: ["web/element/main.ts"],
    outfile: join(dist, "pendula.js"),
    format: "iife",
    plugins: quick ? [generated] : [smaller, generated],
    minify: true,
    banner: { js: "/*! Pendula, MIT licence. NOTICES.txt, from the same package, credits what is bundled. */" },
  });
}

export async function bundleApp() {
  const assets = join(dist, "assets");
  rmSync(assets, { recursive: true, force: true });
  const inputs = await bundle({
    entryPoints: ["web/app/main.ts"],
    outdir: assets,
    splitting: true,
    minify: true,
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".svg": "file", ".png": "file" },
  });
  cpSync(join(root, "web/app/index.html"), join(dist, "index.html"));
  if (existsSync(join(root, "web/app/public"))) cpSync(join(root, "web/app/public"), dist, { recursive: true });
  return inputs;
}

/** Imports a TypeScript module of web/. */
export async function importSource(path) {
  const outfile = join(root, "build/imported", `${path}.js`);
  await bundle({ entryPoints: [path], outfile });
  return import(pathToFileURL(outfile));
}

export async function writeSchema() {
  const { scenarioSchema } = await importSource("web/engine/schema/index.ts");
  writeFileSync(join(dist, "pendula.schema.json"), `${JSON.stringify(scenarioSchema, null, 2)}\n`);
}
