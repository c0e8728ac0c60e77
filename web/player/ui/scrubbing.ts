// Sideways drags that never mistake a scrolling finger for one. Their targets need `touch-action: pan-y`.
import { clamp } from "../paint/numbers.ts";
import { element } from "./dom.ts";

export interface Scrubber {
  start?(): void;
  move(event: MouseEvent): void;
  end?(): void;
}

/** How far a finger must go sideways before it scrubs. */
const SLOP_PIXELS = 10;
/** Half the width of a slider's thumb, which stays within the track. */
export const THUMB_INSET = 7;

/** A mouse scrubs from the press on. A finger does once it has clearly moved sideways, or when it taps. */
export function listenForScrubbing(target: HTMLElement, scrubber: Scrubber): void {
  let press: PointerEvent | undefined;
  let state: "undecided" | "scrubbing" | "over" = "over";
  const start = (event: PointerEvent) => {
    state = "scrubbing";
    target.setPointerCapture(event.pointerId);
    scrubber.start?.();
    scrubber.move(event);
  };
  const end = () => {
    if (state === "scrubbing") scrubber.end?.();
    state = "over";
  };
  target.addEventListener("pointerdown", (event) => {
    end();
    if (event.button !== 0 || !event.isPrimary) return;
    press = event;
    if (event.pointerType === "mouse") start(event);
    else state = "undecided";
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const [across, down] = [Math.abs(event.clientX - press.clientX), Math.abs(event.clientY - press.clientY)];
    if (state === "scrubbing") scrubber.move(event);
    else if (state === "undecided" && event.buttons && across > Math.max(SLOP_PIXELS, 2 * down)) start(event);
  });
  target.addEventListener("pointerup", () => state === "scrubbing" && end());
  target.addEventListener("pointercancel", end);
  // The browser sends no click for a touch that scrolled, or that only stopped a scroll.
  target.addEventListener("click", (event) => {
    if (state !== "undecided") return;
    state = "scrubbing";
    scrubber.start?.();
    scrubber.move(event);
    end();
  });
}

/** Wraps a range input and takes over its pointer, since a native one jumps to a finger before a scroll begins. */
export function scrollSafeRange(input: HTMLInputElement, hooks: Omit<Scrubber, "move"> = {}): HTMLElement {
  const wrapper = element("div", { class: "pd-range" }, input);
  listenForScrubbing(wrapper, {
    ...hooks,
    move({ clientX }) {
      const { left, width } = input.getBoundingClientRect();
      const share = clamp((clientX - left - THUMB_INSET) / (width - 2 * THUMB_INSET), 0, 1);
      const before = input.value;
      input.valueAsNumber = Number(input.min) + share * (Number(input.max) - Number(input.min));
      if (input.value !== before) input.dispatchEvent(new Event("input"));
    },
  });
  wrapper.addEventListener("mousedown", (event) => {
    event.preventDefault();
    input.focus({ preventScroll: true });
  });
  return wrapper;
}
