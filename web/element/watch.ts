// What all elements of a page share: one watch on the viewport, and one on the printer.
import { hurry } from "../engine/slices.ts";

export interface Watcher {
  seen(visible: boolean): void;
  printing(on: boolean): void;
}

/** For all figures that were still asleep to load in, before the page is printed without them. */
const PRINT_MILLISECONDS = 5000;

const watchers = new Map<Element, Watcher>();
let observer: IntersectionObserver | undefined;

export function watch(element: Element, watcher: Watcher): void {
  observer ??= start();
  watchers.set(element, watcher);
  observer.observe(element);
}

export function unwatch(element: Element): void {
  watchers.delete(element);
  observer?.unobserve(element);
}

function start(): IntersectionObserver {
  addEventListener("beforeprint", () => {
    hurry(PRINT_MILLISECONDS);
    for (const watcher of watchers.values()) watcher.printing(true);
  });
  addEventListener("afterprint", () => {
    hurry(0);
    for (const watcher of watchers.values()) watcher.printing(false);
  });
  return new IntersectionObserver(
    (entries) => entries.forEach(({ target, isIntersecting }) => watchers.get(target)?.seen(isIntersecting)),
    { rootMargin: "100px" },
  );
}
