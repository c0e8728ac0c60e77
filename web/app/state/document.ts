// The open scenario. Its text is the single source of truth, and every kind of edit goes through here.
import { batch, computed, signal } from "@preact/signals";
import { InputError, isOverrun, RunError, unplaced, type Message } from "../../engine/errors.ts";
import { loadMotion } from "../../engine/load.ts";
import { mergeOverrides, type Overrides } from "../../engine/options.ts";
import type { ViewState } from "../../engine/view-state.ts";
import { mechanicsOf, DEFAULT_PATIENCE } from "../../player/playback.ts";
import { prefersReducedMotion } from "../../player/ui/dom.ts";
import { withParams } from "../text/study-edits.ts";
import { History } from "../text/history.ts";
import { inline, parse, valueAt } from "../text/json.ts";
import { question, selection, tab, showToast } from "./appearance.ts";
import { readDraft, saveDraft, type Draft } from "./drafts.ts";
import { playback, viewport, loaded } from "./session.ts";

const TYPING_MILLISECONDS = 300;

/** What the viewport shows while an opened text has never loaded. */
export const EMPTY_SCENARIO = "{}";

/** Counts the scenarios that were opened, for state that belongs to one of them. */
export const openCount = signal(0);
export const text = signal("");
/** What the sliders and a link have changed, beside the text. */
export const overrides = signal<Overrides>({});
/** Undefined until the first edit. */
export const draft = signal<Draft | undefined>(undefined);
/** Why the text is not in the viewport; empty if it is. */
export const problems = signal<readonly Message[]>([]);
/** Whether the only problem is that the scenario held up the page for too long. */
export const hasOverrun = signal(false);
export const steps = signal({ undo: false, redo: false });
/** Whether there are edits that the browser would not store. */
export const isUnsaved = signal(false);
export const written = computed(() => parse(text.value));
export const title = computed(() => {
  const given = written.value ? written.value.title : playback.ensemble?.description.title;
  return (typeof given === "string" && given.trim()) || "Untitled";
});

let history = new History();
let lastGood: string | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

playback.on("failure", (error) => {
  if (playback.ensemble) return; // a run that only failed keeps its ensemble, and the viewport reports it
  loaded.value = {};
  hasOverrun.value = isOverrun(error);
  problems.value = [unplaced(`${error.message}.`)];
});

playback.on("adopt", (params) => {
  const values = Object.entries(params).map(([name, value]) => [name, Number(value.toPrecision(12))] as const);
  // Also where the text has these values already, and a slider has moved away from them.
  const set = Object.entries(overrides.value.set ?? {}).filter(([name]) => !(name in params));
  const next = withParams(text.value, Object.fromEntries(values));
  overrides.value = { ...overrides.value, set: Object.fromEntries(set) };
  void (next === text.value ? reload() : edit(next));
});

export interface Opening {
  text: string;
  overrides?: Overrides;
  /** With a time it opens paused there. */
  time?: number;
  draft?: Draft;
  paused?: boolean;
  view?: ViewState;
}

/** Opens another scenario. The previous one remains as a draft, if it was edited. */
export async function open(opening: Opening): Promise<void> {
  history = new History();
  playback.previewer.end();
  lastGood = opening.draft?.lastGood;
  playback.patience = DEFAULT_PATIENCE;
  batch(() => {
    text.value = opening.text.replace(/\r\n?/g, "\n");
    overrides.value = opening.overrides ?? {};
    draft.value = opening.draft;
    openCount.value++;
    selection.value = question.value = undefined;
    isUnsaved.value = false;
    steps.value = { undo: false, redo: false };
  });
  const wanted = text.value;
  let isOn = await reload(opening.time ?? 0);
  if (text.value !== wanted) return;
  if (!isOn && problems.value.length > 0) {
    tab.value = "text";
    if (lastGood) isOn = await playback.load(lastGood).catch(() => false);
    if (!isOn && text.value === wanted) await playback.load(EMPTY_SCENARIO);
  }
  if (!isOn) return playback.pause();
  viewport.viewState = opening.view ?? {};
  playback.configure({ loop: playback.ensemble?.presentation.view.loop ?? true });
  if (opening.time || opening.paused || prefersReducedMotion() || tab.value === "build") playback.pause();
  else playback.play();
}

/** Loads the open scenario again, with no limit on how long it may block the page. */
export async function runAnyway(): Promise<void> {
  playback.patience = Infinity;
  if (await reload(0)) playback.play();
}

/** Replaces the text. Resolves once it is in the viewport, or is known to be wrong. */
export async function edit(next: string, gesture?: object | "typing"): Promise<void> {
  if (next === text.value) return;
  history.record(text.value, gesture);
  replaceText(next);
  if (gesture !== "typing") return void (await reload());
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => void reload(), TYPING_MILLISECONDS);
}

/** Edits by a function of the text. If that refuses, the user is told why. */
export function change(make: (text: string) => string): Promise<void> {
  try {
    return edit(make(text.value));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    showToast(error.message);
    return Promise.resolve();
  }
}

let checkedEdits: Promise<unknown> = Promise.resolve();

/**
 * For the canvas, whose tools need a scenario that loads: makes the edit only if the result does, and else resolves to
 * the reason. Such edits run one after another.
 */
export function editIfValid(make: (text: string) => string, gesture?: object): Promise<string | undefined> {
  const attempt = async (): Promise<string | undefined> => {
    const before = text.value;
    try {
      const next = make(before);
      (await loadMotion(next, { ...overrides.value, patience: playback.patience })).dispose();
      if (text.value === before) await edit(next, gesture);
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.reason;
      throw error;
    }
  };
  const result = checkedEdits.then(attempt);
  checkedEdits = result.catch(() => undefined);
  return result;
}

/** The open scenario is no longer saved if its draft was deleted, here or in another tab. */
export function forgetDeletedDraft(): void {
  if (draft.value && !readDraft(draft.value.id)) draft.value = undefined;
}

export function stepHistory(direction: "undo" | "redo"): void {
  const other = history.stepHistory(direction, text.value);
  if (other === undefined) return;
  replaceText(other);
  void reload();
}

/** Reruns with other overrides. If they are refused, the last ones stay, and it resolves to the reason. */
export async function override(next: Overrides): Promise<string | undefined> {
  const [before, wasGood] = [overrides.value, problems.value.length === 0];
  overrides.value = next;
  await reload();
  if (!wasGood || problems.value.length === 0) return undefined;
  const reason = problems.value.find(({ severity }) => severity === "error")?.text;
  batch(() => {
    overrides.value = before;
    problems.value = [];
  });
  return reason;
}

export function setParam(name: string, value: number | string): Promise<string | undefined> {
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
  if (!saved && !isUnsaved.value) showToast("This browser will not keep your draft. Save it as a file.");
  isUnsaved.value = !saved;
  if (saved) draft.value = saved;
}

/** A paused run is shown at the same time again. A playing one starts over, unless only its presentation changed. */
function timeToKeep(): number {
  const { ensemble, playing, time } = playback;
  if (!ensemble || (!playing && tab.value === "build")) return 0;
  return !playing || mechanicsOf(text.value, overrides.value) === mechanicsOf(ensemble.text, ensemble.overrides)
    ? time
    : 0;
}

async function reload(time = timeToKeep()): Promise<boolean> {
  clearTimeout(typingTimer);
  const wanted = text.value;
  try {
    const isOn = await playback.load(wanted, overrides.value, { time });
    const wasStopped = !isOn && !playback.loading && playback.ensemble?.text !== wanted;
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
