import { useEffect, useRef } from "preact/hooks";
import { visit } from "../state/address.ts";
import { tab, theme } from "../state/appearance.ts";
import type { Draft } from "../state/drafts.ts";
import { thumbnail } from "./thumbnails.ts";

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

/** Opens an example, a draft, or an earlier version of one. */
export function Card({ text, title, draft }: { text: string; title: string; draft?: Draft }) {
  const choose = () => {
    if (!draft && tab.value === "build") tab.value = "explore";
    void visit({ text, draft });
  };
  return (
    <button type="button" class="card" onClick={choose}>
      <Thumbnail text={draft?.lastGood ?? text} />
      <span>{title}</span>
      {draft && <small>{new Date(draft.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}</small>}
    </button>
  );
}
