// Markdown becomes elements directly, never HTML text, so nothing in it can run or be fetched.
import { Marked, type MarkedToken, type Token, type TokenizerExtension } from "marked";
import { h, type ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { lazy } from "./basics.tsx";
import type { TexProps } from "./tex.tsx";

/** Longer notes are shown as they are written, since some texts take a Markdown parser quadratic time. */
const LONGEST = 20_000;

type MathToken = { type: "math" } & TexProps;

const Tex = lazy<TexProps>(async () => (await import("./tex.tsx")).Tex);

const math: TokenizerExtension = {
  name: "math",
  level: "inline",
  start: (source) => source.indexOf("$"),
  tokenizer(source) {
    const match = /^\$\$([^$]+)\$\$|^\$(?!\s)([^$]*[^\s$])\$(?!\d)/.exec(source);
    return match ? { type: "math", raw: match[0], tex: match[1] ?? match[2], block: Boolean(match[1]) } : undefined;
  },
};
const marked = new Marked({ extensions: [math] });

function elements(tokens: Token[] = []): ComponentChildren[] {
  return tokens.map((token) => element(token as MarkedToken | MathToken));
}

function element(token: MarkedToken | MathToken): ComponentChildren {
  switch (token.type) {
    case "math":
      return <Tex tex={token.tex} block={token.block} />;
    case "paragraph":
      return <p>{elements(token.tokens)}</p>;
    case "heading":
      return <h3>{elements(token.tokens)}</h3>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, elements(token.tokens));
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "br":
    case "hr":
      return h(token.type, null);
    case "list":
      return h(token.ordered ? "ol" : "ul", null, ...token.items.map((item) => <li>{elements(item.tokens)}</li>));
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return elements(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer">
          {elements(token.tokens)}
        </a>
      );
    case "table":
      return (
        <table>
          <tbody>
            {[token.header, ...token.rows].map((row, k) => (
              <tr>{row.map((cell) => h(k === 0 ? "th" : "td", null, elements(cell.tokens)))}</tr>
            ))}
          </tbody>
        </table>
      );
    case "text":
      return token.tokens ? elements(token.tokens) : token.text;
    case "escape":
    case "image":
      return token.text;
    case "def":
    case "space":
      return null;
    default:
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => {
    try {
      if (text.length <= LONGEST) return elements(marked.lexer(text));
    } catch {
      // The nesting overflowed the stack.
    }
    return <pre>{text}</pre>;
  }, [text]);
  return <div class="prose">{content}</div>;
}
