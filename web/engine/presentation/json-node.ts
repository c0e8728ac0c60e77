import type { Node } from "jsonc-parser";
import type { Message } from "../errors.ts";

/** A formula or a name in the presentation, which can be checked only once the simulation has loaded. */
export interface DeferredCheck {
  kind: "formula" | "constant" | "positive" | "span" | "trigger";
  text: string;
  /** The `for` ranges that it stands under, or "". */
  range: string;
  /** The most members that the range may have. */
  limit: number;
  /** How often a member evaluates it. */
  copies: number;
  at: JsonNode;
}

/** What reading a presentation collects: its mistakes, and the checks that are left for later. */
export interface Diagnostics {
  text: string;
  messages: Message[];
  deferred: DeferredCheck[];
}

/** Finding a place costs a pass over the text, and nobody reads a hundred messages. */
export const MESSAGE_LIMIT = 50;
export const MEMBER_LIMIT = 100_000;

export function report(
  diagnostics: Diagnostics,
  path: string,
  { offset, length }: Pick<Node, "offset" | "length">,
  text: string,
): void {
  if (diagnostics.messages.length >= MESSAGE_LIMIT) return;
  const lines = diagnostics.text.slice(0, offset).split(/\r\n?|\n/);
  const column = [...(lines.at(-1) ?? "")].length + 1;
  diagnostics.messages.push({ severity: "error", text, path, line: lines.length, column, offset, length });
}

/** A value in the scenario text, which knows its place and the `for` that it stands under. */
export class JsonNode {
  constructor(
    readonly node: Node,
    readonly path: string,
    readonly diagnostics: Diagnostics,
    readonly range = "",
    readonly limit = MEMBER_LIMIT,
  ) {}

  get value(): unknown {
    return this.node.value as unknown;
  }

  get type(): Node["type"] {
    return this.node.type;
  }

  items(): JsonNode[] {
    if (this.type !== "array") return [];
    return (this.node.children ?? []).map((child, index) => this.#child(child, `${this.path}[${index}]`));
  }

  properties(): { name: string; key: JsonNode; value: JsonNode }[] {
    if (this.type !== "object") return [];
    return (this.node.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      if (!key || !value) return [];
      const name = String(key.value);
      const path = this.#pathOf(name);
      return [{ name, key: this.#child(key, path), value: this.#child(value, path) }];
    });
  }

  property(name: string): JsonNode | undefined {
    const found =
      this.type === "object"
        ? this.node.children?.find(({ children }) => children?.[1] && children[0].value === name)
        : undefined;
    return found?.children && this.#child(found.children[1], this.#pathOf(name));
  }

  /** The same value under one more range of indexes. */
  under(range: string, limit = this.limit): JsonNode {
    const joined = [this.range, range].filter(Boolean).join(", ");
    return new JsonNode(this.node, this.path, this.diagnostics, joined, limit);
  }

  fail(text: string): undefined {
    report(this.diagnostics, this.path, this.node, text);
    return undefined;
  }

  defer(kind: DeferredCheck["kind"], text: string, copies = 1): string {
    const range = kind === "formula" ? this.range : "";
    this.diagnostics.deferred.push({ kind, text, range, limit: this.limit, copies, at: this });
    return text;
  }

  #pathOf(name: string): string {
    return this.path ? `${this.path}.${name}` : name;
  }

  #child(node: Node, path: string): JsonNode {
    return new JsonNode(node, path, this.diagnostics, this.range, this.limit);
  }
}
