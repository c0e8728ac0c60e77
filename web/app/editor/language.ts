import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  depth: number;
  inComment: boolean;
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return stream.match(/^\s*:/, false) ? "propertyName" : "string";
  if (stream.match(/^(-?\d[\d.]*(?:[eE][+-]?\d+)?|true|false|null)/)) return "number";
  const character = stream.next() ?? "";
  if ("{[".includes(character)) state.depth++;
  if ("}]".includes(character)) state.depth--;
  return "punctuation";
}

/** JSON with comments. */
export const language = [
  StreamLanguage.define<State>({
    startState: () => ({ depth: 0, inComment: false }),
    token,
    indent: ({ depth }, after, { unit }) => unit * Math.max(0, depth - (/^[}\]]/.test(after) ? 1 : 0)),
    languageData: {
      commentTokens: { line: "//" },
      closeBrackets: { brackets: ["[", "{", '"'], before: ")]},:" },
      indentOnInput: /^\s*[}\]]$/,
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--ink)" },
      { tag: tags.string, color: "var(--code-string)" },
      { tag: tags.number, color: "var(--code-number)" },
      { tag: tags.punctuation, color: "var(--label)" },
      { tag: tags.comment, color: "var(--label)", fontStyle: "italic" },
    ]),
  ),
];
