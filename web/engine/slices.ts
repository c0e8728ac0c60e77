/** The counted work that the core does in one call before it returns: about a millisecond. */
export const WORK_SLICE = 200_000;
const SLICE_MILLISECONDS = 12;

let synchronousUntil = 0;
/** Each finishes at once a piece of work that is waiting for the event loop. */
const shortcuts = new Set<() => void>();

/** For this long, all work is done without a turn of the event loop: a page that is being printed gets none. */
export function runSynchronously(milliseconds: number): void {
  synchronousUntil = performance.now() + milliseconds;
  if (milliseconds > 0) for (const finish of shortcuts) finish();
}

export const isSynchronous = () => performance.now() < synchronousUntil;

/** Does work by `later`, or by `now` if work is synchronous, or becomes so before `later` has finished. */
export async function laterOrNow<T>(later: () => Promise<T>, now: () => T): Promise<T> {
  if (isSynchronous()) return now();
  let finish = () => {};
  const hurried = new Promise<void>((resolve) => shortcuts.add((finish = resolve)));
  try {
    const pending = later();
    return await Promise.race([pending, hurried.then(now).catch(() => pending)]);
  } finally {
    shortcuts.delete(finish);
  }
}

/** Timers would do, but they wait 4 ms each, or a second in a hidden tab. */
function turnEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Lets the event loop turn, unless work is synchronous. */
export const nextTask = (): Promise<void> => laterOrNow(turnEventLoop, () => {});

/** Repeats `slice`, at least once, until it returns true or the time is used up. True if it finished. */
export function workFor(milliseconds: number, slice: () => boolean): boolean {
  const deadline = performance.now() + milliseconds;
  do {
    if (slice()) return true;
  } while (performance.now() < deadline);
  return false;
}

/** Repeats `slice` until it returns true, without holding up the event loop. */
export async function workInSlices(slice: () => boolean, signal?: AbortSignal): Promise<void> {
  for (;;) {
    signal?.throwIfAborted();
    if (workFor(SLICE_MILLISECONDS, slice)) return;
    await nextTask();
  }
}

/** Makes a function to await in a long task. It yields to the event loop once the task has held it for a slice. */
export function makeYielder(signal?: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    signal?.throwIfAborted();
    if (performance.now() - since < SLICE_MILLISECONDS) return;
    await nextTask();
    since = performance.now();
  };
}
