// Mutates share links, and holds the decoder to its promises. For ten minutes of it:
//   node --import ./tests/support/register.js tests/fuzz/link.js 600
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { InputError } from "../../web/engine/errors.ts";
import { decodeLink, encodeLink, isLink } from "../../web/engine/link.ts";
import { casePath, caseText } from "../support/command.js";
import { seeded } from "../support/random.js";

const texts = readdirSync(dirname(casePath("any")))
  .filter((file) => file.endsWith(".json"))
  .map((file) => caseText(basename(file, ".json")));
const SCRAPS = [
  ..."&=#%.+-_ \n\0θ\ud800",
  "%2",
  "%00",
  "&t=",
  "&amp;",
  "pendula.",
  "pendula.2=",
  "__proto__=1&",
  "1e999",
];

/** A link around any bytes, written from the format's description and not with the encoder. */
export function linkOfBytes(bytes) {
  const data = Buffer.from(bytes).toString("base64url");
  const hash = [...Buffer.from(data)].reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261);
  return `#pendula.1=${data}.${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** Cuts, repeats and replaces stretches of an array. */
function mutate(random, items, scrap) {
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(random.pick([items.length + 1, 12]));
    const added = random.pick([() => [], scrap, scrap, () => items.slice(at, at + random.below(40))])();
    items.splice(at, random.pick([0, 1, 1, random.below(20), items.length]), ...added);
  }
  return items;
}

function decodeOrRefuse(link) {
  isLink(link);
  try {
    return decodeLink(link);
  } catch (error) {
    if (!(error instanceof InputError)) throw new Error(`no message for ${JSON.stringify(link)}`, { cause: error });
  }
}

/** One trial, which gives whether the link was read. */
export function tryLink(seed) {
  const random = seeded(seed);
  const text = random.pick(texts);
  if (random.below(2) === 0) {
    // A changed link gives its own text or none.
    const link = encodeLink(text, { base: "https://example.org/", set: { L: "1+2" }, time: 2.5 });
    const found = decodeOrRefuse(mutate(random, [...link], () => [random.pick(SCRAPS)]).join(""));
    if (found) assert.equal(found.text, text, `seed ${seed}`);
    return found !== undefined;
  }
  // A true checksum around a false stream reaches the inflater.
  const packed = deflateRawSync(text, { level: random.below(10), strategy: random.below(5) });
  const found = decodeOrRefuse(linkOfBytes(mutate(random, [...packed], () => [random.below(256)])));
  if (found) assert.equal(decodeLink(encodeLink(found.text)).text, found.text, `seed ${seed}`);
  return found !== undefined;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const end = performance.now() + 1000 * Number(process.argv[2] ?? 60);
  let [trials, read, slowest] = [0, 0, 0];
  for (let now; (now = performance.now()) < end; trials++) {
    read += tryLink(trials);
    slowest = Math.max(slowest, performance.now() - now);
  }
  console.log(`${trials} links: ${read} read, the rest refused with a message; the slowest took ${slowest | 0} ms`);
}
