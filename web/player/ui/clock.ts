import { InputError } from "../../engine/errors.ts";
import { checkTime } from "../../engine/options.ts";
import { formatTime } from "../paint/numbers.ts";
import type { Playback } from "../playback.ts";
import { element, setText } from "./dom.ts";

/** The time. A click turns it into a field, which takes a number or a formula such as `2*pi*sqrt(L/g)`. */
export function makeClock(playback: Playback): HTMLElement {
  const timer = element("span", { role: "timer" });
  const button = element("button", { type: "button", title: "Type a time" }, timer);
  const input = element("input", { type: "text", spellcheck: "false", "aria-label": "Go to time", hidden: "" });
  const showField = (shown: boolean) => {
    [button.hidden, input.hidden] = [shown, !shown];
    input.setCustomValidity("");
  };
  const enter = () => {
    try {
      const time = playback.ensemble?.first.read(input.value.replace(/(?<=[\d\s])s\s*$/, "")) ?? 0;
      checkTime(time);
      void playback.seek(time);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      input.setCustomValidity(error.reason.replaceAll("`", ""));
      return input.reportValidity();
    }
  };
  button.addEventListener("click", () => {
    playback.pause();
    showField(true);
    input.value = String(Number(playback.time.toPrecision(9)));
    input.focus();
    input.select();
  });
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("blur", () => showField(false));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" && !(event.key === "Enter" && enter())) return;
    event.preventDefault(); // or the same Enter would press the button
    showField(false);
    button.focus();
  });
  playback.on("frame", ({ timing }) =>
    setText(timer, `${formatTime(playback.time, timing.speed * Math.min(1, playback.rate))} s`),
  );
  return element("span", { class: "pd-clock" }, button, input);
}
