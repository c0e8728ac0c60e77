import type { Answer } from "../tasks/answer.ts";
import { element, setText } from "./dom.ts";

/** Quick work shows no progress, which would only flicker under a slider. */
const DELAY_MILLISECONDS = 300;

/** Under a plot: the progress of its answer with a Stop, or else what went wrong. */
export class AnswerStatus {
  readonly element: HTMLElement;
  readonly #text = element("span", { role: "status" });
  readonly #bar = element("progress", { "aria-label": "Progress" });
  readonly #button = element("button", { type: "button" });
  #answer: Answer | undefined;
  #isLate = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.element = element("div", { class: "pd-notice pd-answer", hidden: "" }, this.#text, this.#bar, this.#button);
    this.#button.addEventListener("click", () =>
      this.#answer?.isPending ? this.#answer.stop() : void this.#answer?.start(),
    );
  }

  show(answer: Answer | undefined): void {
    if (answer !== this.#answer) {
      clearTimeout(this.#timer);
      [this.#answer, this.#isLate] = [answer, false];
      this.#timer = setTimeout(() => {
        this.#isLate = true;
        this.show(answer);
      }, DELAY_MILLISECONDS);
    }
    const isWorking = answer?.isPending === true && this.#isLate;
    const isStopped = answer?.state === "stopped";
    const notes = answer?.state === "done" ? [answer.failure, ...answer.findings.warnings] : [];
    const text = isStopped ? "Stopped." : notes.filter(Boolean).join(" ").replaceAll("`", "");
    setText(this.#text, text);
    setText(this.#button, isStopped ? "Start again" : "Stop");
    this.#bar.value = answer?.findings.progress ?? 0;
    this.#bar.hidden = !isWorking;
    this.#button.hidden = !isWorking && !isStopped;
    this.element.hidden = !isWorking && !text;
    this.element.classList.toggle("pd-failed", Boolean(answer?.failure));
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }
}
