// Every study is shown by one or more plots.
import type { StudyEntry } from "../../engine/description.ts";
import type { Plot, Presentation } from "../../engine/presentation/index.ts";

export type StudyPlot = Extract<Plot, { type: "study" }>;

/** With their default keys. */
function plotsOf({ name, type, along, input, output }: StudyEntry): StudyPlot[] {
  const plot = (show: StudyPlot["show"], keys: Partial<StudyPlot> = {}): StudyPlot => {
    const title = show === "table" || show === "branches" ? name : `${name}: ${show}`;
    return { type: "study", study: name, show, title, ...keys };
  };
  if (along) return [plot("branches", { xLabel: along })];
  if (type === "response") {
    const xLabel = "ω (rad/s)";
    return [
      plot("gain", { xLabel, yLabel: `${output} / ${input}`, log: "both" }),
      plot("phase", { xLabel, yLabel: "degrees", log: "x" }),
    ];
  }
  if (type !== "fit") return [plot("table")];
  const xLabel = "t (s)";
  return [plot("table"), plot("data", { xLabel }), plot("residuals", { xLabel, yLabel: "data − fit" })];
}

/** Completes the plots that name a study, and adds after all others those that a study still lacks. */
export function withStudyPlots(presentation: Presentation, studies: StudyEntry[]): Presentation {
  const all = studies.flatMap(plotsOf);
  const lacking = new Set(all);
  const plots = presentation.plots.map((plot): Plot => {
    if (plot.type !== "study") return plot;
    const usual = all.find(({ study, show }) => study === plot.study && show === (plot.show ?? show));
    if (usual) lacking.delete(usual);
    return { title: plot.study, ...usual, ...plot };
  });
  return { ...presentation, plots: [...plots, ...lacking] };
}
