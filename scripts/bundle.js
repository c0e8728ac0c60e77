// Bundles web/ into dist/: the library and the command in lib/, the element, and the app.
import { build } from "esbuild";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

/** The element never shows an example's notes, so it gets the examples without them. */
const bareExamples = {
  name: "bare-examples",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^pendula:examples$/ }, () => ({ path: generatedFile("pendula:bare-examples") })),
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

export async function bundleElement() {
  const outfile = join(dist, "pendula.js");
  cpSync(join(root, "web/element/embed"), dist, { recursive: true });
  const inputs = await bundle({
    entryPoints: ["web/element/main.ts"],
    outfile,
    format: "iife",
    plugins: [bareExamples, generated],
    minify: true,
    define: { define: "undefined" }, // or Papa Parse would register with a page's RequireJS, as in an exported notebook
    banner: { js: "/*! Pendula, MIT licence. NOTICES.txt, from the same package, credits what is bundled. */" },
  });
  // A classic script is read in its page's encoding. esbuild escapes strings, but not regular expressions.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(outfile, readFileSync(outfile, "utf8").replace(/[\u0080-\uffff]/g, escape));
  return inputs;
}

export async function bundleApp() {
  const assets = join(dist, "assets");
  rmSync(assets, { recursive: true, force: true });
  const inputs = await bundle({
    entryPoints: ["web/app/main.ts", "web/app/worker.ts"],
    outdir: assets,
    splitting: true,
    minify: true,
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".svg": "file", ".png": "file" },
  });
  cpSync(join(root, "web/app/index.html"), join(dist, "index.html"));
  if (existsSync(join(root, "web/app/public"))) cpSync(join(root, "web/app/public"), dist, { recursive: true });
  // The workbench's link leads here until scripts/manual.js has run.
  cpSync(join(root, "web/app/manual-pending.html"), join(dist, "manual/index.html"), { force: false });
  return inputs;
}

/** The script of the Python package: web/'s own code, around the native core. */
export function bundlePythonScript(outfile) {
  const nativeCore = {
    name: "native-core",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\/instance\.ts$/ }, () => ({ path: join(root, "python/script/instance.ts") })),
  };
  const entryPoints = ["python/script/main.ts"];
  return bundle({ entryPoints, outfile, format: "iife", plugins: [nativeCore, generated], minifyWhitespace: true });
}

/** Imports a TypeScript module of web/. */
async function importSource(path) {
  const outfile = join(root, "build/imported", `${path}.js`);
  await bundle({ entryPoints: [path], outfile });
  return import(pathToFileURL(outfile));
}

export async function writeSchema() {
  const { scenarioSchema } = await importSource("web/engine/schema/index.ts");
  writeFileSync(join(dist, "pendula.schema.json"), `${JSON.stringify(scenarioSchema, null, 2)}\n`);
}
