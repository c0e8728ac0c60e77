// The worker's side of the pool.
import { InputError } from "../../engine/errors.ts";
import { Core } from "../../engine/core.ts";
import { performHere, type Report, type Task } from "./tasks.ts";

/** Without a task, it cancels the one of that id. */
export interface Request {
  id: number;
  task?: Task;
}

export type Reply = "ready" | "unable" | { id: number; report: Report } | { id: number; failure?: string };

export function serveTasks(): void {
  const reply = (message: Reply) => postMessage(message);
  const running = new Map<number, AbortController>();
  const perform = async (id: number, task: Task) => {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      await performHere(task, controller.signal, (report) => reply({ id, report }));
      reply({ id });
    } catch (error) {
      reply({ id, failure: error instanceof InputError ? error.reason : (error as Error).message });
    }
    running.delete(id);
  };
  addEventListener("message", ({ data: { id, task } }: MessageEvent<Request>) => {
    if (task) void perform(id, task);
    else running.get(id)?.abort();
  });
  Core.get().then(
    () => reply("ready"),
    () => reply("unable"),
  );
}
