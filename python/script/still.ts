import { InputError, RunError } from "../../web/engine/errors.ts";
import type { Plot } from "../../web/engine/presentation/index.ts";
import { Answers } from "../../web/player/answers/answers.ts";
import type { Painter } from "../../web/player/paint/painter.ts";
import { DARK, LIGHT } from "../../web/player/paint/theme.ts";
import { choosePlots, drawPlots } from "../../web/player/plots/choosing.ts";
import { Ensemble, type PresentationFilter } from "../../web/player/runs/ensemble.ts";
import { drawStill, withoutPlots, type StillOptions } from "../../web/player/still.ts";

export interface PictureOptions extends StillOptions {
  /** After running for so long, it paints what it has got to. */
  milliseconds?: number;
  /** As the element's attribute. */
  plot?: string | null;
}

/**
 * Paints the scene at one time. With `plot`, or with nothing to draw, it paints a plot of the whole run or all plots of
 * a study instead. Gives the title.
 */
export async function paintStill(painter: Painter, text: string, options: PictureOptions): Promise<string> {
  const { time, view, theme: name, plot, milliseconds = Infinity, ...overrides } = options;
  const theme = name === "dark" ? DARK : LIGHT;
  const ensemble = await Ensemble.load(text, overrides, { filter: withoutPlots });
  try {
    const filter: PresentationFilter = (shown) => ({
      ...shown,
      plots: plot ? choosePlots(shown.plots, plot) : firstPlot(shown.plots),
    });
    if (plot || !ensemble.hasScene) await ensemble.setPresentation(text, filter);
    if (ensemble.presentation.plots.length > 0) {
      await computePlots(ensemble, milliseconds);
      drawPlots(painter, ensemble, [...ensemble.presentation.plots.keys()], theme, { isWhole: true });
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

/** A plot of the run itself comes before a study or a sweep, which takes longer and may have no answer. */
function firstPlot(plots: Plot[]): Plot[] {
  const ofRun = plots.filter(({ type }) => type !== "study" && type !== "sweep");
  return (ofRun.length > 0 ? ofRun : plots).slice(0, 1);
}

/** The plots are one plot, or those of one study, so they have one answer at most. Throws RunError if that fails. */
async function computePlots(ensemble: Ensemble, milliseconds: number): Promise<void> {
  new Answers().assign(ensemble);
  const [answer] = ensemble.answers;
  if (!answer) return void ensemble.advanceToward(ensemble.span, milliseconds);
  const signal = AbortSignal.timeout(milliseconds);
  try {
    await answer.question.work(answer.findings, signal, () => {});
  } catch (error) {
    if (!signal.aborted) throw error instanceof InputError ? new RunError(error.reason) : error;
  }
}
