import type { Param } from "../../engine/description.ts";
import { formatEditable, roundStep } from "../paint/numbers.ts";
import { element } from "./dom.ts";
import { scrollSafeRange } from "./scrubbing.ts";

interface Row {
  range: HTMLInputElement;
  box: HTMLInputElement;
  /** The length of the longest value so far. The box never narrows, or the slider would shift during a drag. */
  characters: number;
}

/** Reruns with a param's new value, which is a number or a formula. Resolves to why it was refused, if so. */
export type SetParam = (name: string, value: number | string) => Promise<string | undefined>;

/** A slider and a box for each param that has a `min` and a `max`. */
export class Sliders {
  readonly element = element("div", { class: "pd-sliders", hidden: "" });
  readonly #refusal = element("p", { class: "pd-refusal", role: "alert" });
  readonly #setParam: SetParam;
  readonly #waiting = new Map<string, number | string>();
  #rows = new Map<string, Row>();
  #layout = "";
  #isApplying = false;
  #params: Param[] = [];

  constructor(setParam: SetParam) {
    this.#setParam = setParam;
  }

  /** `swept` params take all their values at once, and get no slider. */
  show(params: Param[], swept: { name: string }[]): void {
    const ranged = ({ min, max }: Param) => min !== undefined && max !== undefined;
    this.#params = params.filter((param) => ranged(param) && !swept.some(({ name }) => name === param.name));
    this.#params.splice(100);
    // Making the rows anew would end a drag.
    const layout = JSON.stringify(this.#params.map((param) => ({ ...param, value: 0 })));
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#rows = new Map();
      this.element.replaceChildren(...this.#params.map((param) => this.#makeRow(param)));
      this.element.hidden = this.#params.length === 0;
    }
    if (this.#isApplying) return;
    this.#showValues();
    this.#refusal.remove();
  }

  #showValues(): void {
    for (const { name, value } of this.#params) this.#showValue(name, value);
  }

  #showValue(name: string, value: number): void {
    const row = this.#rows.get(name);
    if (!row) return;
    const { range, box } = row;
    range.valueAsNumber = value;
    range.style.setProperty("--share", String((value - Number(range.min)) / (Number(range.max) - Number(range.min))));
    box.value = formatEditable(value);
    row.characters = Math.max(row.characters, box.value.length);
    box.style.setProperty("--characters", String(row.characters));
  }

  #makeRow({ name, label = name, unit = "", min = 0, max = 1, step }: Param): HTMLElement {
    const fine = step ?? roundStep((max - min) / 500);
    const range = element("input", { type: "range", min, max, step: fine, "aria-label": label });
    const box = element("input", { type: "text", spellcheck: "false", "aria-label": `Value of ${label}` });
    range.addEventListener("input", () => {
      this.#showValue(name, range.valueAsNumber);
      void this.#request(name, range.valueAsNumber);
    });
    box.addEventListener("change", () => {
      const typed = box.value.trim();
      if (typed) void this.#request(name, Number.isFinite(Number(typed)) ? Number(typed) : typed);
      else this.#showValues();
    });
    this.#rows.set(name, { range, box, characters: 0 });
    const caption = element("span", { class: "pd-name" }, label);
    return element(
      "div",
      { class: "pd-slider" },
      caption,
      scrollSafeRange(range),
      box,
      element("span", { class: "pd-unit" }, unit),
    );
  }

  /** One run loads at a time, and of the values that came meanwhile only the latest is used. */
  async #request(name: string, value: number | string): Promise<void> {
    this.#waiting.set(name, value);
    if (this.#isApplying) return;
    this.#isApplying = true;
    try {
      for (const [next, latest] of this.#waiting) {
        this.#waiting.delete(next);
        const refusal = await this.#setParam(next, latest);
        const { label = next } = this.#params.find((param) => param.name === next) ?? {};
        this.#refusal.remove();
        if (!refusal) continue;
        this.#refusal.textContent = `${label} cannot be ${latest}. ${refusal.replaceAll("`", "")}`;
        this.element.appendChild(this.#refusal).scrollIntoView({ block: "nearest" });
      }
    } finally {
      this.#isApplying = false;
      this.#showValues();
    }
  }
}
