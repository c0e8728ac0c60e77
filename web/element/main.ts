// dist/pendula.js. It defines the element, and does nothing more until the page has one.
import { useWorkers } from "../player/tasks/pool.ts";
import { serveTasks } from "../player/tasks/worker.ts";
import { PendulaSim } from "./pendula-sim.ts";
import { isSupported, Unsupported } from "./unsupported.ts";
import { WORKER_NAME, workerMaker } from "./workers.ts";

if (globalThis.customElements && !customElements.get("pendula-sim")) {
  PendulaSim.workbench = document.currentScript?.dataset.workbench;
  useWorkers(workerMaker(document.currentScript));
  customElements.define("pendula-sim", isSupported() ? PendulaSim : Unsupported);
}

if ("importScripts" in globalThis && self.name === WORKER_NAME) serveTasks();
