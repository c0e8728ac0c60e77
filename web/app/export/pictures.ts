import { CanvasPainter } from "../../player/paint/canvas.ts";
import type { Painter } from "../../player/paint/painter.ts";
import { SvgPainter } from "../../player/paint/svg.ts";
import type { Theme } from "../../player/paint/theme.ts";
import { drawPlot } from "../../player/plots/plot.ts";
import { drawScene } from "../../player/scene/scene.ts";
import { Sheet } from "../../player/scene/sheet.ts";
import type { Show } from "../../player/show/show.ts";
import { stage } from "../state/session.ts";

export interface Picture {
  /** The scene, or the number of a plot. */
  subject: "scene" | number;
  theme: Theme;
  width: number;
  height: number;
}

/** The scene is drawn as the stage has it: the same layers, and all that its view keeps in sight. */
export function drawPicture(painter: Painter, show: Show, { subject, theme }: Picture): void {
  if (subject !== "scene") return void drawPlot(painter, show, subject, theme, true);
  const camera = stage.viewpoint.forPicture(show, painter.width, painter.height);
  drawScene(new Sheet(painter, camera, theme, show), { layers: stage.layers });
}

export function svgOf(show: Show, picture: Picture): string {
  const painter = new SvgPainter(picture.width, picture.height);
  drawPicture(painter, show, picture);
  return painter.document(show.description.title);
}

export function pngOf(show: Show, picture: Picture): Promise<Blob> {
  const canvas = document.createElement("canvas");
  drawPicture(new CanvasPainter(canvas).begin(picture.width, picture.height, 2), show, picture);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("This browser could not make the picture.")))),
  );
}
