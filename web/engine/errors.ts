/** An error or a warning, with its place in the scenario text. */
export interface Message {
  severity: "error" | "warning";
  text: string;
  /** Such as `forces.coil.between[1]`; empty where there is none. */
  path: string;
  /** Lines and columns start at 1, and are 0 where the text has no such place. */
  line: number;
  column: number;
  /** In UTF-16 code units, as strings and editors count. */
  offset: number;
  length: number;
}

/** An error that has no line, though it may have an offset within a formula. */
export function unplaced(text: string, more: Partial<Message> = {}): Message {
  return { severity: "error", text, path: "", line: 0, column: 0, offset: 0, length: 0, ...more };
}

/** Such as `line 3, column 14 (bodies.bob.mass): must not be negative`. */
export function formatMessage({ text, path, line, column }: Message): string {
  if (line > 0) return `line ${line}, column ${column}${path && ` (${path})`}: ${text}`;
  return path ? `${path}: ${text}` : text;
}

/** Bad input: a scenario, a formula, an option or a link. */
export class InputError extends Error {
  override name = "InputError";
  /** Every error, and the warnings found with them, in the order of the text. */
  readonly messages: readonly Message[];

  constructor(messages: string | readonly Message[]) {
    const all = typeof messages === "string" ? [unplaced(messages)] : messages;
    const errors = all.filter(({ severity }) => severity === "error");
    super(errors.map(formatMessage).join("\n"));
    this.messages = all;
  }

  /** @internal The first error, without its place. */
  get reason(): string {
    return this.messages.find(({ severity }) => severity === "error")?.text ?? this.message;
  }
}

/** The run cannot go on. The simulation stays at its last good time, and earlier times can still be sought. */
export class RunError extends Error {
  override name = "RunError";
}

/** @internal */
export const BROWSERS_NEEDED = "Chrome or Edge 110, Firefox 115, Safari 16.4, or later";

const OVERRUN = "overrun";

/** @internal Work that cannot pause has outlasted the option `patience`. */
export function overrun(patience: number): RunError {
  const text = `one piece of the work, such as a step, took more than ${patience / 1000} s and was stopped to keep the page alive`;
  return new RunError(`${text}; fewer bodies or shorter formulas make it shorter`, { cause: OVERRUN });
}

/** @internal */
export const isOverrun = (error: unknown): error is Error => error instanceof Error && error.cause === OVERRUN;
