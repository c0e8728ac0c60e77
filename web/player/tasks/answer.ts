import { InputError, RunError } from "../../engine/errors.ts";
import type { StudyReport } from "./study-task.ts";
import type { RunReport } from "./tasks.ts";

/** What has been found so far. */
export interface Findings {
  /** From 0 to 1. */
  progress: number;
  /** Of a sweep, by run; of a fit, the run with the fitted values. */
  runs: (RunReport | undefined)[];
  study?: StudyReport;
  warnings: string[];
}

/** What a plot asks for beyond the runs that are playing: a study, or the runs of a sweep to their end. */
export interface Question {
  /** Stays the same while sliders move. */
  subject: string;
  /** Equal for two questions with the same answer. */
  key: string;
  /** The values of the swept params, by run. */
  swept: Record<string, number | string>[];
  /** Fills `findings` in, and calls `changed` after each addition. Rejects with an InputError or a RunError. */
  work(findings: Findings, signal: AbortSignal, changed: () => void): Promise<void>;
}

const nothing = (): Findings => ({ progress: 0, runs: [], warnings: [] });

/** The work on a question, which can be stopped and started again. */
export class Answer {
  state: "waiting" | "working" | "stopped" | "done" = "waiting";
  findings = nothing();
  /** Why there is no answer, or no whole one. */
  failure = "";
  #job: AbortController | undefined;

  constructor(
    readonly question: Question,
    readonly changed: () => void,
    /** The answer before a slider moved. It stands in for this one meanwhile, so that a plot does not flicker. */
    public earlier?: Answer,
  ) {}

  get isPending(): boolean {
    return this.state === "waiting" || this.state === "working";
  }

  /** Starts from the beginning. Resolves when it is done, well or badly, or stopped. */
  async start(): Promise<void> {
    this.#job?.abort();
    const { signal } = (this.#job = new AbortController());
    Object.assign(this, { state: "working", findings: nothing(), failure: "" });
    this.changed();
    try {
      await this.question.work(this.findings, signal, this.changed);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = error instanceof InputError ? error.reason : (error as Error).message;
      if (!(error instanceof InputError || error instanceof RunError)) throw error;
    } finally {
      if (!signal.aborted) this.#end("done");
    }
  }

  stop(): void {
    this.#job?.abort();
    if (this.isPending) this.#end("stopped");
  }

  #end(state: "done" | "stopped"): void {
    this.state = state;
    this.earlier = undefined;
    this.changed();
  }
}
