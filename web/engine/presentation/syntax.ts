// Reads a scenario's text as the core does, which takes more than JSON with comments.
import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { MESSAGE_LIMIT } from "./source.ts";

/** `isBlank` in core/base/text.cpp, for a class of characters. */
export const BLANKS = String.raw`\uFE0F \t\n\r\xA0\xAD\u2000-\u200F\u2028-\u202F\u205F-\u206F\u3000\uFEFF`;

// A piece that is never closed still matches, so that no text is searched twice.
const STRING_OR_COMMENT = String.raw`"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|//[^\r\n]*|/\*[^]*?(?:\*/|$)`;
const OTHER_QUOTES = String.raw`[“”„«][^"“”»\r\n]*[“”»]?|['‘][^"\r\n]*?(?:['’](?= *[:,\]}\r\n])|(?=["\r\n]|$))`;
const PIECE = new RegExp(
  String.raw`${STRING_OR_COMMENT}|([-+−.\d][-+.\w]*)|(${OTHER_QUOTES})|((?![ \t\r\n])[${BLANKS}])`,
  "g",
);
const NUMBER = /^[-+−]?(?!0\d)(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

export interface Syntax {
  /** Its offsets are into the text. There is none for bad syntax, or for nesting that is past the stack. */
  tree?: Node;
  /** Whether it has such as `.5`, `−1` or a no-break space, which the core takes and JSON does not. */
  isLoose: boolean;
  /** Wrong quotes and missing commas, which leave the rest readable. The core stops at the first. */
  slips: { offset: number; length: number; text: string }[];
}

/** One load asks for the same text several times. */
let latest: WeakRef<{ text: string; loosely: boolean; syntax: Syntax }> | undefined;

export function readSyntax(text: string, loosely = true): Syntax {
  const known = latest?.deref();
  if (known?.text === text && known.loosely === loosely) return known.syntax;
  const syntax = readAnew(text, loosely);
  latest = new WeakRef({ text, loosely, syntax });
  return syntax;
}

function readAnew(text: string, loosely: boolean): Syntax {
  try {
    const { tree, errors } = parse(text.replace(/^\uFEFF/, " "));
    if (errors.length === 0) return { tree, isLoose: false, slips: [] };
    return loosely ? readLoosely(text) : { isLoose: false, slips: [] };
  } catch {
    return { isLoose: false, slips: [] };
  }
}

export const parseScenario = (text: string): Node | undefined => readSyntax(text).tree;

function parse(text: string) {
  const errors: ParseError[] = [];
  return { tree: parseTree(text, errors, { allowTrailingComma: true }), errors };
}

/** Parses a stand-in of the same length. */
function readLoosely(text: string): Syntax {
  const slips: Syntax["slips"] = [];
  const strict = text.replace(PIECE, (piece, number?: string, quoted?: string, blank?: string, offset = 0) => {
    if (blank) return " ";
    if (number && NUMBER.test(number)) return "1".repeat(piece.length);
    if (!quoted || slips.length >= MESSAGE_LIMIT || !/.[“”»'’]$/.test(quoted.slice(-2))) return piece;
    const straight = `"${piece.slice(1, -1)}"`;
    slips.push({
      offset: offset as number,
      length: piece.length,
      text: `Quotes must be straight and double. Write \`${straight}\`.`,
    });
    return straight;
  });
  const { tree, errors } = parse(strict);
  for (const { error, offset } of errors) {
    const kind = printParseErrorCode(error);
    if (kind === "CommaExpected") {
      if (slips.length < MESSAGE_LIMIT) slips.push({ offset, length: 1, text: "A comma is missing before this." });
    } else if (kind !== "InvalidCharacter") {
      // Any other mistake may be the cause of what seems wrong on its line, and after it.
      const line = slips.length < MESSAGE_LIMIT ? text.lastIndexOf("\n", offset) : offset;
      return { isLoose: true, slips: slips.filter((slip) => slip.offset < line) };
    }
  }
  if (!tree || slips.length > 0) return { isLoose: true, slips };
  restoreNumbers(tree, text);
  return { tree, isLoose: true, slips };
}

function restoreNumbers(node: Node, text: string): void {
  if (node.type === "number")
    Object.assign(node, { value: Number(text.slice(node.offset, node.offset + node.length).replace("−", "-")) });
  for (const child of node.children ?? []) restoreNumbers(child, text);
}
