// Changes to scenario text that touch nothing but the value concerned, so its comments, formulas and layout stay.
import { createScanner, findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { InputError } from "../../engine/errors.ts";
import { parseScenario } from "../../engine/syntax.ts";
import { scenarioSchema } from "../../engine/schema/index.ts";
import { BLANKS } from "../../engine/names.ts";

const ONLY_BLANKS = new RegExp(`^[${BLANKS}]+$`, "u");

export type Path = (string | number)[];
export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

const LINE_WIDTH = 100;
const SECTION_ORDER = Object.keys(scenarioSchema.properties ?? {});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined while the text is no JSON object. */
export function parse(text: string): JsonObject | undefined {
  const tree = parseScenario(text);
  return tree?.type === "object" ? (getNodeValue(tree) as JsonObject) : undefined;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce((value, key) => (typeof value === "object" ? (value as JsonObject)?.[key] : undefined), root);
}

/** On one line, as a person writes it. */
export function inline(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = entriesOf(value).map(([key, inner]) => `${JSON.stringify(key)}: ${inline(inner)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

const entriesOf = (object: JsonObject) => Object.entries(object).filter(([, value]) => value !== undefined);

/** `open` breaks the lines even where one would do. */
function format(value: Json | undefined, indent: string, open = false): string {
  const flat = inline(value);
  if (typeof value !== "object" || !value || (!open && indent.length + flat.length + 12 <= LINE_WIDTH)) return flat;
  if (Array.isArray(value) && value.every((item) => typeof item === "number")) return flat;
  const inner = `${indent}  `;
  const lines = Array.isArray(value)
    ? value.map((item) => format(item, inner))
    : entriesOf(value).map(([key, item]) => `${JSON.stringify(key)}: ${format(item, inner)}`);
  return `${flat[0]}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${flat.at(-1)}`;
}

function treeOf(text: string): Node {
  const tree = parseScenario(text);
  if (tree?.type !== "object") throw new InputError("The text has a mistake in its syntax. Mend that first.");
  return tree;
}

const splice = (text: string, from: number, to: number, put = "") => text.slice(0, from) + put + text.slice(to);
const endOf = (node: Node) => node.offset + node.length;
const lineStart = (text: string, offset: number) => text.lastIndexOf("\n", offset - 1) + 1;
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

/** Where the comma after a node is, past any comments; -1 if there is none. */
function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  // The scanner knows fewer blanks than the engine.
  do scanner.scan();
  while (ONLY_BLANKS.test(scanner.getTokenValue()));
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : -1;
}

/** Makes what is missing on the way. An index past the end of a list appends; undefined removes. */
export function setValue(text: string, path: Path, value: Json | undefined): string {
  const tree = treeOf(text);
  const node = findNodeAtLocation(tree, path);
  if (value === undefined) return node ? remove(text, node.parent?.type === "property" ? node.parent : node) : text;
  if (node) return splice(text, node.offset, endOf(node), format(value, indentAt(text, node.offset)));
  const [outer, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = findNodeAtLocation(tree, outer);
  if (parent?.type === (typeof key === "number" ? "array" : "object")) return insert(text, parent, path, value);
  return setValue(text, outer, typeof key === "number" ? [value] : { [key]: value });
}

function insert(text: string, parent: Node, path: Path, value: Json): string {
  const key = path[path.length - 1];
  const children = parent.children ?? [];
  const isSection = path.length === 1 && typeof value === "object" && Object.values(value ?? {}).some(isObject);
  const isTall = text.slice(parent.offset, endOf(parent)).includes("\n") || (path.length <= 2 && isObject(value));
  const outerIndent = indentAt(text, parent.offset);
  const startsLine = (node: Node) => lineStart(text, node.offset) > parent.offset;
  const indent = children[0] && startsLine(children[0]) ? indentAt(text, children[0].offset) : `${outerIndent}  `;
  const member = (typeof key === "string" ? `${JSON.stringify(key)}: ` : "") + format(value, indent, isSection);

  const rank = (name: unknown) => SECTION_ORDER.indexOf(String(name));
  const earlier =
    path.length === 1 ? children.findLast((child) => rank(child.children?.[0].value) < rank(key)) : undefined;
  const before = earlier ?? children.at(-1);
  if (!before) {
    const inside = text.slice(parent.offset + 1, endOf(parent) - 1).trimEnd();
    const pad = parent.type === "object" ? " " : "";
    const filled = isTall ? `${inside}\n${indent}${member}\n${outerIndent}` : `${inside}${pad}${member}${pad}`;
    return splice(text, parent.offset + 1, endOf(parent) - 1, filled);
  }
  if (!isTall) return splice(text, endOf(before), endOf(before), `, ${member}`);
  // A comment at the end of a line stays with what it stands behind.
  const comma = commaAfter(text, before);
  const after = comma >= 0 ? comma + 1 : endOf(before);
  const at = after + (/^[ \t]*(\/\/[^\r\n]*|\/\*.*?\*\/(?=[ \t]*[\r\n]))/.exec(text.slice(after))?.[0].length ?? 0);
  const added = splice(text, at, at, `\n${indent}${member}${comma >= 0 ? "," : ""}`);
  return comma >= 0 ? added : splice(added, endOf(before), endOf(before), ",");
}

function remove(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1] as Node | undefined;
  const ownComma = commaAfter(text, node);
  const previousComma = ownComma < 0 && previous ? commaAfter(text, previous) : -1;
  let result = ownComma >= 0 ? splice(text, ownComma, ownComma + 1) : text;
  const lead = /(\r?\n)?[ \t]*$/.exec(result.slice(Math.max(0, node.offset - 200), node.offset))?.[0] ?? "";
  const tail = /^[ \t]*/.exec(result.slice(endOf(node)))?.[0] ?? "";
  const ownsLine = lead.includes("\n") && /[\r\n]/.test(result.charAt(endOf(node) + tail.length));
  if (ownsLine) result = splice(result, node.offset - lead.length, endOf(node) + tail.length);
  else if (ownComma >= 0 || lead.includes("\n")) result = splice(result, node.offset, endOf(node) + tail.length);
  else result = splice(result, node.offset - lead.length, endOf(node));
  return previousComma >= 0 ? splice(result, previousComma, previousComma + 1) : result;
}
