import { parentPort, workerData } from "node:worker_threads";
import { loadMotion } from "../engine/load.ts";
import { work, type WorkerData } from "./pool.ts";

const data = workerData as WorkerData;
const { text, overrides } = data.table.input;
await work(data, (chunk) => parentPort?.postMessage(chunk), await loadMotion(text, overrides));
