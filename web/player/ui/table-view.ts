import type { StudyResult } from "../../engine/study-result.ts";
import { Preview } from "../answers/preview.ts";
import type { Playback } from "../playback.ts";
import { studyTable } from "../plots/study-table.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import type { StudyPlot } from "../runs/study-plots.ts";
import { element, setText } from "./dom.ts";

const MAX_LINES = 200;
const ACTIONS: Partial<Record<StudyResult["type"], string>> = {
  equilibrium: "Show the forces",
  orbit: "Play the orbit",
  solve: "Use these values",
  fit: "Use these values",
};

/** A study's table. Its buttons show a row in the scene, or adopt the values that were found. */
export class TableView {
  readonly element = element("div", { class: "pd-table", tabindex: 0, role: "group", hidden: "" });
  readonly #title = element("strong");
  readonly #action = element("button", { type: "button" });
  readonly #table = element("table");
  #rowButtons: HTMLElement[] = [];
  #result: StudyResult | undefined;

  constructor(readonly playback: Playback) {
    this.element.append(element("div", { class: "pd-table-head" }, this.#title, this.#action), this.#table);
    this.#action.addEventListener("click", () => this.#act(0));
  }

  show(ensemble: Ensemble, plot: StudyPlot, index: number): void {
    const answer = ensemble.answers[index];
    const report = (answer?.findings.study?.result.rows.length ? answer : answer?.earlier)?.findings.study;
    const result = report?.result;
    const { choice } = this.playback.previewer;
    const canPreview = ensemble.hasScene && report !== undefined && Preview.canShow(report, 0);
    setText(this.#title, [plot.title, ensemble.runs[0].label].filter(Boolean).join(", "));
    this.element.setAttribute("aria-label", `Study: ${plot.title}`);
    this.element.setAttribute("aria-busy", String(answer?.isPending));
    if (result !== this.#result || canPreview !== this.#rowButtons.length > 0) this.#fill(ensemble, result, canPreview);
    const action = (result?.rows.length === 1 && (canPreview || result.vary) && ACTIONS[result.type]) || "";
    setText(this.#action, action);
    this.#action.hidden = !action;
    this.#action.disabled = Boolean(result?.vary && answer?.isPending);
    for (const [row, button] of this.#rowButtons.entries())
      button.setAttribute("aria-pressed", String(choice?.study === plot.study && choice.row === row));
  }

  #act(row: number): void {
    const result = this.#result;
    if (result?.vary) this.playback.adopt(result.rows[row].params);
    else if (result) this.playback.togglePreview(result.name, row);
  }

  #fill(ensemble: Ensemble, result: StudyResult | undefined, canPreview: boolean): void {
    const { header, lines = [] } = result ? studyTable(result, ensemble.description) : {};
    this.#result = result;
    this.#rowButtons = canPreview && !header ? [this.#action] : [];
    const rows = lines.slice(0, MAX_LINES).map(([name, ...cells], row) => {
      const button =
        header && canPreview && element("button", { type: "button", "aria-label": `Show ${header[0]} ${name}` }, name);
      const line = element(
        "tr",
        {},
        element("th", { scope: "row" }, button || name),
        ...cells.map((cell) => element("td", {}, cell)),
      );
      if (button) line.addEventListener("click", () => this.#act(row));
      if (button) this.#rowButtons.push(button);
      return line;
    });
    const head = header?.map((cell) => element("th", { scope: "col" }, cell));
    this.#table.classList.toggle("pd-pairs", !header);
    this.#table.replaceChildren(...(head && rows.length > 0 ? [element("tr", {}, ...head)] : []), ...rows);
  }
}
