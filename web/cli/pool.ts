// A thread pool for a sweep: the main thread, and a worker for each further core, take runs from one counter.
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Simulation } from "../engine/simulation.ts";
import { nextTask } from "../engine/slices.ts";
import { chunksOf, type Chunk, type Table } from "./rows.ts";
import { studyChunksOf, type StudyTable } from "./study-rows.ts";

/** Shared counters: the next run to take, the run being printed, and the characters in transit and held back. */
const [NEXT, PRINTING, IN_TRANSIT, HELD] = [0, 1, 2, 3];
const MAX_WAITING = 32 << 20;
/** A sweep that is over by then would only be slowed by starting workers. */
const WORKER_DELAY_MILLISECONDS = 100;

export interface WorkerData {
  table: Table | StudyTable;
  counters: Int32Array;
}

/** Takes runs until none is left. It waits while much is unprinted, so memory stays bounded. */
export async function work({ table, counters }: WorkerData, post: (chunk: Chunk) => void, base: Simulation) {
  const full = (counter: number) => Atomics.load(counters, counter) > MAX_WAITING;
  for (let run; (run = Atomics.add(counters, NEXT, 1)) < table.runs.length;) {
    for await (const chunk of "study" in table ? studyChunksOf(table, run, base) : chunksOf(table, run, base)) {
      Atomics.add(counters, IN_TRANSIT, chunk.csv.length);
      post(chunk);
      await nextTask();
      while (full(IN_TRANSIT) || (full(HELD) && run > Atomics.load(counters, PRINTING))) await sleep(5);
    }
  }
}

export interface Receiver {
  /** Each chunk as it is made. */
  made(chunk: Chunk): void;
  /** Each chunk in the order of the table. */
  due(chunk: Chunk): void;
}

/** `base` is the scenario as the main thread has loaded it. */
export async function runTable(
  table: WorkerData["table"],
  jobs: number,
  receiver: Receiver,
  base: Simulation,
): Promise<void> {
  const counters = new Int32Array(new SharedArrayBuffer(16));
  const held = new Map<number, Chunk[]>();
  let printing = 0;

  const receive = (chunk: Chunk) => {
    Atomics.sub(counters, IN_TRANSIT, chunk.csv.length);
    Atomics.add(counters, HELD, chunk.csv.length);
    receiver.made(chunk);
    if (!held.has(chunk.run)) held.set(chunk.run, []);
    held.get(chunk.run)?.push(chunk);
    for (let next; (next = held.get(printing)?.shift());) {
      receiver.due(next);
      Atomics.sub(counters, HELD, next.csv.length);
      if (next.outcome) held.delete(printing++);
    }
    Atomics.store(counters, PRINTING, printing);
  };

  const workers: Worker[] = [];
  const timer = setTimeout(() => {
    const wanted = Math.min(jobs - 1, table.runs.length - Atomics.load(counters, NEXT));
    while (workers.length < wanted) {
      const workerData: WorkerData = { table, counters };
      workers.push(new Worker(new URL("worker.js", import.meta.url), { workerData }).on("message", receive));
    }
  }, WORKER_DELAY_MILLISECONDS);
  try {
    await work({ table, counters }, receive, base);
    while (printing < table.runs.length) await sleep(2);
  } finally {
    clearTimeout(timer);
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
