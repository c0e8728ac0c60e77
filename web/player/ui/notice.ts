import { formatNumber, formatTime } from "../paint/numbers.ts";
import type { Playback } from "../playback.ts";
import { element, setText } from "./dom.ts";

/** Waiting is not mentioned until it has lasted this long, and the text changes no more often. */
const PATIENCE_MILLISECONDS = 400;

/** Says over the scene why it is not moving as it should: loading, seeking, a heavy scene, or a failure. */
export class Notice {
  readonly element: HTMLElement;
  readonly #text = element("span", { role: "status" });
  readonly #figure = element("span");
  readonly #cancel = element("button", { type: "button" }, "Stop");
  readonly #playback: Playback;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #slow = false;

  constructor(playback: Playback) {
    this.#playback = playback;
    this.element = element("div", { class: "pd-notice", hidden: "" }, this.#text, this.#figure, this.#cancel);
    this.#cancel.addEventListener("click", () => playback.cancel());
    playback.on("state", () => this.#schedule());
    playback.on("frame", () => this.#schedule());
  }

  dispose(): void {
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    const wasWaiting = this.#playback.loading || this.#playback.seeking;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#update(wasWaiting);
    }, PATIENCE_MILLISECONDS);
  }

  #update(wasWaiting: boolean): void {
    const { show, loading, seeking, playing, achieved } = this.#playback;
    const failure = show?.runs.find((run) => run.failure && run.failure.time <= show.time)?.failure;
    const waiting = wasWaiting && (loading || seeking);
    this.#slow = playing && achieved < (this.#slow ? 0.9 : 0.75);
    let [text, figure] = ["", ""];
    if (waiting && loading) text = "Loading…";
    else if (waiting && show) [text, figure] = ["Computing…", `${formatTime(show.time, show.pace.speed)} s`];
    else if (failure) text = failure.error.message;
    else if (this.#slow) {
      [text, figure] = ["Playing slower, with the same accuracy:", `${formatNumber(100 * achieved, 2)}% of full speed`];
    }
    setText(this.#text, text);
    setText(this.#figure, figure);
    this.#cancel.hidden = !waiting;
    this.element.hidden = !text;
    this.element.classList.toggle("pd-failed", !waiting && failure !== undefined);
    if (loading || seeking) this.#schedule();
  }
}
