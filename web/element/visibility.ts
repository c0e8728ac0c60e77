// Tells each element when it is visible and when the page is printed, from one observer for the whole page.
import { coreBinary } from "../engine/binary.ts";
import { runSynchronously } from "../engine/slices.ts";

export interface VisibilityListener {
  seen(visible: boolean): void;
  printing(on: boolean): void;
}

/** How long printing may wait for the figures that have not loaded yet. */
const PRINT_MILLISECONDS = 5000;

/** The elements of one window. */
interface Page {
  observer: IntersectionObserver;
  listeners: Map<Element, VisibilityListener>;
}

const pages = new WeakMap<Window, Page>();

/** Returns a function that ends the watching. */
export function watch(element: Element, listener: VisibilityListener): () => void {
  const view = element.ownerDocument.defaultView ?? window;
  const page = pages.get(view) ?? start(view);
  pages.set(view, page);
  page.listeners.set(element, listener);
  page.observer.observe(element);
  return () => {
    page.listeners.delete(element);
    page.observer.unobserve(element);
  };
}

function start(view: typeof window): Page {
  const listeners: Page["listeners"] = new Map();
  // Unpacking takes a turn of the event loop, and a page that is being printed gets none. A figure reports any failure.
  coreBinary().catch(() => {});
  view.addEventListener("beforeprint", () => {
    runSynchronously(PRINT_MILLISECONDS);
    for (const listener of listeners.values()) listener.printing(true);
  });
  view.addEventListener("afterprint", () => {
    runSynchronously(0);
    for (const listener of listeners.values()) listener.printing(false);
  });
  const observer = new view.IntersectionObserver(
    (entries) => entries.forEach(({ target, isIntersecting }) => listeners.get(target)?.seen(isIntersecting)),
    { rootMargin: "100px" },
  );
  return { observer, listeners };
}
