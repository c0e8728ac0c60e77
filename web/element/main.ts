// dist/pendula.js. It defines the element, and does nothing more until one is seen.
import { PendulaSim } from "./pendula-sim.ts";

if (globalThis.customElements && !customElements.get("pendula-sim")) {
  PendulaSim.workbench = document.currentScript?.dataset.workbench;
  customElements.define("pendula-sim", PendulaSim);
}
