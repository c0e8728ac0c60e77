// Completion and hover help: keys and words from the schema, and in formulas the scenario's own names.
import {
  snippet,
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { getLocation, parse } from "jsonc-parser";
import type { Entry } from "../../engine/description.ts";
import { FUNCTIONS } from "../../engine/names.ts";
import type { Schema } from "../../engine/presentation/readers.ts";
import { playback } from "../state/session.ts";
import { entriesOf } from "../text/entries.ts";
import { isObject, valueAt, type Json, type JsonObject } from "../text/json.ts";
import { TOTALS } from "../text/names.ts";
import { alternatives, choicesOf, keysOf, objectKinds, schemasAt } from "../text/schema.ts";

const WORD = /[\p{L}\p{N}_$]*$/u;
const isProse = (key: unknown) =>
  ["title", "notes", "label", "unit", "topic", "xLabel", "yLabel"].includes(String(key));

/** As much of the text as can be read, mistakes or not. */
function locate(text: string, offset: number) {
  const root = parse(text, [], { allowTrailingComma: true }) as Json | undefined;
  return { root: isObject(root) ? root : {}, location: getLocation(text, offset) };
}

/** How the value of a key begins. `${}` is where the cursor goes. */
function opening(schema: Schema): string {
  const kinds = alternatives(schema);
  if (kinds.every(({ type }) => type === "object")) return "{${}}";
  if (kinds.every(({ type }) => type === "array")) return "[${}]";
  return kinds.every(({ type }) => type === "string") ? '"${}"' : "${}";
}

/** Writes a key and the start of its value, in place of the quotes that were typed or closed for the typist. */
function writeKey(key: string, schema: Schema, isQuoted: boolean): Completion["apply"] {
  return (view, completion, from, to) => {
    const isClosed = isQuoted && view.state.sliceDoc(to, to + 1) === '"';
    snippet(`"${key}": ${opening(schema)}`)(view, completion, from - Number(isQuoted), to + Number(isClosed));
  };
}

function namesIn(root: JsonObject, before: string): Completion[] {
  const owner = /([\p{L}_][\p{L}\p{N}_]*)(?:\[[^\]]*\])?\.$/u.exec(before.slice(-200))?.[1];
  if (owner) {
    const entries: Pick<Entry, "name" | "readings">[] = [
      ...Object.entries(TOTALS).map(([name, readings]) => ({ name, readings })),
      ...(playback.ensemble?.description.entries ?? []),
    ];
    return entries.find(({ name }) => name === owner)?.readings.map((label) => ({ label })) ?? [];
  }
  return [
    ...entriesOf(root).map(({ name, section }) => ({ label: name, detail: section, boost: 1 })),
    ...["t", "pi", "energy", "momentum"].map((label) => ({ label })),
    ...Object.keys(isObject(root.tables) ? root.tables : {}).map((label) =>
      snippetCompletion(`${label}(\${})`, { label, detail: "table", boost: 1 }),
    ),
    ...FUNCTIONS.map((label) => snippetCompletion(`${label}(\${})`, { label, detail: "function" })),
  ];
}

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const text = state.doc.toString();
  const { root, location } = locate(text, pos);
  const { path, previousNode: node, isAtPropertyKey } = location;
  const word = WORD.exec(text.slice(Math.max(0, pos - 100), pos))?.[0] ?? "";
  const from = pos - word.length;
  const isQuoted =
    node !== undefined && text[node.offset] === '"' && pos > node.offset && pos <= node.offset + node.length;
  if (isQuoted && pos === node.offset + node.length && pos > node.offset + 1 && text[pos - 1] === '"') return null;
  if (!explicit && !word && !(isQuoted && /[".]/.test(text[pos - 1]))) return null;
  if (!isQuoted && /\/[/*]/.test(text.slice(state.doc.lineAt(pos).from, pos))) return null;

  if (isAtPropertyKey) {
    const parent = path.slice(0, -1);
    const present = valueAt(root, parent);
    const hasValue = isQuoted && /^"\s*:/.test(text.slice(pos, pos + 10));
    const keys = keysOf(objectKinds(schemasAt(root, parent), present)).filter(
      ([key]) => valueAt(present, [key]) === undefined,
    );
    const options = keys.map(([label, schema]) => ({
      label,
      info: label === "type" ? undefined : schema.description,
      apply: hasValue ? label : writeKey(label, schema, isQuoted),
    }));
    return { from, options };
  }

  const choices = choicesOf(schemasAt(root, path));
  if (choices.length > 0) {
    return {
      from,
      options: choices.map(({ word: label, help }) => ({ label, info: help, apply: isQuoted ? label : `"${label}"` })),
    };
  }
  if (!isQuoted || path.some(isProse) || /^\d/.test(word) || (!explicit && text[pos - 1] === '"')) return null;
  return { from, options: namesIn(root, text.slice(node.offset, from)) };
}

export const hoverHelp = hoverTooltip(
  ({ state }, pos) => {
    const { root, location } = locate(state.doc.toString(), pos);
    const { path, previousNode: node, isAtPropertyKey } = location;
    const schemas = schemasAt(root, path);
    const ofWord = choicesOf(schemas).find(({ word }) => word === valueAt(root, path))?.help;
    const help = ofWord ?? (isAtPropertyKey ? schemas.find(({ description }) => description)?.description : undefined);
    if (!node || !help) return null;
    const dom = Object.assign(document.createElement("div"), { className: "cm-help", textContent: help });
    return { pos: node.offset, end: node.offset + node.length, above: true, create: () => ({ dom }) };
  },
  { hideOnChange: true },
);
