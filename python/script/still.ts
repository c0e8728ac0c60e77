import type { Painter } from "../../web/player/paint/painter.ts";
import { DARK, LIGHT } from "../../web/player/paint/theme.ts";
import { choosePlots } from "../../web/player/plots/choosing.ts";
import { drawPlot } from "../../web/player/plots/plot.ts";
import { Ensemble, type PresentationFilter } from "../../web/player/runs/ensemble.ts";
import { drawStill, withoutPlots, type StillOptions } from "../../web/player/still.ts";

export interface PictureOptions extends StillOptions {
  /** After running for so long, it paints what it has got to. */
  milliseconds?: number;
  /** As the element's attribute. */
  plot?: string | null;
}

/**
 * Paints the scene at one time. With `plot`, or with nothing to draw, it paints a plot of the whole run instead, unless
 * that plot would need a study or a sweep. Gives the title.
 */
export async function paintStill(painter: Painter, text: string, options: PictureOptions): Promise<string> {
  const { time, view, theme: name, plot, milliseconds = Infinity, ...overrides } = options;
  const theme = name === "dark" ? DARK : LIGHT;
  const ensemble = await Ensemble.load(text, overrides, { filter: withoutPlots });
  try {
    const filter: PresentationFilter = (shown) => {
      const chosen = plot ? choosePlots(shown.plots, plot) : shown.plots;
      return { ...shown, plots: chosen.filter(({ type }) => type !== "study" && type !== "sweep") };
    };
    if (plot || !ensemble.hasScene) await ensemble.setPresentation(text, filter);
    if (ensemble.presentation.plots.length > 0) {
      ensemble.advanceToward(ensemble.span, milliseconds);
      drawPlot(painter, ensemble, 0, theme, { isAlone: true, isWhole: true });
    } else {
      ensemble.advanceToward(time ?? ensemble.still, milliseconds);
      const failure = ensemble.runs.find((run) => run.failure && run.failure.time < (time ?? 0))?.failure;
      if (failure) throw failure.error;
      drawStill(painter, ensemble, theme, view);
    }
    return ensemble.description.title;
  } finally {
    ensemble.dispose();
  }
}
