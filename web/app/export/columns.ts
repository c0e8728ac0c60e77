import { indexNames, replaceName } from "../../engine/names.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { suggestions } from "../text/names.ts";

const MAX_MEMBERS = 500;

/** What the plots show, with a formula for each member of a group. */
export function plottedFormulas(ensemble: Ensemble): string[] {
  const members = (formula: string, range = "") => {
    const indexes = indexNames(range);
    if (indexes.length === 0) return [formula];
    const probe = ensemble.first.probe(indexes, range);
    const values = probe.read();
    probe.dispose();
    return Array.from({ length: Math.min(MAX_MEMBERS, values.length / indexes.length) }, (_, member) =>
      indexes.reduce((result, index, k) => {
        const value = values[member * indexes.length + k];
        return replaceName(result, index, value < 0 ? `(${value})` : String(value));
      }, formula),
    );
  };
  const plotted = ensemble.presentation.plots.flatMap((plot) => {
    if (plot.type === "study" || plot.type === "sweep") return [];
    if (plot.type === "histogram") return members(plot.value, plot.for);
    if ("for" in plot) return plot.y.flatMap(({ value }) => members(value, plot.for));
    return plot.y.flatMap((series) => [plot.x ?? "t", series.value].flatMap((one) => members(one, series.for)));
  });
  const formulas = [...new Set(plotted)].filter((formula) => formula !== "t");
  return formulas.length > 0 ? formulas : suggestions(ensemble).slice(0, 2);
}
