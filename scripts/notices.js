import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, stop } from "./shell.js";

const read = (...path) => readFileSync(join(root, ...path), "utf8").trim();

/** KaTeX's package lacks the licence of its fonts. Inter's has the same text, under its own copyright line. */
function katexFonts() {
  const copyright = [
    "The KaTeX fonts",
    "Copyright (c) 2009-2010, Design Science, Inc. (www.mathjax.org)",
    "Copyright (c) 2014-2018 Khan Academy (www.khanacademy.org), with Reserved Font Names that begin with KaTeX_.",
  ];
  const inter = read("node_modules/@fontsource-variable/inter/LICENSE");
  return `${copyright.join("\n")}\n\n${inter.slice(inter.indexOf("This Font Software is licensed"))}`;
}

/** Writes dist/NOTICES.txt, with the licence of each npm package that one of the bundled `inputs` is from. */
export function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const engineNotices = read("wasm/NOTICES.txt");
  const notices = [...folders].sort().map((folder) => {
    const { name, version, repository } = JSON.parse(read(folder, "package.json"));
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0 && !engineNotices.includes(`\n${name}, `))
      stop(`${name} is bundled, but has no licence file`);
    const address = (repository?.url ?? repository ?? "")
      .replace(/^git\+|\.git$/g, "")
      .replace(/^(github:)?(?=[\w-]+\/)/, "https://github.com/");
    return [`${name} ${version}${address && `\nSource: ${address}`}`, ...files.map((file) => read(folder, file))].join(
      "\n\n",
    );
  });
  const all = [`Pendula\n\n${read("LICENSE")}`, engineNotices, ...notices, katexFonts()];
  writeFileSync(join(root, "dist/NOTICES.txt"), `${all.join(`\n\n${"-".repeat(80)}\n`)}\n`);
}
