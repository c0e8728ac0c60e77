// Plots as an author names them, and several of them as one picture.
import { InputError } from "../../engine/errors.ts";
import type { Plot } from "../../engine/presentation/index.ts";
import { Band } from "../paint/band.ts";
import { background, type Painter } from "../paint/painter.ts";
import type { Theme } from "../paint/theme.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { drawPlot, plotTitle, type PlotOptions } from "./plot.ts";
import { studyTable, tableHeight } from "./study-table.ts";

/** All plots of the study with that name; else the one with that title, or that number from 1. Throws InputError. */
export function choosePlots(plots: Plot[], name: string): Plot[] {
  const ofStudy = plots.filter((plot) => plot.type === "study" && plot.study === name);
  const single =
    plots.find((plot) => plotTitle(plot) === name) ?? (/^\d+$/.test(name) ? plots[Number(name) - 1] : undefined);
  if (ofStudy.length > 0 || single) return single && ofStudy.length === 0 ? [single] : ofStudy;
  const known = plots.map((plot, k) => `${k + 1} "${plotTitle(plot)}"`).join(", ");
  throw new InputError(
    `there is no plot or study "${name}"; ${known ? `the plots are ${known}` : "the scenario has none"}`,
  );
}

/** The height that each plot needs if it is a table, and else undefined. */
export function tableHeights(ensemble: Ensemble, indexes: number[]): (number | undefined)[] {
  return indexes.map((index) => {
    const [plot, result] = [ensemble.presentation.plots[index], ensemble.answers[index]?.findings.study?.result];
    const isTable = plot.type === "study" && plot.show === "table";
    return isTable && result ? tableHeight(studyTable(result, ensemble.description)) : undefined;
  });
}

/** One above the other. A table takes the height that it needs, up to an equal share. */
export function drawPlots(painter: Painter, ensemble: Ensemble, indexes: number[], theme: Theme, options: PlotOptions) {
  const share = painter.height / indexes.length;
  const needed = tableHeights(ensemble, indexes).map((height) => height && Math.min(height, share));
  const spare = needed.reduce<number>((left, height) => left - (height ?? 0), painter.height);
  let top = 0;
  background(painter, theme.paper);
  for (const [k, index] of indexes.entries()) {
    const height = needed[k] ?? spare / needed.filter((one) => one === undefined).length;
    drawPlot(new Band(painter, top, height), ensemble, index, theme, { ...options, isAlone: true });
    top += height;
  }
}
