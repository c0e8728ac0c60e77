import { formatNumber, formatTime } from "../paint/numbers.ts";
import type { Playback } from "../playback.ts";
import { element, setText } from "./dom.ts";

/** Waiting is not mentioned until it has lasted this long, and the text changes no more often. */
const DELAY_MILLISECONDS = 400;

/** Says under the scene why it is not moving as it should: loading, seeking, a heavy scene, a failure or a warning. */
export class Notice {
  readonly element: HTMLElement;
  readonly #text = element("span", { role: "status" });
  readonly #detail = element("span");
  readonly #button = element("button", { type: "button" });
  readonly #playback: Playback;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #slow = false;
  /** The warnings of this ensemble that the user has seen. */
  #dismissed = 0;
  #act = () => {};

  constructor(playback: Playback) {
    this.#playback = playback;
    this.element = element("div", { class: "pd-notice", hidden: "" }, this.#text, this.#detail, this.#button);
    this.#button.addEventListener("click", () => {
      this.#act();
      this.#update(false);
    });
    playback.on("load", () => (this.#dismissed = 0));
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
    }, DELAY_MILLISECONDS);
  }

  #update(wasWaiting: boolean): void {
    const { ensemble, loading, seeking, playing, achieved, loop, previewer } = this.#playback;
    const failure = ensemble?.runs.find((run) => run.failure && run.failure.time <= ensemble.time)?.failure;
    const waiting = wasWaiting && (loading || seeking);
    this.#slow = playing && achieved < (this.#slow ? 0.9 : 0.75);
    const warnings = ensemble?.first.usable ? ensemble.runWarnings : [];
    const preview = previewer.preview?.caption ?? previewer.failure;
    let [text, detail, action] = ["", "", waiting ? "Stop" : ""];
    this.#act = () => this.#playback.cancel();
    if (waiting && loading) text = "Loading…";
    else if (waiting && ensemble)
      [text, detail] = ["Computing…", `${formatTime(ensemble.time, ensemble.timing.speed)} s`];
    else if (preview) [text, action, this.#act] = [preview, "Back to the run", () => previewer.end()];
    else if (failure) text = failure.error.message;
    else if (warnings.length > this.#dismissed) {
      [text, action] = [warnings[this.#dismissed].text.replaceAll("`", ""), "Dismiss"];
      this.#act = () => this.#dismissed++;
    } else if (loop && ensemble?.pulled && ensemble.time >= ensemble.end)
      text = "Not looping, to keep your pull. Play starts again without it.";
    else if (this.#slow) {
      [text, detail] = ["Playing slower, with the same accuracy:", `${formatNumber(100 * achieved, 2)}% of full speed`];
    }
    setText(this.#text, text);
    setText(this.#detail, detail);
    setText(this.#button, action);
    this.#button.hidden = !action;
    this.element.hidden = !text;
    this.element.classList.toggle("pd-waiting", waiting);
    this.element.classList.toggle("pd-failed", !waiting && failure !== undefined);
    if (loading || seeking) this.#schedule();
  }
}
