// Equations as TeX for a document, broken into lines that fit a page.
import type { EquationSection } from "../../engine/description.ts";

/** In characters of normal size. A page of 345 pt, LaTeX's narrowest, holds somewhat more. */
const LINE_WIDTH = 46;

export function texOf({ title, lines = [] }: EquationSection): string {
  const rows = lines.map((line) => `& ${breakLine(line).join(" \\\\\n&\\qquad {} ")}`);
  return `% ${title}\n\\begin{align*}\n${rows.join(" \\\\\n")}\n\\end{align*}\n`;
}

function breakLine(tex: string): string[] {
  if (widthOf(tex) <= LINE_WIDTH) return [tex];
  const lines = [""];
  const add = (piece: string) => {
    if (lines.at(-1) && widthOf(`${lines.at(-1)} ${piece}`) > LINE_WIDTH) lines.push("");
    lines[lines.length - 1] += piece;
  };
  // Before a sign if possible, and else between the factors of a term.
  for (const term of splitOutsideGroups(makeBreakable(tex), /^ [-+=] /)) {
    if (widthOf(term) <= LINE_WIDTH) add(term);
    else splitOutsideGroups(term, /^ /).forEach(add);
  }
  return lines.map((line) => line.trim());
}

/** TeX cannot break inside \left…\right, a root or a fraction, so long ones are written with plain brackets. */
function makeBreakable(tex: string): string {
  let result = "";
  for (let at = 0; at < tex.length;) {
    const [command = "", name] = /^\\(sqrt|frac)(?=\{)/.exec(tex.slice(at, at + 6)) ?? [];
    if (!name) {
      const end = groupEnd(tex, at);
      result += tex.slice(at, end);
      at = end;
      continue;
    }
    const middle = groupEnd(tex, at + command.length);
    const end = name === "frac" ? groupEnd(tex, middle) : middle;
    const inner = (from: number, to: number) => `\\left(${makeBreakable(tex.slice(from + 1, to - 1))}\\right)`;
    const first = inner(at + command.length, middle);
    if (widthOf(tex.slice(at, end)) < LINE_WIDTH) result += tex.slice(at, end);
    else if (name === "frac") result += `\\left(${first} / ${inner(middle, end)}\\right)`;
    else result += `\\left(${first}^{1/2}\\right)`;
    at = end;
  }
  return result.replace(/\\left(?![a-z])/g, "\\bigl").replace(/\\right(?![a-z])/g, "\\bigr");
}

/** The end of what starts at `start`: a group in braces, an environment, an escaped character, or one character. */
function groupEnd(tex: string, start: number): number {
  const token = /\\(?:begin|end)\{\w+\}|\\[^a-z]|./gsy;
  token.lastIndex = start;
  for (let depth = 0, match; (match = token.exec(tex));) {
    if (/^(\{|\\begin)/.test(match[0])) depth++;
    if (/^(\}|\\end)/.test(match[0])) depth--;
    if (depth <= 0) return token.lastIndex;
  }
  return tex.length;
}

function splitOutsideGroups(tex: string, separator: RegExp): string[] {
  const pieces = [""];
  for (let at = 0, end; at < tex.length; at = end) {
    end = groupEnd(tex, at);
    if (separator.test(tex.slice(at, at + 3))) pieces.push("");
    pieces[pieces.length - 1] += tex.slice(at, end);
  }
  return pieces;
}

/** An estimate. A sign counts double for the space around it, and a function's name as three letters. */
function widthOf(tex: string): number {
  return tex
    .replace(/\\(left|right|bigl|bigr|mathrm|mathit|mathcal|operatorname|d?dot|frac)(?![a-z])/g, "")
    .replace(/\\(sin|cos|tan|exp|log|min|max)[a-z]*/g, "fun")
    .replace(/\\[a-zA-Z]+/g, "x")
    .replace(/ [-+=] /g, "++")
    .replace(/[{}^_ ]/g, "").length;
}
