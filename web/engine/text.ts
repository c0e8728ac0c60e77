import * as constants from "pendula:constants";
import { InputError } from "./errors.ts";

/** A scenario's text, the bytes of its file, or the object that the text stands for. */
export type Scenario = string | Uint8Array | object;

export const MAX_TEXT_BYTES: number = constants.MAX_TEXT_BYTES;

export function tooLarge(): InputError {
  return new InputError(`the scenario is larger than the limit of ${MAX_TEXT_BYTES / 1024 / 1024} MB`);
}

export function scenarioText(scenario: Scenario): string {
  if (scenario instanceof ArrayBuffer) return decodeText(new Uint8Array(scenario));
  if (scenario instanceof Uint8Array) return decodeText(scenario);
  if (typeof scenario !== "string" && (typeof scenario !== "object" || scenario === null)) {
    throw new InputError(`a scenario is a text or an object, not ${String(scenario)}`);
  }
  const text = typeof scenario === "string" ? scenario : stringify(scenario);
  if (text.length > MAX_TEXT_BYTES) throw tooLarge();
  return text;
}

/** The text of a file in UTF-8 or UTF-16, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > 2 * MAX_TEXT_BYTES) throw tooLarge();
  const encoding = encodingOf(bytes);
  if (encoding === "utf-32") throw new InputError("this is UTF-32 or no text at all; save the file as UTF-8");
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const offset = Math.max(0, text.indexOf("\uFFFD"));
    const lines = text.slice(0, offset).split("\n");
    const place = { path: "", line: lines.length, column: lines[lines.length - 1].length + 1, offset, length: 1 };
    const problem = `this is no ${encoding.toUpperCase()} text; save the file as UTF-8`;
    throw new InputError([{ severity: "error", text: problem, ...place }]);
  }
}

/** A scenario starts with an ASCII character, so a zero byte shows UTF-16 even without a mark. */
function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) return "utf-32";
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}

function stringify(scenario: object): string {
  try {
    return JSON.stringify(scenario, keepMeaning, 2);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("the scenario object holds itself, or is nested too deeply");
  }
}

/** A replacer that refuses what JSON.stringify would drop or change silently. */
function keepMeaning(key: string, value: unknown): unknown {
  const refuse = (what: string) => new InputError(`${key ? `"${key}"` : "the scenario"} is ${what}`);
  if (typeof value === "number" && !Number.isFinite(value)) throw refuse(`${value}, but must be finite`);
  if (typeof value === "function") throw refuse("a function; write a formula, as a string");
  if (typeof value === "bigint") return Number(value);
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (!["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(kind)) {
    throw refuse(`a ${kind}, which JSON cannot hold`);
  }
  return value;
}
