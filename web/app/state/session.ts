// The one player of the page, and signals that follow it.
import { effect, signal } from "@preact/signals";
import type { Message } from "../../engine/errors.ts";
import { Playback } from "../../player/playback.ts";
import type { Show } from "../../player/show/show.ts";
import { Trust } from "../../player/trust.ts";
import { Stage } from "../../player/ui/stage.ts";
import { Transport } from "../../player/ui/transport.ts";
import { theme } from "./appearance.ts";

const TICK_MILLISECONDS = 150;

export const playback = new Playback();
export const stage = new Stage(playback, theme.peek());
export const trust = new Trust(playback);
export const transport = new Transport(playback, trust, theme.peek());

/** Wrapped, since a show stays the same object when only its presentation changes. */
export const staged = signal<{ show?: Show }>({});
export const warnings = signal<readonly Message[]>([]);
/** Changes a few times a second while the picture does, for what shows live numbers. */
export const tick = signal(0);

let timer: ReturnType<typeof setTimeout> | undefined;

trust.enabled = true;
trust.on("change", () => tick.value++);

playback.on("load", (show) => {
  staged.value = { show };
  warnings.value = show.warnings;
});

playback.on("frame", () => {
  timer ??= setTimeout(() => {
    timer = undefined;
    tick.value++;
    const latest = playback.show?.first.usable ? playback.show.warnings : [];
    if (latest.length !== warnings.peek().length) warnings.value = latest;
  }, TICK_MILLISECONDS);
});

effect(() => {
  stage.theme = transport.timeline.theme = theme.value;
  playback.invalidate();
});
