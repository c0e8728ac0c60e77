import { CanvasPainter } from "../../player/paint/canvas.ts";
import type { Painter } from "../../player/paint/painter.ts";
import { SvgPainter } from "../../player/paint/svg.ts";
import type { Theme } from "../../player/paint/theme.ts";
import { drawPlots } from "../../player/plots/choosing.ts";
import { drawScene, sceneHeight } from "../../player/scene/scene.ts";
import { DrawContext } from "../../player/scene/draw-context.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { playback, viewport } from "../state/session.ts";

export interface Picture {
  /** The scene, or the indexes of plots. */
  subject: "scene" | number[];
  theme: Theme;
  width: number;
  height: number;
}

/** The scene is drawn as the viewport has it: the same layers, and all that its view keeps in sight. */
export function drawPicture(painter: Painter, played: Ensemble, { subject, theme }: Picture): void {
  if (subject !== "scene") return drawPlots(painter, played, subject, theme, {});
  const { preview } = playback.previewer;
  const ensemble = preview?.ensemble ?? played;
  const options = { layers: { ...preview?.layers, ...viewport.layers } };
  const camera = viewport.cameraControl.forPicture(ensemble, painter.width, sceneHeight(painter, ensemble, options));
  drawScene(new DrawContext(painter, camera, theme, ensemble), options);
}

export function svgOf(ensemble: Ensemble, picture: Picture): string {
  const painter = new SvgPainter(picture.width, picture.height);
  drawPicture(painter, ensemble, picture);
  return painter.document(ensemble.description.title);
}

export function pngOf(ensemble: Ensemble, picture: Picture): Promise<Blob> {
  const canvas = document.createElement("canvas");
  drawPicture(new CanvasPainter(canvas).begin(picture.width, picture.height, 2), ensemble, picture);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("This browser could not make the picture.")))),
  );
}
