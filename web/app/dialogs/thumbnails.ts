import { InputError, RunError } from "../../engine/errors.ts";
import { workInSlices } from "../../engine/slices.ts";
import { CanvasPainter } from "../../player/paint/canvas.ts";
import type { Theme } from "../../player/paint/theme.ts";
import { USUAL_PATIENCE } from "../../player/playback.ts";
import { drawPlot } from "../../player/plots/plot.ts";
import { Show, type Adapt } from "../../player/show/show.ts";
import { drawStill } from "../../player/still.ts";

const [WIDTH, HEIGHT] = [256, 170];
/** A heavy scenario is pictured as far as it gets in this time. */
const PATIENCE_MILLISECONDS = 1500;

const made = new Map<string, HTMLCanvasElement>();
let queue: Promise<unknown> = Promise.resolve();

/** A scenario that draws nothing is pictured by its first plot. */
const forThumbnail: Adapt = (presentation, show) => {
  const hasScene = show.runs[0].cast.count > 0 || presentation.draw.length > 0;
  return { ...presentation, plots: hasScene ? [] : presentation.plots.slice(0, 1) };
};

async function make(text: string, theme: Theme, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const painter = new CanvasPainter(document.createElement("canvas")).begin(WIDTH, HEIGHT, 2);
  let show: Show | undefined;
  try {
    const loaded = (show = await Show.load(text, {}, { signal, adapt: forThumbnail, patience: USUAL_PATIENCE }));
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    await workInSlices(() => loaded.advanceToward(loaded.still, 4) || performance.now() > deadline, signal);
    if (show.presentation.plots.length > 0) drawPlot(painter, show, 0, theme);
    else drawStill(painter, show, theme, { bare: true, layers: { axes: false, names: false } });
  } catch (error) {
    // A draft may have mistakes; it gets a blank.
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
  } finally {
    show?.dispose();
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
