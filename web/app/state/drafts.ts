import { keysUnder, recall, remember } from "./storage.ts";

/** Work that has been edited. Each has a key of its own, so opening something else never overwrites it. */
export interface Draft {
  id: string;
  title: string;
  text: string;
  /** While `text` has mistakes, the last text that had none. */
  lastGood?: string;
  /** In milliseconds since 1970. */
  saved: number;
}

export function readDraft(id: string): Draft | undefined {
  const draft = recall(`draft.${id}`) as Partial<Draft> | null;
  return typeof draft?.text === "string" ? { title: "", saved: 0, ...draft, id, text: draft.text } : undefined;
}

/** The latest first. */
export function listDrafts(): Draft[] {
  const drafts = keysUnder("draft.").flatMap((key) => readDraft(key.slice("draft.".length)) ?? []);
  return drafts.sort((a, b) => b.saved - a.saved);
}

/** Undefined if the browser refused. If another tab has changed `last` meanwhile, this becomes a draft beside it. */
export function saveDraft(last: Draft | undefined, work: Omit<Draft, "id" | "saved">): Draft | undefined {
  const isOurs = last && (readDraft(last.id)?.text ?? last.text) === last.text;
  const id = isOurs ? last.id : Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  const draft = { ...work, id, saved: Date.now() };
  return remember(`draft.${id}`, draft) ? draft : undefined;
}

export function deleteDraft(id: string): void {
  remember(`draft.${id}`, undefined);
}
