// Changes to named entries, which other entries may mention.
import type { Node } from "jsonc-parser";
import { InputError } from "../../engine/errors.ts";
import { parseScenario, replaceName } from "../../engine/presentation/index.ts";
import { isObject, parse, setValue, type JsonObject, type Path } from "./json.ts";

export const NAMED_SECTIONS = [
  ...["bodies", "joints", "forces", "contacts", "points", "params", "let"],
  ...["coordinates", "constraints", "variables", "events"],
];
const RESERVED = ["pi", "t", "world", "energy", "momentum", "and", "or", "not"];
/** Keys whose strings are words, not formulas or names. */
const WORDS = new Set([
  ...["$schema", "title", "notes", "type", "label", "unit", "color", "colour", "trail", "style", "direction"],
  ...["method", "topic", "log", "xLabel", "yLabel"],
]);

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

/** `stem` with the first number that makes it new. */
export function freshName(scenario: JsonObject, stem: string): string {
  const taken = new Set(entriesOf(scenario).map(({ name }) => name));
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

interface Mention {
  node: Node;
  path: Path;
  /** The string with the name replaced. */
  renamed: string;
}

/** The strings that mention a name, in the order of the text: formulas, and the keys of `set` and `sweep`. */
export function mentions(text: string, name: string, replacement = ""): Mention[] {
  const found: Mention[] = [];
  const swap = (formula: string) => replaceName(formula, name, replacement);
  const check = (node: Node, path: Path, isTemplate = false) => {
    const value = String(node.value);
    const renamed = isTemplate ? value.replace(/\{[^{}]*\}/g, swap) : swap(value);
    if (renamed !== value) found.push({ node, path, renamed });
  };
  const visit = (node: Node, path: Path) => {
    const key = path.at(-1);
    const isEntryName = path.length === 2 && NAMED_SECTIONS.includes(String(path[0]));
    const isWord = !isEntryName && WORDS.has(String(key));
    if (node.type === "string" && !isWord) check(node, path, path[0] === "draw" && key === "text");
    if (node.type === "array" && !(isWord && key !== "trail"))
      node.children?.forEach((item, k) => visit(item, [...path, k]));
    if (node.type !== "object") return;
    for (const { children: [keyNode, value] = [] } of node.children ?? []) {
      const inner = [...path, String(keyNode.value)];
      if (!isEntryName && (key === "set" || key === "sweep")) check(keyNode, inner);
      visit(value, inner);
    }
  };
  const tree = parseScenario(text);
  if (tree) visit(tree, []);
  return found;
}

/** Also in every formula that mentions it. */
export function renameEntry(text: string, { section, name }: EntryName, to: string): string {
  if (to === name) return text;
  if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(to)) {
    throw new InputError("A name has only letters, digits and `_`, and does not start with a digit.");
  }
  if (RESERVED.includes(to) || entriesOf(parse(text) ?? {}).some((entry) => entry.name === to)) {
    throw new InputError(`The name \`${to}\` is taken.`);
  }
  const keyed = (node: Node | undefined, key: string) =>
    node?.children?.find((property) => property.children?.[0].value === key)?.children;
  const own = keyed(keyed(parseScenario(text), section)?.[1], name)?.[0];
  const changes = [...mentions(text, name, to), ...(own ? [{ node: own, renamed: to }] : [])];
  return changes
    .sort((a, b) => b.node.offset - a.node.offset)
    .reduce(
      (result, { node, renamed }) =>
        result.slice(0, node.offset) + JSON.stringify(renamed) + result.slice(node.offset + node.length),
      text,
    );
}

/** Also deletes the entries, drawings and plots that mention it, and names those. */
export function deleteEntry(text: string, entry: EntryName): { text: string; also: string[] } {
  const also: string[] = [];
  const gone = [entry.name];
  let result = prune(text, [entry.section, entry.name]);
  for (const name of gone) {
    for (;;) {
      const path = mentions(result, name).find(
        (mention) => mention.path.length >= 2 && mention.path[0] !== "gravity",
      )?.path;
      if (!path) break;
      const [section, key] = path;
      result = prune(result, [section, key]);
      if (NAMED_SECTIONS.includes(String(section))) gone.push(String(key));
      also.push(typeof key === "number" ? (section === "plots" ? "a plot" : "a drawing") : key);
    }
  }
  return { text: result, also };
}

/** Removes an item of a section, and then the section if nothing is left in it, not even a comment. */
export function prune(text: string, path: Path): string {
  const result = setValue(text, path, undefined);
  const section = parseScenario(result)?.children?.find(({ children }) => children?.[0].value === path[0]);
  const value = section?.children?.[1];
  const isEmpty = value && /^.\s*.$/s.test(result.slice(value.offset, value.offset + value.length));
  return isEmpty && value.children ? setValue(result, [path[0]], undefined) : result;
}
