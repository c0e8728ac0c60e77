// Pictures of an ensemble without a page around them. The SVG ones need no DOM.
import { RunError } from "../engine/errors.ts";
import type { Overrides } from "../engine/options.ts";
import type { ViewState } from "../engine/view-state.ts";
import { Answers } from "./answers/answers.ts";
import type { Painter } from "./paint/painter.ts";
import { SvgPainter } from "./paint/svg.ts";
import { DARK, LIGHT, type Theme } from "./paint/theme.ts";
import { choosePlots, drawPlots, tableHeights } from "./plots/choosing.ts";
import { CameraControl } from "./scene/camera-control.ts";
import { drawScene, sceneHeight } from "./scene/scene.ts";
import { DrawContext } from "./scene/draw-context.ts";
import { Ensemble, type PresentationFilter } from "./runs/ensemble.ts";

export interface StillOptions extends Overrides {
  /** The scenario's `view.still` unless given. */
  time?: number;
  view?: ViewState;
  width?: number;
  height?: number;
  theme?: "light" | "dark";
}

export const withoutPlots: PresentationFilter = (presentation) => ({ ...presentation, plots: [] });

/** Draws the scene as the scenario frames it, unless `view` says otherwise. */
export function drawStill(
  painter: Painter,
  ensemble: Ensemble,
  theme: Theme,
  view: ViewState = {},
  bare = false,
): void {
  const options = { layers: view.layers, bare };
  const control = new CameraControl();
  ensemble.framing.includePresent();
  control.restore(ensemble, view);
  const camera = control.forPicture(ensemble, painter.width, sceneHeight(painter, ensemble, options));
  drawScene(new DrawContext(painter, camera, theme, ensemble), options);
}

/** A scenario at one time, as an SVG document. Throws InputError, or RunError if the run does not get there. */
export async function sceneSvg(text: string, options: StillOptions = {}): Promise<string> {
  const { time, view, width = 800, height = 500, theme, ...overrides } = options;
  const ensemble = await Ensemble.load(text, overrides, { filter: withoutPlots });
  try {
    await seekOrFail(ensemble, time ?? ensemble.still);
    const painter = new SvgPainter(width, height);
    drawStill(painter, ensemble, theme === "dark" ? DARK : LIGHT, view);
    return painter.document(ensemble.description.title);
  } finally {
    ensemble.dispose();
  }
}

/**
 * A plot, or all plots of a study, as an SVG document. It covers the whole run unless a time is given.
 * Throws InputError, or RunError if there is no whole answer.
 */
export async function plotSvg(text: string, name: string, options: StillOptions = {}) {
  const { time, view, width = 640, height, theme, ...overrides } = options;
  const filter: PresentationFilter = (shown) => ({ ...shown, draw: [], plots: choosePlots(shown.plots, name) });
  const ensemble = await Ensemble.load(text, overrides, { filter });
  try {
    const answers = new Answers();
    answers.assign(ensemble);
    await answers.start();
    const failure = ensemble.answers.find((answer) => answer?.failure)?.failure;
    if (failure) throw new RunError(failure);
    if (!ensemble.answers.every(Boolean)) await seekOrFail(ensemble, time ?? ensemble.span);
    const indexes = [...ensemble.answers.keys()];
    const heights = tableHeights(ensemble, indexes).map((own) => own ?? (indexes.length > 1 ? 260 : 360));
    const painter = new SvgPainter(width, height ?? heights.reduce((sum, one) => sum + one));
    drawPlots(painter, ensemble, indexes, theme === "dark" ? DARK : LIGHT, { isWhole: true });
    const warnings = [...new Set(ensemble.answers)].flatMap((answer) => answer?.findings.warnings ?? []);
    return { svg: painter.document(ensemble.description.title), warnings };
  } finally {
    ensemble.dispose();
  }
}

async function seekOrFail(ensemble: Ensemble, time: number): Promise<void> {
  await ensemble.seek(time);
  const failure = ensemble.runs.find((run) => run.failure && run.failure.time < time)?.failure;
  if (failure) throw failure.error;
}
