// The syntax tree of a scenario's text. The core parses it, since it accepts more than JSON with comments.
import { visit, type Node } from "jsonc-parser";
import { Core } from "./core.ts";
import { InputError, type Message } from "./errors.ts";
import type { NativeTree } from "./native.ts";

/** One load or edit asks for the tree of the same text several times. */
let cached: WeakRef<{ text: string; tree: Node | undefined }> | undefined;

/** Undefined for bad syntax. The engine must have started. */
export function parseScenario(text: string): Node | undefined {
  const known = cached?.deref();
  if (known?.text === text) return known.tree;
  const parsed = parseInCore(text);
  const tree = "numbers" in parsed ? buildTree(text, parsed) : undefined;
  cached = new WeakRef({ text, tree });
  return tree;
}

/** False for a text with something that only the core accepts, such as `.5`, `−1` or a no-break space. */
export function isStandardJsonc(text: string): boolean {
  let isStandard = true;
  visit(text.replace(/^\uFEFF/, " "), { onError: () => (isStandard = false) }, { allowTrailingComma: true });
  return isStandard;
}

/**
 * The wrong quotes and missing commas of a text, up to `limit` of them. The core stops at the first mistake, so each is
 * corrected in a copy, which is parsed again.
 */
export function punctuationErrors(text: string, limit: number): Message[] {
  const errors: Message[] = [];
  let corrected = text;
  while (errors.length < limit) {
    const error = parseInCore(corrected);
    if ("numbers" in error) break;
    const offset = error.offset - (corrected.length - text.length);
    const marked = corrected.slice(error.offset, error.offset + error.length);
    const isCommaMissing = error.text.startsWith("A comma is missing");
    if (!isCommaMissing && !/^['‘“”„«].*['’“”»]$/.test(marked)) {
      // Any other mistake may be the cause of what seems wrong earlier on its line.
      return errors.filter((earlier) => earlier.offset < text.lastIndexOf("\n", offset));
    }
    errors.push({ ...error, offset });
    const correction = isCommaMissing ? `,${marked}` : `"${marked.slice(1, -1)}"`;
    corrected = corrected.slice(0, error.offset) + correction + corrected.slice(error.offset + marked.length);
  }
  return errors;
}

/** The tree, or the first mistake. */
function parseInCore(text: string): NativeTree | Message {
  const core = Core.started;
  try {
    return core.call(() => core.module.parseTree(new TextEncoder().encode(text)), text, Infinity);
  } catch (error) {
    if (error instanceof InputError) return error.messages[0];
    throw error;
  }
}

/** In the form of jsonc-parser, whose functions then search it. */
function buildTree(text: string, { numbers, strings }: NativeTree): Node {
  const texts = JSON.parse(strings) as string[];
  let [nextNumber, nextText] = [0, 0];

  const readValue = (parent?: Node): Node => {
    const [offset, length, number] = [numbers[nextNumber++], numbers[nextNumber++], numbers[nextNumber++]];
    const first = text[offset];
    if (first === '"') return { type: "string", offset, length, parent, value: texts[nextText++] };
    if (first === "t" || first === "f") return { type: "boolean", offset, length, parent, value: first === "t" };
    if (first === "n") return { type: "null", offset, length, parent, value: null };
    if (first !== "{" && first !== "[") return { type: "number", offset, length, parent, value: number };
    const children: Node[] = [];
    const node: Node = { type: first === "{" ? "object" : "array", offset, length, parent, children };
    while (children.length < number) children.push(first === "{" ? readProperty(node) : readValue(node));
    return node;
  };

  const readProperty = (parent: Node): Node => {
    const [offset, length] = [numbers[nextNumber++], numbers[nextNumber++]];
    const property = { type: "property" as const, offset, length, parent, children: [] as Node[] };
    const key: Node = { type: "string", offset, length, parent: property, value: texts[nextText++] };
    const value = readValue(property);
    property.children.push(key, value);
    property.length = value.offset + value.length - offset;
    return property;
  };

  return readValue();
}
