// Pictures of a show without a page around them. The SVG ones need no DOM.
import type { Overrides } from "../engine/options.ts";
import type { Painter } from "./paint/painter.ts";
import { SvgPainter } from "./paint/svg.ts";
import { DARK, LIGHT, type Theme } from "./paint/theme.ts";
import { Camera } from "./scene/camera.ts";
import { drawScene, type SceneOptions } from "./scene/scene.ts";
import { Sheet } from "./scene/sheet.ts";
import { Show, type Adapt } from "./show/show.ts";

export interface StillOptions extends Overrides {
  /** The scenario's `view.still` unless given. */
  time?: number;
  width?: number;
  height?: number;
  theme?: "light" | "dark";
}

export const withoutPlots: Adapt = (presentation) => ({ ...presentation, plots: [] });

/** Draws the scene as the scenario frames it. */
export function drawStill(painter: Painter, show: Show, theme: Theme, options?: SceneOptions): void {
  show.framing.look();
  const camera = Camera.fitting(show.framing.box, painter.width, painter.height).moved(...show.framing.origin());
  drawScene(new Sheet(painter, camera, theme, show), options);
}

/** A scenario at one time, as an SVG document. Throws InputError, or RunError if the run does not get there. */
export async function sceneSvg(text: string, options: StillOptions = {}): Promise<string> {
  const { time, width = 800, height = 500, theme, ...overrides } = options;
  const show = await Show.load(text, overrides, { adapt: withoutPlots });
  try {
    const wanted = time ?? show.still;
    await show.seek(wanted);
    const failure = show.runs.find((run) => run.failure && run.failure.time < wanted)?.failure;
    if (failure) throw failure.error;
    const painter = new SvgPainter(width, height);
    drawStill(painter, show, theme === "dark" ? DARK : LIGHT);
    return painter.document(show.description.title);
  } finally {
    show.dispose();
  }
}
