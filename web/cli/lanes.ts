// A sweep's runs are shared among lanes: the main thread, and a worker for each further core.
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Simulation } from "../engine/simulation.ts";
import { nextTask } from "../engine/slices.ts";
import { piecesOf, type Piece, type Table } from "./rows.ts";

/** The counters that lanes share: the next run to take, the run being printed, and characters not yet printed. */
const [NEXT, PRINTING, IN_POST, HELD] = [0, 1, 2, 3];
const MAX_WAITING = 32 << 20;
/** A sweep that is over by then would only be slowed by starting workers. */
const WORKER_DELAY_MILLISECONDS = 100;

export interface Lane {
  table: Table;
  counters: Int32Array;
}

/** Takes runs until none is left. It waits while much is unprinted, so memory stays bounded. */
export async function work({ table, counters }: Lane, post: (piece: Piece) => void, loaded?: Simulation) {
  const full = (counter: number) => Atomics.load(counters, counter) > MAX_WAITING;
  for (let run; (run = Atomics.add(counters, NEXT, 1)) < table.runs.length;) {
    for await (const piece of piecesOf(table, run, loaded)) {
      Atomics.add(counters, IN_POST, piece.csv.length);
      post(piece);
      await nextTask();
      while (full(IN_POST) || (full(HELD) && run > Atomics.load(counters, PRINTING))) await sleep(5);
    }
  }
}

export interface Receiver {
  /** Each piece as it is made. */
  made(piece: Piece): void;
  /** Each piece in the order of the table. */
  due(piece: Piece): void;
}

/** `loaded` serves a table of one run. */
export async function runTable(table: Table, jobs: number, receiver: Receiver, loaded?: Simulation): Promise<void> {
  const counters = new Int32Array(new SharedArrayBuffer(16));
  const held = new Map<number, Piece[]>();
  let printing = 0;

  const receive = (piece: Piece) => {
    Atomics.sub(counters, IN_POST, piece.csv.length);
    Atomics.add(counters, HELD, piece.csv.length);
    receiver.made(piece);
    if (!held.has(piece.run)) held.set(piece.run, []);
    held.get(piece.run)?.push(piece);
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
      const workerData: Lane = { table, counters };
      workers.push(new Worker(new URL("worker.js", import.meta.url), { workerData }).on("message", receive));
    }
  }, WORKER_DELAY_MILLISECONDS);
  try {
    await work({ table, counters }, receive, loaded);
    while (printing < table.runs.length) await sleep(2);
  } finally {
    clearTimeout(timer);
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
