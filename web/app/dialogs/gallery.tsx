import { Trash2 } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { examples } from "../../engine/examples.ts";
import { visit } from "../state/address.ts";
import { tab, theme } from "../state/appearance.ts";
import { deleteDraft, listDrafts, type Draft } from "../state/drafts.ts";
import { playback } from "../state/session.ts";
import { parse, valueAt } from "../text/json.ts";
import { Button } from "../widgets/basics.tsx";
import { Dialog } from "../widgets/overlays.tsx";
import { thumbnail } from "./thumbnails.ts";

const OTHERS = "More";

function catalogue() {
  return examples.map(({ name, text }) => {
    const scenario = parse(text);
    const word = (...path: string[]) => valueAt(scenario, path) as string | undefined;
    const [title, topic] = [word("title") ?? name, word("view", "topic") ?? OTHERS];
    return { text, title, topic, words: [name, title, topic, word("notes")].join(" ").toLowerCase() };
  });
}

/** Made when it scrolls into sight. */
function Thumbnail({ text }: { text: string }) {
  const root = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = root.current;
    if (!canvas) return;
    let job: AbortController | undefined;
    const observer = new IntersectionObserver((entries) => {
      job?.abort();
      if (!entries.at(-1)?.isIntersecting) return;
      job = new AbortController();
      void thumbnail(text, theme.value, job.signal).then((picture) => {
        if (!picture) return;
        Object.assign(canvas, { width: picture.width, height: picture.height, className: "made" });
        canvas.getContext("2d")?.drawImage(picture, 0, 0);
        observer.disconnect();
      });
    });
    observer.observe(canvas);
    return () => {
      job?.abort();
      observer.disconnect();
    };
  }, [text]);
  return <canvas ref={root} aria-hidden="true" />;
}

function Card({ text, title, draft }: { text: string; title: string; draft?: Draft }) {
  const choose = () => {
    if (!draft && tab.value === "build") tab.value = "explore";
    void visit({ text, draft });
  };
  return (
    <button type="button" class="card" onClick={choose}>
      <Thumbnail text={draft?.lastGood ?? text} />
      <span>{title}</span>
      {draft && <small>{new Date(draft.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</small>}
    </button>
  );
}

function Drafts({ query }: { query: string }) {
  const [drafts, setDrafts] = useState(listDrafts);
  const [all, setAll] = useState(false);
  const found = drafts.filter(({ title }) => title.toLowerCase().includes(query));
  const remove = ({ id, title }: Draft) => {
    if (confirm(`Delete the draft “${title}”? This cannot be undone.`)) deleteDraft(id);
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
            <Button label={`Delete the draft ${draft.title}`} icon={Trash2} look="icon" onClick={() => remove(draft)} />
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
  const found = all.filter(({ words }) => query.split(/\s+/).every((word) => words.includes(word)));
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
