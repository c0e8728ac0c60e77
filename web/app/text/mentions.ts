// Finds where a scenario's text uses a name.
import type { Node } from "jsonc-parser";
import { indexNames, replaceName, sumIndexNames } from "../../engine/names.ts";
import { parseScenario } from "../../engine/syntax.ts";
import type { Path } from "./json.ts";

export const NAMED_SECTIONS = [
  ...["bodies", "beams", "joints", "forces", "contacts", "points", "params", "let"],
  ...["coordinates", "constraints", "variables", "events", "measures"],
];

/** Keys whose strings are words, not formulas or names. */
const WORDS = new Set([
  ...["$schema", "title", "notes", "type", "label", "unit", "color", "colour", "trail", "style", "direction"],
  ...["method", "topic", "log", "xLabel", "yLabel", "turn", "study", "show"],
]);

/** The variable that the formula of a key has, by the `type` of its object. */
const VARIABLES: Record<string, Record<string, string> | undefined> = {
  graph: { y: "x" },
  curve: { x: "s", y: "s" },
  pair: { energy: "r" },
  histogram: { density: "x" },
};

export interface Mention {
  node: Node;
  path: Path;
  /** The string with the name replaced. */
  replaced: string;
  /** The indexes and variables that hide the scenario's names there. */
  locals: string[];
}

/** The strings that mention a name, in the order of the text: formulas, and the keys of `set`, `sweep` and `match`. */
export function mentions(text: string, name: string, replacement = ""): Mention[] {
  const found: Mention[] = [];
  const swap = (formula: string) => replaceName(formula, name, replacement);
  const check = (node: Node, path: Path, locals: string[], isTemplate = false) => {
    const value = String(node.value);
    const replaced = isTemplate ? value.replace(/\{[^{}]*\}/g, swap) : swap(value);
    if (replaced !== value && !locals.includes(name))
      found.push({ node, path, replaced, locals: [...locals, ...sumIndexNames(value)] });
  };
  const visit = (node: Node, path: Path, locals: string[]) => {
    const key = path.at(-1);
    const isEntryName = path.length === 2 && NAMED_SECTIONS.includes(String(path[0]));
    const namesTable = (path[0] === "plots" && key === "points") || (path[0] === "studies" && path[2] === "match");
    const isWord = namesTable || (!isEntryName && WORDS.has(String(key)));
    if (node.type === "string" && !isWord) check(node, path, locals, path[0] === "draw" && key === "text");
    if (node.type === "array" && !(isWord && key !== "trail"))
      node.children?.forEach((item, k) => visit(item, [...path, k], locals));
    if (node.type !== "object") return;
    const properties = (node.children ?? []).map(({ children }) => children ?? []);
    const wordAt = (wanted: string) => String(properties.find(([{ value }]) => value === wanted)?.[1].value ?? "");
    const indexes = [...locals, ...indexNames(wordAt("for"))];
    for (const [keyNode, value] of properties) {
      const inner = [...path, String(keyNode.value)];
      const variable = VARIABLES[wordAt("type")]?.[String(keyNode.value)];
      if (!isEntryName && (key === "set" || key === "sweep" || key === "match")) check(keyNode, inner, indexes);
      visit(value, inner, variable ? [...indexes, variable] : indexes);
    }
  };
  const tree = parseScenario(text);
  if (tree) visit(tree, [], []);
  return found;
}

/** Writes each value in the place of its node. */
export function replaceNodes(text: string, changes: { node: Node; replaced: string | number }[]): string {
  return changes
    .toSorted((a, b) => b.node.offset - a.node.offset)
    .reduce(
      (result, { node, replaced }) =>
        result.slice(0, node.offset) + JSON.stringify(replaced) + result.slice(node.offset + node.length),
      text,
    );
}
