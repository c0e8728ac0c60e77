// Changes to named entries, which other entries may mention.
import type { Node } from "jsonc-parser";
import { InputError } from "../../engine/errors.ts";
import { NAME, replaceName } from "../../engine/names.ts";
import { parseScenario } from "../../engine/syntax.ts";
import { isObject, parse, setValue, valueAt, type JsonObject, type Path } from "./json.ts";
import { mentions, NAMED_SECTIONS, replaceNodes } from "./mentions.ts";

const RESERVED = ["pi", "t", "world", "energy", "momentum", "and", "or", "not"];
/** By section, the keys whose lists keep their meaning with an item less. */
const SHARED_KEYS: Record<string, string[] | undefined> = {
  forces: ["on"],
  events: ["set"],
  plots: ["y", "marks", "lines"],
  bodies: ["trail"],
};
/** Keys that an entry can do without. */
const OPTIONAL_KEYS = ["color", "colour", "trail", "marks", "lines"];

export interface EntryName {
  section: string;
  name: string;
}

export function entriesOf(scenario: JsonObject): EntryName[] {
  return NAMED_SECTIONS.flatMap((section) => {
    const entries = scenario[section];
    return isObject(entries) ? Object.keys(entries).map((name) => ({ section, name })) : [];
  });
}

/** `stem` with the first number that makes it new. With `mayBeBare`, with none if it needs none. */
export function freshName(scenario: JsonObject, stem: string, mayBeBare = false): string {
  const taken = new Set([...RESERVED, ...entriesOf(scenario).map(({ name }) => name)]);
  if (mayBeBare && !taken.has(stem)) return stem;
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

/** Also in every formula that mentions it. */
export function renameEntry(text: string, { section, name }: EntryName, to: string): string {
  if (to === name) return text;
  if (!new RegExp(`^${NAME}$`, "u").test(to)) {
    throw new InputError("A name has only letters, digits and `_`, and does not start with a digit.");
  }
  if (RESERVED.includes(to) || entriesOf(parse(text) ?? {}).some((entry) => entry.name === to)) {
    throw new InputError(`The name \`${to}\` is taken.`);
  }
  const keyed = (node: Node | undefined, key: string) =>
    node?.children?.find((property) => property.children?.[0].value === key)?.children;
  const own = keyed(keyed(parseScenario(text), section)?.[1], name)?.[0];
  const uses = mentions(text, name, to);
  const clash = uses.find(({ locals }) => locals.includes(to));
  if (clash) {
    throw new InputError(
      `\`${name}\` is used in \`${clash.path.slice(0, 2).join(".")}\`, where \`${to}\` has a meaning of its own. Choose another name.`,
    );
  }
  return replaceNodes(text, [...uses, ...(own ? [{ node: own, replaced: to }] : [])]);
}

/**
 * A param or a `let` leaves its value where it was used. Any other entry takes along what cannot do without it, and
 * `also` names that.
 */
export function deleteEntry(text: string, entry: EntryName): { text: string; also: string[] } {
  const also: string[] = [];
  if (entry.section === "params" || entry.section === "let") {
    // A question about a param means nothing with its value in its place.
    for (let use; (use = mentions(text, entry.name).find(({ path }) => namesAParam(parse(text), path)));) {
      const [section, key] = use.path;
      text = section === "studies" ? deleteStudy(text, String(key)) : prune(text, [section, key]);
      also.push(section === "studies" ? String(key) : "a plot");
    }
    return { text: inlineDefinition(text, entry), also };
  }
  const gone = [entry.name];
  let result = prune(text, [entry.section, entry.name]);
  for (const name of gone) {
    for (;;) {
      const use = mentions(result, name).find(({ path }) => path.length >= 2 && path[0] !== "gravity");
      if (!use) break;
      const path = leastToRemove(parse(result), use.path);
      const [section, key] = path;
      result = section === "studies" ? deleteStudy(result, String(key)) : prune(result, path);
      if (path.length > 2) continue;
      if (NAMED_SECTIONS.includes(String(section))) gone.push(String(key));
      also.push(typeof key === "number" ? (section === "plots" ? "a plot" : "a drawing") : key);
    }
  }
  return { text: result, also };
}

function namesAParam(scenario: JsonObject | undefined, [section, entry, key, inner]: Path): boolean {
  if (section === "plots") return key === "x" && valueAt(scenario, [section, entry, "type"]) === "sweep";
  return section === "studies" && (key === "vary" || key === "input" || inner === "param");
}

/** With the plots that show it. */
export function deleteStudy(text: string, name: string): string {
  const plots = valueAt(parse(text), ["plots"]);
  const own = Array.isArray(plots) ? [...plots.keys()].filter((k) => valueAt(plots, [k, "study"]) === name) : [];
  return own.reduceRight((result, k) => prune(result, ["plots", k]), prune(text, ["studies", name]));
}

/** The innermost part around a mention that can go on its own: an item of a shared list, or else the whole entry. */
function leastToRemove(scenario: JsonObject | undefined, path: Path): Path {
  for (let length = path.length; length > 2; length--) {
    const [outer, key] = [path.slice(0, length - 1), path[length - 1]];
    const isOptional = OPTIONAL_KEYS.includes(String(key));
    const isSide = path[0] === "contacts" && outer.at(-2) === "between";
    const isShared = isSide || SHARED_KEYS[path[0]]?.includes(String(outer.at(-1)));
    const siblings = valueAt(scenario, outer);
    const isList = Array.isArray(siblings) || outer.at(-1) === "set";
    if (isOptional || (isShared && isList && Object.keys(siblings ?? {}).length > 1)) return path.slice(0, length);
  }
  return path.slice(0, 2);
}

function inlineDefinition(text: string, { section, name }: EntryName): string {
  const entry = valueAt(parse(text), [section, name]);
  const value = (isObject(entry) ? entry.value : entry) as string | number;
  const rest = prune(prune(text, [section, name]), ["sweep", name]);
  const uses = mentions(rest, name, typeof value === "number" && value >= 0 ? String(value) : `(${value})`);
  // A group has many values, a random draw depends on its place, and an index may hide a name.
  const isOneValue = !(isObject(entry) && "for" in entry) && !/\b(random|normal)\s*\(/.test(String(value));
  const isHidden = (local: string) => local === name || replaceName(String(value), local, "") !== String(value);
  const blocking = uses.filter(({ locals }) => !isOneValue || locals.some(isHidden));
  if (blocking.length > 0) {
    const users = new Set(blocking.map(({ path }) => `\`${path.slice(0, 2).join(".")}\``));
    throw new InputError(`\`${name}\` cannot be deleted while it is used in ${[...users].slice(0, 5).join(", ")}.`);
  }
  return replaceNodes(
    rest,
    uses.map(({ node, replaced }) => ({ node, replaced: node.value === name ? value : replaced })),
  );
}

/** Removes an item of a section, and then the section if nothing is left in it, not even a comment. */
export function prune(text: string, path: Path): string {
  const result = setValue(text, path, undefined);
  const section = parseScenario(result)?.children?.find(({ children }) => children?.[0].value === path[0]);
  const value = section?.children?.[1];
  const isEmpty = value && /^.\s*.$/s.test(result.slice(value.offset, value.offset + value.length));
  return isEmpty && value.children ? setValue(result, [path[0]], undefined) : result;
}
