// The one player of the page, and signals that follow it.
import { computed, effect, signal } from "@preact/signals";
import type { Message } from "../../engine/errors.ts";
import { Playback } from "../../player/playback.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { Trust } from "../../player/trust.ts";
import { Viewport } from "../../player/ui/viewport.ts";
import { Transport } from "../../player/ui/transport.ts";
import { tab, theme } from "./appearance.ts";

const TICK_MILLISECONDS = 150;

export const playback = new Playback();
export const viewport = new Viewport(playback, theme.peek());
export const trust = new Trust(playback);
export const transport = new Transport(playback, trust, theme.peek());

/** Wrapped, since an ensemble stays the same object when only its presentation changes. */
export const loaded = signal<{ ensemble?: Ensemble }>({});
/** With nothing to draw, the plots get the scene's room, unless the user is about to build one. */
export const isPlotsOnly = computed(() => {
  const { ensemble } = loaded.value;
  return (
    ensemble !== undefined && !ensemble.hasScene && ensemble.presentation.plots.length > 0 && tab.value !== "build"
  );
});
export const warnings = signal<readonly Message[]>([]);
/** Changes a few times a second while the picture does, for what shows live numbers. */
export const tick = signal(0);

let timer: ReturnType<typeof setTimeout> | undefined;

trust.enabled = true;
trust.on("change", () => tick.value++);

playback.on("load", (ensemble) => {
  loaded.value = { ensemble };
  warnings.value = ensemble.warnings;
});

playback.on("frame", () => {
  timer ??= setTimeout(() => {
    timer = undefined;
    tick.value++;
    const latest = playback.ensemble?.first.usable ? playback.ensemble.warnings : [];
    if (latest.length !== warnings.peek().length) warnings.value = latest;
  }, TICK_MILLISECONDS);
});

effect(() => {
  viewport.theme = transport.timeline.theme = theme.value;
  playback.invalidate();
});
