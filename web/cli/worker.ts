import { parentPort, workerData } from "node:worker_threads";
import { work, type Lane } from "./lanes.ts";

await work(workerData as Lane, (piece) => parentPort?.postMessage(piece));
