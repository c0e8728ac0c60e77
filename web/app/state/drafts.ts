import { changedRange } from "../text/difference.ts";
import { keysUnder, readStored, writeStored } from "./storage.ts";

/** An edited scenario. Each has its own storage key, so opening another never overwrites it. */
export interface Draft {
  id: string;
  title: string;
  text: string;
  /** While `text` has mistakes, the last text that had none. */
  lastGood?: string;
  /** In milliseconds since 1970. */
  saved: number;
  /** Tells apart the pages that have saved it: each tab, and each reload, has its own. */
  writer?: string;
}

const MAX_VERSIONS = 30;
/** Steady editing keeps a version this often. */
const VERSION_MILLISECONDS = 5 * 60_000;

const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
const writer = newId();
const latestFirst = (a: Draft, b: Draft) => b.saved - a.saved;
const versionKey = ({ id, saved }: Draft) => `version.${id}.${saved}`;

function read(key: string, id: string): Draft | undefined {
  const draft = readStored(key) as Partial<Draft> | null;
  return typeof draft?.text === "string" ? { title: "", saved: 0, ...draft, id, text: draft.text } : undefined;
}

export const readDraft = (id: string) => read(`draft.${id}`, id);

/** The latest first. */
export function listDrafts(): Draft[] {
  return keysUnder("draft.")
    .flatMap((key) => readDraft(key.slice("draft.".length)) ?? [])
    .sort(latestFirst);
}

/** What a draft held earlier, the latest first. */
export function listVersions(id: string): Draft[] {
  return versionKeys(`version.${id}.`).flatMap((key) => read(key, id) ?? []);
}

/** The draft as one page last saved it, even if another has saved over that. */
export function draftAsSavedBy(id: string, page: string | undefined): Draft | undefined {
  return [readDraft(id), ...listVersions(id)].find((draft) => draft && draft.writer === page);
}

/** Undefined if the browser refused. If another tab has changed `last` meanwhile, this becomes a draft beside it. */
export function saveDraft(
  last: Draft | undefined,
  content: Pick<Draft, "title" | "text" | "lastGood">,
): Draft | undefined {
  const stored = last && readDraft(last.id);
  const isOurs = last && (stored?.text ?? last.text) === last.text;
  const draft = { ...content, id: isOurs ? last.id : newId(), saved: Date.now(), writer };
  if (isOurs && stored && deservesVersion(stored, draft)) {
    writeMakingRoom(versionKey(stored), stored);
    for (const key of versionKeys(`version.${draft.id}.`).slice(MAX_VERSIONS)) writeStored(key, undefined);
  }
  return writeMakingRoom(`draft.${draft.id}`, draft) ? draft : undefined;
}

export function deleteDraft(id: string): void {
  for (const key of [`draft.${id}`, ...keysUnder(`version.${id}.`)]) writeStored(key, undefined);
}

const timeOf = (key: string) => Number(key.split(".").at(-1));
const versionKeys = (start: string) => keysUnder(start).sort((a, b) => timeOf(b) - timeOf(a));

/** When another page wrote it, when a large part of it is replaced at once, and now and then. */
function deservesVersion(old: Draft, next: Draft): boolean {
  if (old.writer !== next.writer) return true;
  const { from, to } = changedRange(old.text, next.text);
  const period = (draft: Draft) => Math.floor(draft.saved / VERSION_MILLISECONDS);
  return to - from > old.text.length / 2 || period(old) !== period(next);
}

/** In a full storage, the oldest versions of any draft give way. */
function writeMakingRoom(key: string, draft: Draft): boolean {
  if (writeStored(key, draft)) return true;
  const evicted: [string, unknown][] = [];
  for (const oldest of versionKeys("version.").reverse()) {
    evicted.push([oldest, readStored(oldest)]);
    writeStored(oldest, undefined);
    if (writeStored(key, draft)) return true;
  }
  for (const [name, version] of evicted) writeStored(name, version);
  return false;
}
