import { History, Trash2 } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { examples } from "../../engine/examples.ts";
import { dialog } from "../state/appearance.ts";
import { forgetDeletedDraft } from "../state/document.ts";
import { deleteDraft, listDrafts, type Draft } from "../state/drafts.ts";
import { playback } from "../state/session.ts";
import { parse, valueAt } from "../text/json.ts";
import { Button } from "../widgets/basics.tsx";
import { Dialog } from "../widgets/overlays.tsx";
import { Card } from "./card.tsx";

const OTHERS = "More";

function catalogue() {
  return examples.map(({ name, text }) => {
    const scenario = parse(text);
    const word = (...path: string[]) => valueAt(scenario, path) as string | undefined;
    const [title, topic] = [word("title") ?? name, word("view", "topic") ?? OTHERS];
    return { text, title, topic, words: [name, title, topic, word("notes")].join(" ").toLowerCase() };
  });
}

function Drafts({ query }: { query: string }) {
  const [drafts, setDrafts] = useState(listDrafts);
  const [all, setAll] = useState(false);
  const found = drafts.filter(({ title }) => title.toLowerCase().includes(query));
  const remove = ({ id, title }: Draft) => {
    if (confirm(`Delete the draft “${title}” and its earlier versions? This cannot be undone.`)) deleteDraft(id);
    forgetDeletedDraft();
    setDrafts(listDrafts());
  };
  if (found.length === 0) return null;
  return (
    <section>
      <h3>Your drafts</h3>
      <ul class="cards">
        {found.slice(0, all ? undefined : 5).map((draft) => (
          <li key={draft.id}>
            <Card text={draft.text} title={draft.title} draft={draft} />
            <div class="card-tools">
              <Button
                label={`Earlier versions of ${draft.title}`}
                icon={History}
                look="icon"
                onClick={() => (dialog.value = { versions: draft.id })}
              />
              <Button
                label={`Delete the draft ${draft.title}`}
                icon={Trash2}
                look="icon"
                onClick={() => remove(draft)}
              />
            </div>
          </li>
        ))}
      </ul>
      {!all && found.length > 5 && (
        <Button label={`Show all ${found.length} drafts`} look="outlined" onClick={() => setAll(true)} />
      )}
    </section>
  );
}

export function Gallery() {
  const [query, setQuery] = useState("");
  const all = useMemo(catalogue, []);
  useEffect(() => {
    playback.visible = false;
    return () => void (playback.visible = true);
  }, []);
  // If no example has all the words, those that have most of them are shown.
  const scores = all.map(({ words }) => query.split(/\s+/).filter((word) => words.includes(word)).length);
  const found = all.filter((_, k) => scores[k] === Math.max(1, ...scores));
  const topics = [...new Set(found.map(({ topic }) => topic))].sort(
    (a, b) => Number(a === OTHERS) - Number(b === OTHERS) || a.localeCompare(b),
  );
  return (
    <Dialog title="Gallery" wide>
      <input
        type="search"
        aria-label="Search the gallery"
        placeholder="Search"
        onInput={(event) => setQuery(event.currentTarget.value.trim().toLowerCase())}
      />
      <Drafts query={query} />
      {topics.map((topic) => (
        <section key={topic}>
          <h3>{topic}</h3>
          <ul class="cards">
            {found
              .filter((example) => example.topic === topic)
              .map(({ text, title }) => (
                <li key={text}>
                  <Card text={text} title={title} />
                </li>
              ))}
          </ul>
        </section>
      ))}
      {found.length === 0 && <p class="hint">No example matches.</p>}
    </Dialog>
  );
}
