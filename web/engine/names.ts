// Finds and replaces names in the text of formulas.
import { BLANK_RANGES, LETTER_RANGES } from "pendula:constants";

export { FUNCTIONS } from "pendula:constants";

const escape = (code: number) => `\\u{${code.toString(16)}}`;
const characterClass = (ranges: number[][]) => ranges.map((range) => range.map(escape).join("-")).join("");

/** The core lexer's classes, to put between [ ] in a pattern with the `u` flag. */
export const [BLANKS, LETTERS] = [BLANK_RANGES, LETTER_RANGES].map(characterClass);
export const NAME = String.raw`[${LETTERS}][${LETTERS}\d]*`;
const GAP = `[${BLANKS}]*`;

/** The two dots of a range, a number, or a name with the dot before it or the bracket after it. */
const TOKEN = new RegExp(
  String.raw`\.\.|\d+(?:\.(?!\.)\d*)?(?:[eE][-+−–‐‑]?\d+|deg)?|(?:\.${GAP})?${NAME}(?:${GAP}\()?`,
  "gu",
);
const INDEX = new RegExp(String.raw`(?:^|,)${GAP}(${NAME})[${BLANKS}]+in\b`, "gu");
const SUM_INDEX = new RegExp(String.raw`sum${GAP}\(${GAP}(${NAME})`, "gu");

export function indexNames(ranges: string): string[] {
  return [...ranges.matchAll(INDEX)].map((match) => match[1]);
}

export function sumIndexNames(formula: string): string[] {
  return [...formula.matchAll(SUM_INDEX)].map((match) => match[1]);
}

/** Replaces a name in a formula. A reading or a function of that name is left alone. */
export function replaceName(formula: string, name: string, replacement: string): string {
  return formula.replace(TOKEN, (token) => (token === name ? replacement : token));
}

/** The names that a formula reads, without its functions and without what follows a dot. */
export function namesIn(formula: string): string[] {
  return (formula.match(TOKEN) ?? []).filter((token) => !/^[.\d]|\($/.test(token));
}

export function substitute(formula: string, variable: string, value: string): string {
  return replaceName(formula, variable, `(${value})`);
}
