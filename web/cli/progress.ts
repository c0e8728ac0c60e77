import { isatty } from "node:tty";

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;
const WIDTH = 30;

/** A bar on standard error, where that is a terminal and the work is long enough to wait for. */
export class ProgressBar {
  readonly #runs: number;
  readonly #running = new Map<number, number>();
  readonly #started = performance.now();
  #finished = 0;
  #due = isatty(2) && process.env.TERM !== "dumb" ? this.#started + QUIET_MILLISECONDS : Infinity;
  #shown = false;

  constructor(runs: number) {
    this.#runs = runs;
  }

  update(run: number, share: number, finished: boolean): void {
    this.#running.set(run, Math.min(1, share));
    if (finished && this.#running.delete(run)) this.#finished++;
    const now = performance.now();
    if (now < this.#due) return;
    this.#due = now + REDRAW_MILLISECONDS;
    this.#shown = true;
    process.stderr.write(`\r${this.#line(now).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  /** Makes room for other output. */
  clear(): void {
    if (this.#shown) process.stderr.write("\r\x1b[K");
    this.#shown = false;
  }

  #line(now: number): string {
    const done = [...this.#running.values()].reduce((a, b) => a + b, this.#finished) / this.#runs;
    const parts = [`${"█".repeat(Math.round(done * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(100 * done)}%`];
    if (this.#runs > 1) parts.push(`${this.#finished} of ${this.#runs} runs`);
    if (done > 0.01) parts.push(`${Math.ceil(((now - this.#started) / 1000) * (1 / done - 1))} s left`);
    return parts.join(", ");
  }
}
