import { element } from "./dom.ts";

export interface Pane {
  label: string;
  element: HTMLElement;
}

/** A narrow player has room for one plot, or the sliders, at a time. These buttons choose which; CSS does the rest. */
export class PaneSwitcher {
  readonly element = element("div", { class: "pd-panes", role: "group", "aria-label": "Plots and sliders" });
  #panes: (Pane & { button: HTMLElement })[] = [];

  /** Keeps the open pane while the labels stay the same. */
  offer(panes: Pane[]): void {
    const labels = (list: Pane[]) => JSON.stringify(list.map(({ label }) => label));
    if (labels(panes) === labels(this.#panes) && panes.length > 0) return;
    this.#open(undefined);
    this.#panes = panes.map((pane) => {
      const button = element("button", { type: "button" }, pane.label);
      button.addEventListener("click", () => this.#open(pane.element.matches(".pd-open") ? undefined : pane.element));
      return { ...pane, button };
    });
    this.element.replaceChildren(...this.#panes.map(({ button }) => button));
    this.element.hidden = panes.length === 0;
    this.#open(undefined);
  }

  #open(chosen: HTMLElement | undefined): void {
    for (const pane of this.#panes) {
      pane.element.classList.toggle("pd-open", pane.element === chosen);
      pane.button.setAttribute("aria-pressed", String(pane.element === chosen));
    }
  }
}
