// Numbers and formulas as the canvas writes them: exact, and short enough to read.
import type { Json } from "../text/json.ts";

/** Rounds away floating-point noise, such as the tail of 0.30000000000000004. */
export function tidy(value: number, scale = 1): number {
  return Math.abs(value) < 1e-12 * scale ? 0 : Number(value.toPrecision(13));
}

const isShort = (value: number) => String(Math.abs(value)).replace(/^[0.]+|e.*/g, "").length <= 8;

export function lengthOf(dx: number, dy: number): number | string {
  const length = tidy(Math.hypot(dx, dy));
  return isShort(length) ? length : `hypot(${tidy(dx)}, ${tidy(dy)})`;
}

/** Undefined for 0, which need not be written. */
export function angleOf(dx: number, dy: number): string | undefined {
  const degrees = tidy((Math.atan2(dy, dx) * 180) / Math.PI);
  if (degrees === 0) return undefined;
  return Number.isInteger(degrees) ? `${degrees}deg` : `atan2(${tidy(dy)}, ${tidy(dx)})`;
}

/** Of a number of radians, or of a text such as `30deg`. Undefined for any other formula. */
export function degreesOf(angle: Json): number | undefined {
  if (typeof angle === "number") return (angle * 180) / Math.PI;
  const digits = typeof angle === "string" && /^\s*(-?[\d.]+(?:e[-+]?\d+)?)\s*(?:deg|°)\s*$/.exec(angle)?.[1];
  return digits ? Number(digits) : undefined;
}

/** In degrees where that is a round number. */
export function writeAngle(radians: number): number | string {
  const degrees = tidy((radians * 180) / Math.PI, 1e3);
  return degrees !== 0 && isShort(degrees) ? `${degrees}deg` : tidy(radians);
}

/** Brackets a formula, unless it is one name, number or call. */
function atom(formula: string): string {
  return /^[\p{L}\p{N}_.]+(\([^()]*\))?$/u.test(formula) ? formula : `(${formula})`;
}

/** Half of a size as it is written, so that a joint stays at a rod's end when the length changes. */
export function half(size: Json | undefined, sign: number): number | string {
  if (typeof size !== "string" || sign === 0) return (sign * Number(sign && size)) / 2;
  return `${sign < 0 ? "-" : ""}${atom(size)}/2`;
}

/**
 * A written value, moved by `shift`. A formula stays, and gets a term at its end, or has the term there changed.
 * With `only`, such as "i == 2", the shift is for that member of a group alone.
 */
export function shifted(value: Json | undefined, shift: number, only?: string): number | string {
  if (typeof value !== "string" && !only) return tidy(Number(value ?? 0) + shift);
  const formula = typeof value === "string" ? value : String(Number(value ?? 0));
  const factor = only ? `*(${only})` : "";
  // A comparison or logical operator binds more loosely than +, so such a formula needs brackets.
  const outermost = (rest: string): string =>
    /\([^()]*\)/.test(rest) ? outermost(rest.replace(/\([^()]*\)/g, "")) : rest;
  let base = /[<>=]|\b(and|or|not)\b/.test(outermost(formula)) ? `(${formula})` : formula;
  const last =
    base.endsWith(factor) &&
    /^(.*[^\s*/^+-]) ([+-]) ([\d.]+(?:e[+-]?\d+)?)$/s.exec(base.slice(0, base.length - factor.length));
  if (last) {
    base = last[1];
    shift += Number(last[2] + last[3]);
  }
  const term = tidy(shift);
  return term === 0 ? base : `${base} ${term < 0 ? "-" : "+"} ${Math.abs(term)}${factor}`;
}
