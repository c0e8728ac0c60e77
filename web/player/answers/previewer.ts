import { InputError, RunError } from "../../engine/errors.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { Preview } from "./preview.ts";
import type { StudyReport } from "../tasks/study-task.ts";

/** Keeps the scene on a chosen row of a study, also while sliders change the answer. */
export class Previewer {
  preview: Preview | undefined;
  choice: { study: string; row: number } | undefined;
  /** Why the chosen row cannot be shown. */
  failure = "";
  #loading: { report: StudyReport; row: number; of: Ensemble; controller: AbortController } | undefined;

  constructor(readonly changed: () => void) {}

  choose(ensemble: Ensemble, study: string, row: number): void {
    this.choice = { study, row };
    this.follow(ensemble);
  }

  /** Call it whenever the ensemble or an answer has changed. */
  follow(ensemble: Ensemble): void {
    const { choice } = this;
    const answer = choice && ensemble.answerTo(choice.study);
    if (!choice || answer?.isPending) return;
    const report = answer?.findings.study;
    if (!report || !Preview.canShow(report, choice.row)) return this.end();
    const last = this.#loading;
    if (last?.report === report && last.row === choice.row && last.of === ensemble) return;
    last?.controller.abort();
    const controller = new AbortController();
    this.#loading = { report, row: choice.row, of: ensemble, controller };
    Preview.load(ensemble, report, choice.row, controller.signal).then(
      (preview) => (controller.signal.aborted ? preview.dispose() : this.#replace(preview)),
      (error: unknown) => {
        if (controller.signal.aborted) return;
        if (!(error instanceof InputError || error instanceof RunError)) throw error;
        this.#replace(undefined, error.message);
      },
    );
  }

  end(): void {
    if (!this.choice) return;
    this.#loading?.controller.abort();
    this.choice = this.#loading = undefined;
    this.#replace(undefined);
  }

  #replace(preview: Preview | undefined, failure = ""): void {
    this.preview?.dispose();
    this.preview = preview;
    this.failure = failure;
    this.changed();
  }
}
