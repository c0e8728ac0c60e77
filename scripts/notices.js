import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, stop } from "./shell.js";

const read = (...path) => readFileSync(join(root, ...path), "utf8").trim();

/** Writes dist/NOTICES.txt, with the licence of each npm package that one of the bundled `inputs` is from. */
export function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(read(folder, "package.json"));
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0) stop(`${name} is bundled, but has no licence file`);
    return [`${name} ${version}`, ...files.map((file) => read(folder, file))].join("\n\n");
  });
  const all = [`Pendula\n\n${read("LICENSE")}`, read("wasm/NOTICES.txt"), ...notices];
  writeFileSync(join(root, "dist/NOTICES.txt"), `${all.join(`\n\n${"-".repeat(80)}\n`)}\n`);
}
