import { createReadStream, existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../engine/errors.ts";
import { examples, exampleText } from "../engine/examples.ts";
import { decodeLink, isLink, type Link } from "../engine/link.ts";
import { load } from "../engine/load.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Simulation } from "../engine/simulation.ts";
import { inlineTables } from "../engine/tables/inline.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../engine/text.ts";
import { suggestion } from "./arguments.ts";
import { Exit, printError } from "./output.ts";
import { describeError, describeMessage, type NamedText } from "./report.ts";

export interface ScenarioInput extends NamedText {
  overrides: Overrides;
  /** Of a scenario that is a file: where its tables' files are. */
  folder?: string;
  /** How a link opens, beside its overrides. */
  opening?: Pick<Link, "time" | "paused" | "view">;
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "there is no permission to read this file",
};

/** Reads SCENARIO: a file, `-`, a share link or an example's name. `overrides` go over those of a link. */
export async function readInput(operand: string, overrides: Overrides = {}): Promise<ScenarioInput> {
  if (operand === "-") return { name: "stdin", text: await readText("stdin", () => process.stdin), overrides };
  const example = exampleText(operand);
  if (existsSync(operand) && !(example && statSync(operand).isDirectory())) {
    const text = await readText(operand, () => createReadStream(operand));
    return { name: operand, text, overrides, folder: dirname(operand) };
  }
  if (example) return { name: operand, text: example, overrides };
  if (isLink(operand)) {
    const { text, time, paused, view, ...own } = decodeLink(operand);
    return { name: "link", text, opening: { time, paused, view }, overrides: mergeOverrides(own, overrides) };
  }
  if (/^https?:/.test(operand)) throw new InputError("this address holds no scenario: a share link has it after the #");
  if (existsSync(`${operand}.json`)) throw new InputError(`no file "${operand}"; did you mean ${operand}.json?`);
  const names = examples.map(({ name }) => name);
  const hint = suggestion(operand, names) || '; "pendula examples" lists the examples';
  throw new InputError(`there is no file or example "${operand.slice(0, 200)}"${hint}`);
}

/** With the numbers of its tables' files in its text. Only a scenario that is itself a file may name any. */
export async function withTables(input: ScenarioInput): Promise<ScenarioInput> {
  const { text, folder } = input;
  if (folder === undefined) return input;
  return { ...input, text: await inlineTables(text, (path) => readBytes(() => createReadStream(join(folder, path)))) };
}

/** Loads SCENARIO for the time of `use`, and tells its warnings, or what is wrong. Gives the exit status. */
export async function withScenario(
  operand: string,
  overrides: Overrides,
  use: (simulation: Simulation, input: ScenarioInput) => number | void | Promise<number | void>,
): Promise<number> {
  let input, simulation;
  try {
    input = await readInput(operand, overrides);
    input = await withTables(input);
    simulation = await load(input.text, input.overrides);
    for (const warning of simulation.warnings) printError(describeMessage(warning, input));
    return (await use(simulation, input)) ?? Exit.done;
  } catch (error) {
    const { text, status } = describeError(error, input);
    printError(text);
    return status;
  } finally {
    simulation?.dispose();
  }
}

/** Stops at the limit, since a pipe or a device may never end. */
async function readBytes(open: () => AsyncIterable<Buffer>): Promise<Buffer> {
  try {
    const parts: Buffer[] = [];
    let size = 0;
    for await (const part of open()) {
      parts.push(part);
      if ((size += part.length) > 2 * MAX_TEXT_BYTES) throw tooLarge();
    }
    return Buffer.concat(parts);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw error instanceof InputError ? error : new InputError(REASONS[code] ?? `cannot be read (${code})`);
  }
}

async function readText(name: string, open: () => AsyncIterable<Buffer>): Promise<string> {
  try {
    return decodeText(await readBytes(open));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ text, line, column }] = error.messages;
    throw new InputError(`${name}${line > 0 ? `:${line}:${column}` : ""}: ${text}`);
  }
}
