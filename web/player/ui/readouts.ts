import type { Probe } from "../../engine/probe.ts";
import { formatNumber } from "../paint/numbers.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { readWritten } from "../runs/render-model.ts";
import { unitOfFormula } from "../units.ts";
import { element, setText } from "./dom.ts";

const MAX_MEASURES = 12;
const MAX_RUNS_LISTED = 4;

/** The scenario's measures, in a strip under the scene. Of a sweep with many runs, it gives their range. */
export class Readouts {
  readonly element = element("dl", { class: "pd-readouts", "aria-label": "Measures", hidden: "" });
  #ensemble: Ensemble | undefined;
  #probes: Probe[] = [];
  #cells: { cell: HTMLElement; unit: string }[] = [];

  show(ensemble: Ensemble): void {
    if (ensemble !== this.#ensemble) this.#arrange(ensemble);
    const values = this.#probes.map((probe) => probe.read());
    for (const [k, { cell, unit }] of this.#cells.entries()) {
      const all = values.map((ofRun) => ofRun[k]);
      const known = all.filter((value) => !Number.isNaN(value));
      const isRange = all.length > MAX_RUNS_LISTED;
      const shown = isRange ? [Math.min(...known), Math.max(...known)] : all;
      const text = shown.map((value) => formatNumber(value, 5)).join(isRange ? " to " : ", ");
      setText(cell, known.length === 0 ? "–" : `${text} ${unit}`.trimEnd());
    }
  }

  /** The probes are freed with their simulations. */
  #arrange(ensemble: Ensemble): void {
    const { description, first, runs } = ensemble;
    for (const probe of this.#probes) probe.dispose();
    const names = description.entries
      .filter(({ section }) => section === "measures")
      .flatMap(({ name, count }) =>
        Array.from({ length: Math.min(count, MAX_MEASURES) }, (_, k) => first.scene.memberName(name, k)),
      )
      .slice(0, MAX_MEASURES);
    this.#ensemble = ensemble;
    this.#probes = names.length > 0 ? runs.map(({ simulation }) => simulation.probe(names)) : [];
    this.#cells = names.map((name) => ({ cell: element("dd"), unit: measureUnit(ensemble, name) }));
    this.element.replaceChildren(
      ...names.map((name, k) => element("div", {}, element("dt", {}, name), this.#cells[k].cell)),
    );
    this.element.hidden = names.length === 0;
  }
}

/** A period is in seconds; the others have the unit of their formula where that is a plain reading. */
function measureUnit({ text, description }: Ensemble, name: string): string {
  const measure = (readWritten(text).measures?.[name.split("[")[0]] ?? {}) as Record<string, unknown>;
  const formula = measure.max ?? measure.min ?? measure.mean ?? measure.rms;
  if ("period" in measure) return "s";
  return typeof formula === "string" ? unitOfFormula(formula.replace(/^abs\((.*)\)$/, "$1"), description) : "";
}
