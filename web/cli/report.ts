import { InputError, RunError, type Message } from "../engine/errors.ts";
import { StudyError } from "../engine/study.ts";
import type { SweepRun } from "../engine/sweep.ts";
import { Exit } from "./output.ts";

/** A text, and what messages call it. */
export interface NamedText {
  name: string;
  text: string;
  /** The swept values of the run that is meant. */
  run?: SweepRun["values"];
}

const NOWHERE: NamedText = { name: "pendula", text: "" };
const CONTEXT = 48;

/** `FILE:line:column: error in path: text`, as compilers write it, then the line with the place marked. */
export function describeMessage(message: Message, { name, text, run }: NamedText = NOWHERE): string {
  const { severity, path, line, column } = message;
  const place = line > 0 ? `${name}:${line}:${column}` : name;
  const heading = `${place}: ${severity}${path && ` in ${path}`}: ${message.text}${inRun(run)}`;
  return line > 0 && text ? `${heading}\n${excerpt(text, message)}` : heading;
}

/** The message and the exit status for an error. */
export function describeError(error: unknown, input: NamedText = NOWHERE): { text: string; status: number } {
  if (error instanceof InputError) {
    return { text: error.messages.map((one) => describeMessage(one, input)).join("\n"), status: Exit.badInput };
  }
  if (error instanceof StudyError)
    return { text: `${input.name}: ${error.message}${inRun(input.run)}`, status: Exit.stopped };
  if (error instanceof RunError)
    return { text: `${input.name}: stopped: ${error.message}${inRun(input.run)}`, status: Exit.stopped };
  throw error;
}

export function inRun(values: SweepRun["values"] = {}): string {
  const swept = Object.entries(values).map(([name, value]) => `${name} = ${value}`);
  return swept.length > 0 ? ` (in the run with ${swept.join(", ")})` : "";
}

function excerpt(text: string, { line, offset, length }: Message): string {
  const before = text.slice(Math.max(0, offset - CONTEXT - 1), offset).replace(/.*[\r\n]/s, "");
  const after = text.slice(offset, offset + CONTEXT + 1).replace(/[\r\n].*/s, "");
  const left = (before.length > CONTEXT ? `…${before.slice(2)}` : before).replaceAll("\t", " ");
  const right = (after.length > CONTEXT ? `${after.slice(0, -2)}…` : after).replaceAll("\t", " ");
  const marks = "^".repeat(Math.max(1, [...right.slice(0, length)].length));
  const gutter = String(line).padStart(5);
  return `${gutter} | ${left}${right}\n${" ".repeat(gutter.length)} | ${" ".repeat([...left].length)}${marks}`;
}
