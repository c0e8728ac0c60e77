// The legend, in a strip under the scene so that it covers no body, and the captions in the scene's corner.
import type { Layers } from "../../engine/presentation/index.ts";
import { rectangle, segment, type Painter } from "../paint/painter.ts";
import type { Run } from "../runs/run.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import type { Caption } from "./drawings.ts";
import { VECTOR_LAYERS, type ArrowKey } from "./overlays.ts";
import { drawArrow, type DrawContext } from "./draw-context.ts";

const ROW = 17;
const MAX_RUNS_NAMED = 8;
const ARROW_CELL_WIDTH = 150;
const PADDING = 4;

/** The runs of a sweep; of many, an even choice. */
export function legendRuns({ runs }: Ensemble): Run[] {
  const last = runs.length - 1;
  const shown = last === 0 ? 0 : last < MAX_RUNS_NAMED ? last + 1 : 5;
  return Array.from({ length: shown }, (_, k) => runs[Math.round((k * last) / (shown - 1))]);
}

/** The legend is a grid of equal cells. Its size depends on nothing that changes during a run. */
export function legendLayout(painter: Painter, ensemble: Ensemble, layers: Layers) {
  const widths = [
    ...legendRuns(ensemble).map(({ label }) => painter.measure(label) + 34),
    ...VECTOR_LAYERS.filter((layer) => layers[layer]).map(() => ARROW_CELL_WIDTH),
  ];
  const cellWidth = Math.max(1, ...widths);
  const columns = Math.max(1, Math.floor((painter.width - 2 * PADDING) / cellWidth));
  const rows = Math.min(Math.ceil(widths.length / columns), Math.floor(painter.height / 3 / ROW));
  return { cellWidth, columns, rows, height: rows && ROW * rows + 2 * PADDING };
}

/** The sweep's runs, and then the arrows' scales. */
export function drawLegend(context: DrawContext, layers: Layers, keys: ArrowKey[]): void {
  const { painter, theme, ensemble } = context;
  const { cellWidth, columns, rows, height } = legendLayout(painter, ensemble, layers);
  if (rows === 0) return;
  const top = painter.height - height;
  rectangle(painter, { x: 0, y: top, width: painter.width, height });
  painter.paint({ fill: theme.paper });
  segment(painter, 0, top + 0.5, painter.width, top + 0.5);
  painter.paint({ stroke: theme.grid });
  const runs = legendRuns(ensemble).map((run) => ({ label: run.label, color: context.runColor(run) ?? "", pixels: 0 }));
  for (const [k, { label, color, pixels }] of [...runs, ...keys].slice(0, rows * columns).entries()) {
    const x = 3 * PADDING + cellWidth * (k % columns);
    const y = top + PADDING + ROW * (Math.floor(k / columns) + 0.5);
    if (pixels > 0) {
      drawArrow(painter, x, y, pixels, 0, color);
    } else {
      segment(painter, x, y, x + 12, y);
      painter.paint({ stroke: color, thickness: 3 });
    }
    painter.text(label, x + (pixels || 12) + 6, y, { color: theme.ink });
  }
}

export function drawCaptions({ painter, theme }: DrawContext, captions: Caption[], left: number): void {
  let y = 12;
  for (const { text, color, size } of captions.slice(0, 24)) {
    painter.text(text, left, y + 0.75 * size, { color, size, halo: theme.paper });
    y += 1.5 * size;
  }
}
