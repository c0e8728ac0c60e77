// The scenario being worked on. Its text is the one source: every way of editing comes through here.
import { batch, computed, signal } from "@preact/signals";
import { InputError, isOverrun, RunError, unplaced, type Message } from "../../engine/errors.ts";
import { mergeOverrides, type Overrides } from "../../engine/options.ts";
import { mechanicsOf, USUAL_PATIENCE } from "../../player/playback.ts";
import { prefersReducedMotion } from "../../player/ui/dom.ts";
import { History } from "../text/history.ts";
import { inline, parse, valueAt } from "../text/json.ts";
import { selection, tab, tell } from "./appearance.ts";
import { saveDraft, type Draft } from "./drafts.ts";
import { playback, stage, staged } from "./session.ts";

const TYPING_MILLISECONDS = 300;

export const text = signal("");
/** What the sliders and a link have changed, beside the text. */
export const overrides = signal<Overrides>({});
/** Undefined until the first edit. */
export const draft = signal<Draft | undefined>(undefined);
/** Why the text is not on the stage; empty if it is. */
export const problems = signal<readonly Message[]>([]);
/** Whether the only problem is that the scenario held up the page for too long. */
export const hasOverrun = signal(false);
export const steps = signal({ undo: false, redo: false });
/** Whether there are edits that the browser would not store. */
export const isUnsaved = signal(false);
export const written = computed(() => parse(text.value));
export const title = computed(() => {
  const given = written.value ? written.value.title : playback.show?.description.title;
  return (typeof given === "string" && given.trim()) || "Untitled";
});

let history = new History();
let lastGood: string | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

playback.on("failure", (error) => {
  if (playback.show) return; // the stage tells of a run that cannot go on
  staged.value = {};
  hasOverrun.value = isOverrun(error);
  problems.value = [unplaced(`${error.message}.`)];
});

export interface Opening {
  text: string;
  overrides?: Overrides;
  /** With a time it opens paused there. */
  time?: number;
  draft?: Draft;
  paused?: boolean;
}

/** Starts on other work. What came before lives on as a draft, if it was edited. */
export async function open(opening: Opening): Promise<void> {
  history = new History();
  lastGood = opening.draft?.lastGood;
  playback.patience = USUAL_PATIENCE;
  batch(() => {
    text.value = opening.text.replace(/\r\n?/g, "\n");
    overrides.value = opening.overrides ?? {};
    draft.value = opening.draft;
    selection.value = undefined;
    isUnsaved.value = false;
    steps.value = { undo: false, redo: false };
  });
  const wanted = text.value;
  let isOn = await restage(opening.time ?? 0);
  if (text.value !== wanted) return;
  if (!isOn && problems.value.length > 0) {
    tab.value = "text";
    if (lastGood) isOn = await playback.load(lastGood).catch(() => false);
  }
  if (!isOn) return playback.pause();
  stage.viewpoint.fit(true);
  stage.layers = {};
  playback.configure({ rate: 1, loop: playback.show?.presentation.view.loop ?? true });
  if (opening.time || opening.paused || prefersReducedMotion() || tab.value === "build") playback.pause();
  else playback.play();
}

/** Lets the present work hold up the page for as long as it needs. */
export async function runAnyway(): Promise<void> {
  playback.patience = Infinity;
  if (await restage(0)) playback.play();
}

/** Replaces the text. Resolves once it is on the stage, or is known to be wrong. */
export async function edit(next: string, gesture?: object | "typing"): Promise<void> {
  if (next === text.value) return;
  history.record(text.value, gesture);
  replaceText(next);
  if (gesture !== "typing") return void (await restage());
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => void restage(), TYPING_MILLISECONDS);
}

/** Edits by a function of the text. If that refuses, the user is told why. */
export function change(make: (text: string) => string): Promise<void> {
  try {
    return edit(make(text.value));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(error.message);
    return Promise.resolve();
  }
}

export function travel(direction: "undo" | "redo"): void {
  const other = history.travel(direction, text.value);
  if (other === undefined) return;
  replaceText(other);
  void restage();
}

/** Reruns with other overrides. If they are refused, the last ones stay. */
export async function override(next: Overrides): Promise<void> {
  const [before, wasGood] = [overrides.value, problems.value.length === 0];
  overrides.value = next;
  await restage();
  if (!wasGood || problems.value.length === 0) return;
  tell(problems.value.find(({ severity }) => severity === "error")?.text ?? "");
  batch(() => {
    overrides.value = before;
    problems.value = [];
  });
}

export function tune(name: string, value: number | string): Promise<void> {
  return override(mergeOverrides(overrides.value, { set: { [name]: value } }));
}

function replaceText(next: string): void {
  const before = written.value ?? parse(lastGood ?? "");
  batch(() => {
    text.value = next;
    steps.value = { undo: history.past.length > 0, redo: history.future.length > 0 };
    // What is edited in the text must take effect, so its override ends.
    const isSame = (...path: string[]) =>
      !written.value || inline(valueAt(before, path)) === inline(valueAt(written.value, path));
    const { set = {}, ...settings } = overrides.value;
    overrides.value = {
      ...Object.fromEntries(Object.entries(settings).filter(([key]) => isSame("run", key))),
      set: Object.fromEntries(Object.entries(set).filter(([name]) => isSame("params", name))),
    };
    store();
  });
}

function store(): void {
  const work = { title: title.value, text: text.value, lastGood: lastGood === text.value ? undefined : lastGood };
  const saved = saveDraft(draft.value, work);
  if (!saved && !isUnsaved.value) tell("This browser will not keep your draft. Save it as a file.");
  isUnsaved.value = !saved;
  if (saved) draft.value = saved;
}

/** A paused run is shown at the same time again. A playing one starts over, unless only its presentation changed. */
function timeToKeep(): number {
  const { show, playing, time } = playback;
  if (!show || (!playing && tab.value === "build")) return 0;
  return !playing || mechanicsOf(text.value, overrides.value) === mechanicsOf(show.text, show.overrides) ? time : 0;
}

async function restage(time = timeToKeep()): Promise<boolean> {
  clearTimeout(typingTimer);
  const wanted = text.value;
  try {
    const isOn = await playback.load(wanted, overrides.value, { time });
    const wasStopped = !isOn && !playback.loading && playback.show?.text !== wanted;
    if (wasStopped) throw new InputError("Loading was stopped. An edit starts it again.");
    if (!isOn) return false;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    if (text.value !== wanted) return false;
    hasOverrun.value = isOverrun(error);
    problems.value = error instanceof InputError ? error.messages : [unplaced(error.message)];
    return false;
  }
  problems.value = [];
  lastGood = wanted;
  if (draft.value?.lastGood) store();
  return true;
}
