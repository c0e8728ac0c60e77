// The element's own script is also its workers' script, so a page needs no second file.

/** Tells them from a host's own workers that happen to import the script. */
export const WORKER_NAME = "pendula";

/** Gives a function that starts a worker, or undefined where there is no script to start it from. */
export function workerMaker(script: HTMLOrSVGScriptElement | null): (() => Worker) | undefined {
  if (!(script instanceof HTMLScriptElement)) return undefined;
  const { src } = script;
  if (src && !/^https?:/.test(src)) return undefined;
  if (src && new URL(src).origin === origin) return () => new Worker(src, { name: WORKER_NAME });
  // A worker's script must be of the page's origin, as a blob is.
  let address: string | undefined;
  const code = () =>
    new Blob([src ? `importScripts(${JSON.stringify(src)})` : script.text], { type: "text/javascript" });
  return () => new Worker((address ??= URL.createObjectURL(code())), { name: WORKER_NAME });
}
