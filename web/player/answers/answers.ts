import type { Ensemble } from "../runs/ensemble.ts";
import { Answer } from "../tasks/answer.ts";
import { studyQuestion } from "./study-question.ts";
import { sweepQuestion } from "./sweep-question.ts";

/** The answers behind a player's plots. One that a new ensemble leaves as it is goes on, or stays. */
export class Answers {
  #byKey = new Map<string, Answer>();

  constructor(readonly changed: () => void = () => {}) {}

  /** Gives each plot of the ensemble its answer, and stops those that are no longer wanted. */
  assign(ensemble: Ensemble): void {
    const before = this.#byKey;
    this.#byKey = new Map();
    ensemble.answers = ensemble.presentation.plots.map((plot) => {
      const study = ensemble.description.studies.find(({ name }) => plot.type === "study" && name === plot.study);
      const question = study ? studyQuestion(ensemble, study) : sweepQuestion(ensemble, plot);
      if (!question) return undefined;
      const { key, subject } = question;
      const last = [...before.values()].find((answer) => answer.question.subject === subject);
      const answer =
        this.#byKey.get(key) ??
        before.get(key) ??
        new Answer(question, this.changed, last?.isPending ? last.earlier : last);
      this.#byKey.set(key, answer);
      return answer;
    });
    for (const [key, answer] of before) if (!this.#byKey.has(key)) answer.stop();
  }

  /** Starts those that wait; with `anew`, also those that are under way. Resolves when these are over. */
  async start(anew = false): Promise<void> {
    const due = [...this.#byKey.values()].filter(({ state }) => state === "waiting" || (anew && state === "working"));
    await Promise.all(due.map((answer) => answer.start()));
  }

  dispose(): void {
    for (const answer of this.#byKey.values()) answer.stop();
    this.#byKey.clear();
  }
}
