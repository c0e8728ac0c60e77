import type { Layers } from "../../engine/presentation/index.ts";
import { background, type Painter } from "../paint/painter.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import type { Run } from "../runs/run.ts";
import { drawBeams } from "./beams.ts";
import { drawBodies, isBatched } from "./bodies.ts";
import { drawSpans, drawWraps } from "./cables.ts";
import { drawDrawing, type Caption } from "./drawings.ts";
import { drawGears } from "./gears.ts";
import { drawGrid, drawGridLabels } from "./grid.ts";
import { drawCaptions, drawLegend, legendLayout } from "./legend.ts";
import { drawCenters, drawImpacts, drawMargins, drawNames, drawNearest, drawVectors } from "./overlays.ts";
import { DEFAULT_LAYERS, type DrawContext } from "./draw-context.ts";
import { drawBearings, drawLinks, drawSprings } from "./connectors.ts";
import { drawTorsions } from "./torsions.ts";
import { drawFronts, drawTrail } from "./trails.ts";

/** A batch is an image, whose upload the deadline does not see. So with more runs than this, they share one. */
const MAX_BATCHES = 8;

export interface SceneOptions {
  /** Turns layers on or off, over what the scenario says. */
  layers?: Layers;
  /** Playing speed, as a multiple of the scenario's. */
  rate?: number;
  /** Leaves out the legend and the captions, for a thumbnail. */
  bare?: boolean;
  /** Draws over the grid and under all else. */
  underlay?: (context: DrawContext) => void;
}

export function shownLayers(ensemble: Ensemble, overrides?: Layers): Required<Layers> {
  return { ...DEFAULT_LAYERS, ...ensemble.presentation.view.show, ...overrides };
}

/** The height that the legend leaves for the camera. */
export function sceneHeight(painter: Painter, ensemble: Ensemble, { layers, bare }: SceneOptions = {}): number {
  return painter.height - (bare ? 0 : legendLayout(painter, ensemble, shownLayers(ensemble, layers)).height);
}

/** Draws the ensemble as it is now, from the back to the front. */
export function drawScene(context: DrawContext, options: SceneOptions = {}): void {
  const { painter, ensemble, theme } = context;
  const { runs } = ensemble;
  const ghost = ensemble.pulled ? undefined : ensemble.ghost;
  const layers = shownLayers(ensemble, options.layers);
  const captions: Caption[] = [];
  const poses = new Map([...runs, ...(ghost ? [ghost] : [])].map((run) => [run, run.layer("poses")]));
  const posesOf = (run: Run) => poses.get(run) ?? run.layer("poses");
  const drawMoving = (run: Run, into: Caption[]) => {
    if (context.isOverdue) return;
    const joints = layers.joints && run.model.joints.length > 0 ? run.layer("joints") : undefined;
    if (layers.springs) drawSprings(context, run);
    const spans = joints && run.layer("cables");
    if (spans) drawSpans(context, run, spans);
    const gears = joints && drawGears(context, run);
    if (joints) drawLinks(context, run, joints);
    if (layers.bodies) drawBodies(context, run, posesOf(run), false, gears);
    if (layers.bodies) drawBeams(context, run, layers.moments, into);
    if (layers.springs) drawTorsions(context, run);
    if (spans) drawWraps(context, run, spans);
    if (joints) drawBearings(context, run, joints);
    for (const compiled of run.drawings) if (!context.isOverdue) drawDrawing(context, run, compiled, into);
  };

  background(painter, theme.paper);
  if (layers.axes) drawGrid(context);
  options.underlay?.(context);
  if (layers.bodies) for (const run of runs) drawBodies(context, run, posesOf(run), true);
  if (layers.trails) {
    for (const run of runs) for (const trail of run.trails) if (!context.isOverdue) drawTrail(context, run, trail);
    drawFronts(context);
  }
  if (ghost) painter.group({ opacity: 0.3 }, () => drawMoving(ghost, []));
  // The runs of a sweep may lie on top of each other.
  painter.group({ opacity: runs.length > 1 ? 0.8 : undefined }, () => {
    const drawRuns = () => runs.forEach((run) => drawMoving(run, captions));
    if (runs.length > MAX_BATCHES && isBatched(context, runs[0])) painter.batch(drawRuns);
    else drawRuns();
  });
  const isCut = context.isOverdue;
  for (const run of runs) {
    if (layers.margins) drawMargins(context, run, posesOf(run));
    if (layers.nearest) drawNearest(context, run);
    if (layers.centers) drawCenters(context, run);
    if (layers.impacts) drawImpacts(context, run, options.rate ?? 1);
  }
  const keys = drawVectors(context, layers);
  if (layers.names) drawNames(context, runs[0], posesOf(runs[0]));
  if (options.bare) return;
  if (layers.axes) drawGridLabels(context);
  if (isCut) captions.unshift({ text: "Too much to draw in time: some is left out.", color: theme.red, size: 12 });
  if (ensemble.sweepSize > runs.length) {
    captions.unshift({
      text: `${runs.length} of the ${ensemble.sweepSize} runs, evenly chosen`,
      color: theme.label,
      size: 11,
    });
  }
  drawLegend(context, layers, keys);
  drawCaptions(context, captions, layers.axes ? 48 : 14);
}
