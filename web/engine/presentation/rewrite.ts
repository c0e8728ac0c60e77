import { BLANKS } from "./syntax.ts";

/** `isLetter` in core/formula/lexer.cpp. A raised digit is none: `s²` is a power of `s`. */
const LETTERS = String.raw`A-Za-z_µ\xC0-\xD6\xD8-\xF6\xF8-\u1FFF\u2080-\u209C\u2100-\u214F\u3040-\uFDFF`;
const NAME = String.raw`[${LETTERS}][${LETTERS}\d]*`;
const GAP = `[${BLANKS}]*`;

/** The two dots of a range, a number, or a name with the dot before it or the bracket after it. */
const TOKEN = new RegExp(
  String.raw`\.\.|\d+(?:\.(?!\.)\d*)?(?:[eE][-+−–‐‑]?\d+|deg)?|(?:\.${GAP})?${NAME}(?:${GAP}\()?`,
  "g",
);
const INDEX = new RegExp(String.raw`(?:^|,)${GAP}(${NAME})[${BLANKS}]+in\b`, "g");

export function indexNames(ranges: string): string[] {
  return [...ranges.matchAll(INDEX)].map((match) => match[1]);
}

/** Replaces a name in a formula. A reading or a function of that name is left alone. */
export function replaceName(formula: string, name: string, replacement: string): string {
  return formula.replace(TOKEN, (token) => (token === name ? replacement : token));
}

export function substitute(formula: string, variable: string, value: string): string {
  return replaceName(formula, variable, `(${value})`);
}
