// The address always holds the open scenario as a share link, so that bookmarks and the Back button work.
import { effect } from "@preact/signals";
import { InputError } from "../../engine/errors.ts";
import { exampleText, examples } from "../../engine/examples.ts";
import { decodeLink, encodeLink, isLink, MAX_LINK_LENGTH } from "../../engine/link.ts";
import { dialog, showToast } from "./appearance.ts";
import { draftAsSavedBy, listDrafts, type Draft } from "./drafts.ts";
import { commitPendingField } from "./pending-field.ts";
import { readStored, writeStored } from "./storage.ts";
import { draft, forgetDeletedDraft, isUnsaved, open, overrides, text, title, type Opening } from "./document.ts";

const FIRST_EXAMPLE = "double-pendulum";
/** Browsers limit how often the address may change. */
const SETTLE_MILLISECONDS = 400;

let timer: ReturnType<typeof setTimeout> | undefined;
/** The text and overrides that the address gave. While they are unchanged it is not rewritten, so it keeps its time. */
let asOpened: unknown[] = [];
let wasTooLong = false;

/** What an entry of the browser's history knows of its draft. */
interface HistoryState {
  draft?: string;
  writer?: string;
}

const stateOf = (saved: Draft | undefined): HistoryState => ({ draft: saved?.id, writer: saved?.writer });
const presentState = () => (history.state ?? {}) as HistoryState;

export function baseAddress(): string {
  return location.href.replace(/[?#].*/s, "");
}

function writeAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  if (asOpened[0] === text.value && asOpened[1] === overrides.value) return;
  const base = baseAddress();
  const isTooLong = text.value.length > MAX_LINK_LENGTH;
  if (isTooLong && !wasTooLong)
    showToast("This scenario is too long for the address bar. To keep it, save it as a file.");
  wasTooLong = isTooLong;
  const address = isTooLong ? base : encodeLink(text.value, { ...overrides.value, base });
  history.replaceState(history.state, "", address);
}

/** Opens another scenario as a new entry in the browser's history. */
export function visit(opening: Opening): Promise<void> {
  if (isUnsaved.value && !confirm("Your edits could not be kept as a draft. Leave them?")) return Promise.resolve();
  if (timer) writeAddress();
  history.pushState(stateOf(opening.draft), "");
  asOpened = [];
  dialog.value = undefined;
  return open(opening);
}

function defaultOpening(): Opening {
  const latest = listDrafts().at(0);
  return latest ? { text: latest.text, draft: latest } : { text: exampleText(FIRST_EXAMPLE) ?? examples[0].text };
}

/** Undefined where the address names nothing, or nothing that can be read. */
function openingOfAddress(): Opening | undefined {
  const { draft: id, writer } = presentState();
  const own = id ? draftAsSavedBy(id, writer) : undefined;
  try {
    if (isLink(location.hash)) {
      const { text: linked, time, paused, view, ...changes } = decodeLink(location.hash);
      // The draft is saved at every key, and the address a little later.
      const same = own ?? (draft.value?.text === linked ? draft.value : undefined);
      return { text: same?.text ?? linked, draft: same, time, paused, view, overrides: changes };
    }
    const example = new URLSearchParams(location.search).get("example");
    if (own || example === null) return own && { text: own.text, draft: own };
    const found = exampleText(example);
    if (found === undefined) throw new InputError(`there is no example named ${example}`);
    return { text: found };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    dialog.value = { refusal: error.message };
    return undefined;
  }
}

function openAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  const opening = openingOfAddress();
  if (!opening && text.value) return;
  void open(opening ?? defaultOpening());
  asOpened = isLink(location.hash) && !draft.value ? [text.value, overrides.value] : [];
}

/** A reload asks for the address as it was before `beforeunload`, so what changes then is passed on in the tab's storage. */
function keepForReload(): void {
  const from = location.href;
  commitPendingField();
  if (timer) writeAddress();
  writeStored("reload", { from, address: location.href, state: presentState() }, "sessionStorage");
}

function resumeAfterReload(): void {
  const kept = readStored("reload", "sessionStorage") as { from: string; address: string; state: HistoryState } | null;
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  writeStored("reload", undefined, "sessionStorage");
  if (navigation?.type === "reload" && kept?.from === location.href) history.replaceState(kept.state, "", kept.address);
}

export function followAddress(): void {
  resumeAfterReload();
  openAddress();
  addEventListener("popstate", () => {
    dialog.value = undefined;
    openAddress();
  });
  addEventListener("beforeunload", (event) => {
    keepForReload();
    if (isUnsaved.value) event.preventDefault();
  });
  addEventListener("pagehide", commitPendingField);
  addEventListener("storage", forgetDeletedDraft);
  effect(() => {
    document.title = `${title.value} · Pendula`;
  });
  effect(() => {
    const [next, present] = [stateOf(draft.value), presentState()];
    if (next.draft !== present.draft || next.writer !== present.writer) history.replaceState(next, "");
  });
  effect(() => {
    void [text.value, overrides.value];
    timer ??= setTimeout(writeAddress, SETTLE_MILLISECONDS);
  });
}
