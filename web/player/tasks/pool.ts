// Runs tasks on workers, which all players of a page share. Where the page allows none, they run in it, in slices.
import { RunError } from "../../engine/errors.ts";
import { isSynchronous } from "../../engine/slices.ts";
import { performHere, type Perform, type Report, type Task } from "./tasks.ts";
import type { Reply, Request } from "./worker.ts";

const MAX_WORKERS = 6;
/** Each worker holds an engine of its own, so one that has been idle for this long is ended. */
const IDLE_MILLISECONDS = 30_000;

let makeWorker: (() => Worker) | undefined;
let nextId = 0;
const workers = new Set<PooledWorker>();

/** `make` starts a worker that calls `serveTasks`. It may throw, and the worker may fail to load. */
export function useWorkers(make: (() => Worker) | undefined): void {
  makeWorker = make;
}

/** Into how many tasks it pays to split a list of runs. */
export function parallelism(): number {
  return makeWorker ? Math.min(MAX_WORKERS, Math.max(2, navigator.hardwareConcurrency - 1)) : 1;
}

class PooledWorker {
  /** False if it could not start. */
  readonly ready: Promise<boolean>;
  /** The tasks that it has, or that wait for it. */
  load = 0;
  readonly #worker: Worker;
  readonly #listeners = new Map<number, (reply: Exclude<Reply, string>) => void>();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.ready = new Promise((resolve) => {
      const fail = () => {
        resolve(false);
        this.#end();
      };
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        fail();
      });
      worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
        if (data === "ready") resolve(true);
        else if (data === "unable") fail();
        else this.#listeners.get(data.id)?.(data);
      });
    });
  }

  /** False, with nothing done, if the worker could not start. */
  async perform(task: Task, signal: AbortSignal, report: (report: Report) => void): Promise<boolean> {
    const id = nextId++;
    const send = (request: Request) => this.#worker.postMessage(request);
    const cancel = () => send({ id });
    clearTimeout(this.#idleTimer);
    this.load++;
    try {
      if (!(await this.ready)) return false;
      signal.throwIfAborted();
      signal.addEventListener("abort", cancel);
      await new Promise<void>((resolve, reject) => {
        this.#listeners.set(id, (reply) => {
          if ("report" in reply) return signal.aborted || report(reply.report);
          return reply.failure === undefined ? resolve() : reject(new RunError(reply.failure));
        });
        send({ id, task });
      });
      return true;
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#listeners.delete(id);
      if (--this.load === 0) this.#idleTimer = setTimeout(() => this.#end(), IDLE_MILLISECONDS);
    }
  }

  #end(): void {
    workers.delete(this);
    this.#worker.terminate();
    for (const [id, listener] of this.#listeners)
      listener({ id, failure: "The worker that computed this has stopped." });
  }
}

function leastBusyWorker(): PooledWorker | undefined {
  const [least] = [...workers].sort((a, b) => a.load - b.load);
  if (!makeWorker || least?.load === 0 || workers.size >= parallelism()) return least;
  try {
    const added = new PooledWorker(makeWorker());
    workers.add(added);
    return added;
  } catch {
    makeWorker = undefined; // the page's policy forbids it
    return least;
  }
}

/** A page that is being printed cannot wait for a worker. */
export const perform: Perform = async (task, signal, report) => {
  const worker = isSynchronous() ? undefined : leastBusyWorker();
  if (await worker?.perform(task, signal, report as (report: Report) => void)) return;
  if (worker) makeWorker = undefined;
  await performHere(task, signal, report);
};
