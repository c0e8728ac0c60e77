import { InputError, RunError } from "../../engine/errors.ts";
import { workInSlices } from "../../engine/slices.ts";
import { CanvasPainter } from "../../player/paint/canvas.ts";
import type { Theme } from "../../player/paint/theme.ts";
import { DEFAULT_PATIENCE } from "../../player/playback.ts";
import { drawPlot } from "../../player/plots/plot.ts";
import { Ensemble, type PresentationFilter } from "../../player/runs/ensemble.ts";
import { isAcrossSweep } from "../../player/runs/plot-record.ts";
import { drawStill } from "../../player/still.ts";

const [WIDTH, HEIGHT] = [256, 170];
/** A heavy scenario is pictured as far as it gets in this time. */
const MAX_MILLISECONDS = 1500;

const made = new Map<string, HTMLCanvasElement>();
let queue: Promise<unknown> = Promise.resolve();

/** A scenario that draws nothing is pictured by its first plot. */
const forThumbnail: PresentationFilter = (presentation, ensemble) => {
  const hasScene = ensemble.runs[0].model.count > 0 || presentation.draw.length > 0;
  return {
    ...presentation,
    plots: hasScene
      ? []
      : presentation.plots
          .filter((plot) => plot.type !== "study" && !isAcrossSweep(plot, ensemble.description))
          .slice(0, 1),
  };
};

async function make(text: string, theme: Theme, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const painter = new CanvasPainter(document.createElement("canvas")).begin(WIDTH, HEIGHT, 2);
  let ensemble: Ensemble | undefined;
  try {
    const loaded = (ensemble = await Ensemble.load(
      text,
      {},
      { signal, filter: forThumbnail, patience: DEFAULT_PATIENCE },
    ));
    const deadline = performance.now() + MAX_MILLISECONDS;
    await workInSlices(() => loaded.advanceToward(loaded.still, 4) || performance.now() > deadline, signal);
    if (ensemble.presentation.plots.length > 0) drawPlot(painter, ensemble, 0, theme);
    else drawStill(painter, ensemble, theme, { layers: { axes: false, names: false } }, true);
  } catch (error) {
    // A draft may have mistakes; it gets a blank.
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
  } finally {
    ensemble?.dispose();
  }
  return painter.canvas;
}

/** The engine runs the scenarios one at a time, to their `view.still`. Undefined if it was called off. */
export async function thumbnail(
  text: string,
  theme: Theme,
  signal: AbortSignal,
): Promise<HTMLCanvasElement | undefined> {
  const key = theme.paper + text;
  if (!made.has(key)) {
    const job = queue.then(
      async () => signal.aborted || made.has(key) || made.set(key, await make(text, theme, signal)),
    );
    await (queue = job.catch((error: unknown) => signal.aborted || reportError(error)));
  }
  return signal.aborted ? undefined : made.get(key);
}
