const MAX_STEPS = 500;
const MAX_CHARACTERS = 40_000_000;
/** Typing that pauses for longer starts a new step. */
const BURST_MILLISECONDS = 700;

/** Undo and redo, as whole texts: that is what lets typing and the canvas share one history. */
export class History {
  readonly past: string[] = [];
  readonly future: string[] = [];
  #gesture: unknown;
  #time = 0;

  /** Notes that `before` was just replaced. Changes of one `gesture`, a drag or a burst of typing, are one step. */
  record(before: string, gesture?: object | "typing"): void {
    const now = performance.now();
    const isPause = gesture === "typing" && now - this.#time > BURST_MILLISECONDS;
    if (gesture === undefined || gesture !== this.#gesture || isPause) this.past.push(before);
    while (this.past.length > Math.min(MAX_STEPS, 2 + MAX_CHARACTERS / before.length)) this.past.shift();
    this.future.length = 0;
    this.#gesture = gesture;
    this.#time = now;
  }

  /** The text to put in place of `present`, if there is one. */
  stepHistory(direction: "undo" | "redo", present: string): string | undefined {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    this.#gesture = undefined;
    if (from.length > 0) to.push(present);
    return from.pop();
  }
}
