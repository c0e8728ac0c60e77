// The address always holds the work as a share link, so that it can be bookmarked, and back and forward work.
import { effect } from "@preact/signals";
import { InputError } from "../../engine/errors.ts";
import { exampleText, examples } from "../../engine/examples.ts";
import { decodeLink, encodeLink, isLink } from "../../engine/link.ts";
import { dialog } from "./appearance.ts";
import { listDrafts, readDraft } from "./drafts.ts";
import { draft, isUnsaved, open, overrides, text, title, type Opening } from "./work.ts";

const FIRST_EXAMPLE = "double-pendulum";
/** Browsers limit how often the address may change, and how long it may be. */
const SETTLE_MILLISECONDS = 400;
const LONGEST_TEXT = 500_000;

let timer: ReturnType<typeof setTimeout> | undefined;
/** The work that the address was opened with. While it is unchanged, so is the address, with its time and its edits. */
let asOpened: unknown[] = [];

export function baseAddress(): string {
  return location.href.replace(/[?#].*/s, "");
}

function writeAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  if (asOpened[0] === text.value && asOpened[1] === overrides.value) return;
  const base = baseAddress();
  const address = text.value.length > LONGEST_TEXT ? base : encodeLink(text.value, { ...overrides.value, base });
  history.replaceState(history.state, "", address);
}

/** Opens other work as a new step in the browser's history. */
export function visit(opening: Opening): Promise<void> {
  if (isUnsaved.value && !confirm("Your edits could not be kept as a draft. Leave them?")) return Promise.resolve();
  if (timer) writeAddress();
  history.pushState({ draft: opening.draft?.id }, "");
  asOpened = [];
  dialog.value = undefined;
  return open(opening);
}

function usualOpening(): Opening {
  const latest = listDrafts().at(0);
  return latest ? { text: latest.text, draft: latest } : { text: exampleText(FIRST_EXAMPLE) ?? examples[0].text };
}

/** Undefined where the address names nothing, or nothing that can be read. */
function openingOfAddress(): Opening | undefined {
  const id = (history.state as { draft?: string } | null)?.draft;
  const own = id ? readDraft(id) : undefined;
  try {
    if (isLink(location.hash)) {
      const { text: linked, time, ...changes } = decodeLink(location.hash);
      // The draft is saved at every key, and the address a little later.
      const same = own ?? (draft.value?.text === linked ? draft.value : undefined);
      return { text: same?.text ?? linked, draft: same, time, overrides: changes };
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
  void open(opening ?? usualOpening());
  asOpened = isLink(location.hash) && !draft.value ? [text.value, overrides.value] : [];
}

export function followAddress(): void {
  openAddress();
  addEventListener("popstate", () => {
    dialog.value = undefined;
    openAddress();
  });
  addEventListener("beforeunload", (event) => isUnsaved.value && event.preventDefault());
  effect(() => {
    document.title = `${title.value} · Pendula`;
  });
  effect(() => {
    const id = draft.value?.id;
    if (id !== (history.state as { draft?: string } | null)?.draft) history.replaceState({ draft: id }, "");
  });
  effect(() => {
    void [text.value, overrides.value];
    timer ??= setTimeout(writeAddress, SETTLE_MILLISECONDS);
  });
}
