// A link's fragment is fields joined by "&", in any order:
//
//     L=2&start=-30deg&run.method=rk4&t=1.5&view.rate=0.5&pendula.1=DATA.CHECK
//
// DATA is the text in UTF-8, deflated (RFC 1951), in base64 for URLs. CHECK is the FNV-1a hash of DATA in 8 hex digits.
// They are written last, so that a link cut anywhere is noticed. No param's name is `t` or holds a dot.
import { deflateSync, Inflate } from "fflate";
import { fromBase64, toBase64 } from "./base64.ts";
import { InputError } from "./errors.ts";
import type { Overrides } from "./options.ts";
import { MAX_TEXT_BYTES, scenarioText, tooLarge, type Scenario } from "./text.ts";
import { readViewState, VIEW_KEYS, writeViewState, type ViewState } from "./view-state.ts";

/** How a link opens. */
export interface LinkState extends Overrides {
  time?: number;
  /** It opens paused, even in a figure with `autoplay`. */
  paused?: boolean;
  view?: ViewState;
}

/** What a share link holds. */
export interface Link extends LinkState {
  text: string;
}

export interface LinkOptions extends LinkState {
  /** The workbench's address. Without it, the link is only a fragment. */
  base?: string;
}

/** @internal Browsers drop or cut addresses that are much longer. */
export const MAX_LINK_LENGTH = 500_000;

/** @internal */
export function lengthWarning(link: string): string | undefined {
  if (link.length <= MAX_LINK_LENGTH) return undefined;
  const [length, limit] = [link.length, MAX_LINK_LENGTH].map((count) => count.toLocaleString("en"));
  return `This link has ${length} characters, and a browser may not open one above ${limit}. Share a file instead.`;
}

const VERSION = 1;
const SETTINGS = ["method", "tolerance", "step"] as const;
const CUT_SHORT = "this link was cut short, as mail and chat programs do; copy the whole of it, or ask for it again";
const DAMAGED = "this link is damaged: some of its characters were changed or lost; ask for it again";

export function encodeLink(scenario: Scenario, options: LinkOptions = {}): string {
  const bytes = new TextEncoder().encode(scenarioText(scenario));
  if (bytes.length > MAX_TEXT_BYTES) throw tooLarge();
  const data = toBase64(deflateSync(bytes, { level: 9 }));
  const fields = Object.entries(options.set ?? {});
  for (const key of SETTINGS) if (options[key] !== undefined) fields.push([`run.${key}`, options[key]]);
  if (options.time) fields.push(["t", options.time]);
  if (options.paused) fields.push(["view.paused", 1]);
  for (const [key, value] of writeViewState(options.view)) fields.push([`view.${key}`, value]);
  fields.push([`pendula.${VERSION}`, `${data}.${checksum(data)}`]);
  const fragment = fields.map(([key, value]) => `${escape(key)}=${escape(String(value))}`).join("&");
  return `${(options.base ?? "").replace(/#.*/s, "")}#${fragment}`;
}

/** Whether an address is meant as a share link, whole or not. A plain anchor such as `#intro` is not. */
export function isLink(address: string): boolean {
  return /#(.*=|pendula\b)/s.test(address.slice(address.indexOf("#")).slice(0, 10_000));
}

/** Reads a whole address, or its fragment. Throws InputError for one that is cut short, damaged or too large. */
export function decodeLink(address: string): Link {
  const link: Omit<Link, "text"> = {};
  const set = new Map<string, string>();
  const fields = fieldsOf(address);
  const payloads = fields.filter(([key]) => key.startsWith("pendula."));
  if (payloads.length === 0) throw new InputError(CUT_SHORT);
  if (payloads.length > 1) throw new InputError("this link holds two scenarios");
  const text = readPayload(...payloads[0]);
  for (const [key, value] of fields.filter((field) => field !== payloads[0])) {
    const setting = SETTINGS.find((name) => key === `run.${name}`);
    if (!value) throw new InputError(`"${key}" in this link has no value; write it as ${key}=…`);
    if (setting) link[setting] = value;
    else if (key === "t") link.time = readTime(value);
    else if (key === "view.paused") link.paused = value !== "0";
    else if (!VIEW_KEYS.some((name) => key === `view.${name}`)) set.set(key, value);
  }
  const view = readViewState(
    (key) => fields.findLast(([name]) => name === `view.${key}`)?.[1],
    (key, problem) => {
      throw new InputError(`view.${key} in this link ${problem}`);
    },
  );
  if (view) link.view = view;
  return { text, ...link, ...(set.size > 0 && { set: Object.fromEntries(set) }) };
}

function fieldsOf(address: string): [string, string][] {
  const fields = address.slice(address.indexOf("#") + 1).split(/&(?:amp;)?/);
  return fields.filter(Boolean).map((field) => {
    const [key, ...value] = field.split("=");
    return [unescape(key).trim(), unescape(value.join("=")).trim()];
  });
}

function readPayload(key: string, value: string): string {
  const version = key.slice("pendula.".length);
  if (/^\d+$/.test(version) && Number(version) > VERSION) {
    throw new InputError(
      `this link has format ${version}, and needs a newer Pendula: this one reads format ${VERSION}`,
    );
  }
  // Line breaks, and the punctuation of the sentence around a link, do no harm.
  const whole = /^([\w-]*)\.([0-9a-f]{8})[.,;:!?)\]>"']*$/.exec(value.replace(/\s/g, ""));
  if (!whole) throw new InputError(/^[\w\s-]*(\.[0-9a-f]{0,7})?[.…]*$/.test(value) ? CUT_SHORT : DAMAGED);
  const [, data, check] = whole;
  if (version !== String(VERSION) || check !== checksum(data)) throw new InputError(DAMAGED);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(inflateWithinLimit(fromBase64(data)));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}

/** Deflate packs at most 1,032 to 1, so feeding it small chunks bounds the output made before the limit is seen. */
function inflateWithinLimit(packed: Uint8Array): Uint8Array {
  const chunkSize = 1024;
  const parts: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((part) => {
    size += part.length;
    if (size > MAX_TEXT_BYTES) throw tooLarge();
    parts.push(part);
  });
  for (let at = 0; at < packed.length; at += chunkSize) {
    inflater.push(packed.subarray(at, at + chunkSize), at + chunkSize >= packed.length);
  }
  const bytes = new Uint8Array(size);
  for (const part of parts.reverse()) bytes.set(part, (size -= part.length));
  return bytes;
}

function readTime(value: string): number {
  const time = Number(value);
  if (!Number.isFinite(time) || time < 0)
    throw new InputError(`t in this link must be a time from 0 on, not "${value}"`);
  return time;
}

function checksum(data: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < data.length; i++) hash = Math.imul(hash ^ data.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Leaves formulas readable, but for the characters that end a link in Markdown. */
function escape(text: string): string {
  return encodeURIComponent(text)
    .replace(/%2B|%2F|%2C/g, decodeURIComponent)
    .replace(/[()']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

function unescape(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
