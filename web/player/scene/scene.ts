import type { Layers } from "../../engine/presentation/index.ts";
import { background } from "../paint/painter.ts";
import type { Run } from "../show/run.ts";
import { drawBodies, isCrowd } from "./bodies.ts";
import { drawFigure, type Caption } from "./figures.ts";
import { drawGrid, drawGridLabels } from "./grid.ts";
import { drawCaptions, drawLegend } from "./legend.ts";
import { drawCenters, drawImpacts, drawMargins, drawNames, drawNearest, drawVectors } from "./overlays.ts";
import { USUAL_LAYERS, type Sheet } from "./sheet.ts";
import { drawBearings, drawLinks, drawSprings } from "./ties.ts";
import { drawFronts, drawTrail } from "./trails.ts";

/** Each crowd is an image to upload, at a cost that comes after the deadline has been looked at. More runs share one. */
const MOST_CROWDS = 8;

export interface SceneOptions {
  /** Turns layers on or off, over what the scenario says. */
  layers?: Layers;
  /** Playing speed, as a multiple of the scenario's. */
  rate?: number;
  /** Leaves out the legend and the captions, for a thumbnail. */
  bare?: boolean;
  /** Draws over the grid and under all else. */
  underlay?: (sheet: Sheet) => void;
}

/** Draws the show as it is now, from the back to the front. */
export function drawScene(sheet: Sheet, options: SceneOptions = {}): void {
  const { painter, show, theme } = sheet;
  const { runs } = show;
  const ghost = show.pulled ? undefined : show.ghost;
  const layers = { ...USUAL_LAYERS, ...show.presentation.view.show, ...options.layers };
  const captions: Caption[] = [];
  const poses = new Map([...runs, ...(ghost ? [ghost] : [])].map((run) => [run, run.layer("poses")]));
  const posesOf = (run: Run) => poses.get(run) ?? run.layer("poses");
  const drawMoving = (run: Run, into: Caption[]) => {
    if (sheet.isOverdue) return;
    const joints = layers.joints && run.cast.joints.length > 0 ? run.layer("joints") : undefined;
    if (layers.springs) drawSprings(sheet, run);
    if (joints) drawLinks(sheet, run, joints);
    if (layers.bodies) drawBodies(sheet, run, posesOf(run), false);
    if (joints) drawBearings(sheet, run, joints);
    for (const figure of run.figures) if (!sheet.isOverdue) drawFigure(sheet, run, figure, into);
  };

  background(painter, theme.paper);
  if (layers.axes) drawGrid(sheet);
  options.underlay?.(sheet);
  if (layers.bodies) for (const run of runs) drawBodies(sheet, run, posesOf(run), true);
  if (layers.trails) {
    for (const run of runs) for (const trail of run.trails) if (!sheet.isOverdue) drawTrail(sheet, run, trail);
    drawFronts(sheet);
  }
  if (ghost) painter.group({ opacity: 0.3 }, () => drawMoving(ghost, []));
  // The runs of a sweep may lie on top of each other.
  painter.group({ opacity: runs.length > 1 ? 0.8 : undefined }, () => {
    const drawRuns = () => runs.forEach((run) => drawMoving(run, captions));
    if (runs.length > MOST_CROWDS && isCrowd(sheet, runs[0])) painter.crowd(drawRuns);
    else drawRuns();
  });
  const isCut = sheet.isOverdue;
  for (const run of runs) {
    if (layers.margins) drawMargins(sheet, run, posesOf(run));
    if (layers.nearest) drawNearest(sheet, run);
    if (layers.centers) drawCenters(sheet, run);
    if (layers.impacts) drawImpacts(sheet, run, options.rate ?? 1);
  }
  const keys = drawVectors(sheet, layers);
  if (layers.names) drawNames(sheet, runs[0], posesOf(runs[0]));
  if (options.bare) return;
  if (layers.axes) drawGridLabels(sheet);
  if (isCut) captions.unshift({ text: "Too much to draw in time: some is left out.", color: theme.red, size: 12 });
  drawLegend(sheet, keys);
  drawCaptions(sheet, captions, layers.axes ? 48 : 14);
}
