import { createReadStream, existsSync, statSync } from "node:fs";
import { InputError, unplaced } from "../engine/errors.ts";
import { examples, exampleText } from "../engine/examples.ts";
import { decodeLink, isLink } from "../engine/link.ts";
import { load } from "../engine/load.ts";
import { mergeOverrides, type Overrides } from "../engine/options.ts";
import type { Simulation } from "../engine/simulation.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../engine/text.ts";
import { suggestion } from "./arguments.ts";
import { Exit, tell } from "./output.ts";
import { describeError, describeMessage, type Named } from "./report.ts";

export interface Source extends Named {
  overrides: Overrides;
  /** The time that a link carries. */
  time?: number;
}

const REASONS: Record<string, string> = {
  EISDIR: "this is a folder, not a file",
  EACCES: "there is no permission to read this file",
};

/** Reads SCENARIO: a file, `-`, a share link or an example's name. `overrides` go over those of a link. */
export async function readSource(operand: string, overrides: Overrides = {}): Promise<Source> {
  if (operand === "-") return { name: "stdin", text: await readText("stdin", () => process.stdin), overrides };
  const example = exampleText(operand);
  if (existsSync(operand) && !(example && statSync(operand).isDirectory())) {
    return { name: operand, text: await readText(operand, () => createReadStream(operand)), overrides };
  }
  if (example) return { name: operand, text: example, overrides };
  if (isLink(operand)) {
    const { text, time, ...own } = decodeLink(operand);
    return { name: "link", text, time, overrides: mergeOverrides(own, overrides) };
  }
  if (/^https?:/.test(operand)) throw new InputError("this address holds no scenario: a share link has it after the #");
  if (existsSync(`${operand}.json`)) throw new InputError(`no file "${operand}"; did you mean ${operand}.json?`);
  const names = examples.map(({ name }) => name);
  const hint = suggestion(operand, names) || '; "pendula examples" lists the examples';
  throw new InputError(`there is no file or example "${operand.slice(0, 200)}"${hint}`);
}

/** Loads SCENARIO for the time of `use`, and tells its warnings, or what is wrong. Gives the exit status. */
export async function withScenario(
  operand: string,
  overrides: Overrides,
  use: (simulation: Simulation, source: Source) => number | void | Promise<number | void>,
): Promise<number> {
  let source, simulation;
  try {
    source = await readSource(operand, overrides);
    simulation = await load(source.text, source.overrides);
    for (const warning of simulation.warnings) tell(describeMessage(warning, source));
    return (await use(simulation, source)) ?? Exit.done;
  } catch (error) {
    const { text, status } = describeError(error, source);
    tell(text);
    return status;
  } finally {
    simulation?.dispose();
  }
}

/** Stops at the limit, since a pipe or a device may never end. */
async function readText(name: string, open: () => AsyncIterable<Buffer>): Promise<string> {
  try {
    const parts: Buffer[] = [];
    let size = 0;
    for await (const part of open()) {
      parts.push(part);
      if ((size += part.length) > 2 * MAX_TEXT_BYTES) throw tooLarge();
    }
    return decodeText(Buffer.concat(parts));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    const [{ text, line, column }] =
      error instanceof InputError ? error.messages : [unplaced(REASONS[code] ?? `cannot be read (${code})`)];
    throw new InputError(`${name}${line > 0 ? `:${line}:${column}` : ""}: ${text}`);
  }
}
