import { writeSync } from "node:fs";
import { isatty } from "node:tty";

export const Exit = { done: 0, fault: 1, badInput: 2, stopped: 3 } as const;

/** Blocks until the text is written, so that a slow reader holds the run back instead of filling the memory. */
export function print(text: string): void {
  if (isatty(1)) return void process.stdout.write(text);
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(); // the reader has had enough, as `head` does
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes to standard error. A scenario's text cannot steer the terminal. */
export function printError(text: string): void {
  process.stderr.write(`${text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD")}\n`);
}
