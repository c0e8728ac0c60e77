import type { Node } from "jsonc-parser";
import type { Message } from "../errors.ts";

/** A formula or a name that only a loaded simulation can judge. */
export interface Claim {
  kind: "formula" | "constant" | "positive" | "span" | "trigger";
  text: string;
  /** The `for` ranges that it stands under, or "". */
  range: string;
  /** The most members that the range may have. */
  limit: number;
  /** How often a member evaluates it. */
  copies: number;
  at: Source;
}

/** What one reading of a text gathers. */
export interface Findings {
  text: string;
  messages: Message[];
  claims: Claim[];
}

/** Finding a place costs a pass over the text, and nobody reads a hundred messages. */
export const MESSAGE_LIMIT = 50;
export const MEMBER_LIMIT = 100_000;

export function report(
  findings: Findings,
  path: string,
  { offset, length }: Pick<Node, "offset" | "length">,
  text: string,
): void {
  if (findings.messages.length >= MESSAGE_LIMIT) return;
  const lines = findings.text.slice(0, offset).split(/\r\n?|\n/);
  const column = [...(lines.at(-1) ?? "")].length + 1;
  findings.messages.push({ severity: "error", text, path, line: lines.length, column, offset, length });
}

/** A value in the scenario text, which knows its place and the `for` that it stands under. */
export class Source {
  constructor(
    readonly node: Node,
    readonly path: string,
    readonly findings: Findings,
    readonly range = "",
    readonly limit = MEMBER_LIMIT,
  ) {}

  get value(): unknown {
    return this.node.value as unknown;
  }

  get type(): Node["type"] {
    return this.node.type;
  }

  items(): Source[] {
    if (this.type !== "array") return [];
    return (this.node.children ?? []).map((child, index) => this.#child(child, `${this.path}[${index}]`));
  }

  properties(): { name: string; key: Source; value: Source }[] {
    if (this.type !== "object") return [];
    return (this.node.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      if (!key || !value) return [];
      const name = String(key.value);
      const path = this.#pathOf(name);
      return [{ name, key: this.#child(key, path), value: this.#child(value, path) }];
    });
  }

  property(name: string): Source | undefined {
    const found =
      this.type === "object"
        ? this.node.children?.find(({ children }) => children?.[1] && children[0].value === name)
        : undefined;
    return found?.children && this.#child(found.children[1], this.#pathOf(name));
  }

  /** The same value under one more range of indexes. */
  under(range: string, limit = this.limit): Source {
    const joined = [this.range, range].filter(Boolean).join(", ");
    return new Source(this.node, this.path, this.findings, joined, limit);
  }

  fail(text: string): undefined {
    report(this.findings, this.path, this.node, text);
    return undefined;
  }

  claim(kind: Claim["kind"], text: string, copies = 1): string {
    const range = kind === "formula" ? this.range : "";
    this.findings.claims.push({ kind, text, range, limit: this.limit, copies, at: this });
    return text;
  }

  #pathOf(name: string): string {
    return this.path ? `${this.path}.${name}` : name;
  }

  #child(node: Node, path: string): Source {
    return new Source(node, path, this.findings, this.range, this.limit);
  }
}
