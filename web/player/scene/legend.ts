// The text in the picture's corners.
import { rectangle, segment } from "../paint/painter.ts";
import type { Run } from "../show/run.ts";
import type { Show } from "../show/show.ts";
import type { Caption } from "./figures.ts";
import type { ArrowKey } from "./overlays.ts";
import { drawArrow, type Sheet } from "./sheet.ts";

const ROW = 17;
const MOST_ROWS = 8;

/** The runs of a sweep; of many, an even choice. */
export function legendRuns({ runs }: Show): Run[] {
  const last = runs.length - 1;
  const shown = last === 0 ? 0 : last < MOST_ROWS ? last + 1 : 5;
  return Array.from({ length: shown }, (_, k) => runs[Math.round((k * last) / (shown - 1))]);
}

/** The sweep's runs, and then the arrows' scales, at the bottom right. */
export function drawLegend(sheet: Sheet, keys: ArrowKey[]): void {
  const { painter, theme, show } = sheet;
  const runs = legendRuns(show);
  const rows = [...runs.map((run) => ({ label: run.label, color: sheet.runColor(run) ?? "", pixels: 0 })), ...keys];
  if (rows.length === 0) return;
  const sample = Math.max(14, ...keys.map(({ pixels }) => pixels));
  const width = sample + 24 + Math.max(...rows.map(({ label }) => painter.measure(label)));
  const height = ROW * rows.length + 10;
  const [x, y] = [painter.width - width - 12, painter.height - height - 26];
  rectangle(painter, { x, y, width, height });
  painter.paint({ fill: theme.paper, stroke: theme.grid, opacity: 0.92 });
  for (const [k, { label, color, pixels }] of rows.entries()) {
    const middle = y + 5 + ROW * (k + 0.5);
    if (pixels > 0) {
      drawArrow(painter, x + 8, middle, pixels, 0, color);
    } else {
      segment(painter, x + 9, middle, x + 21, middle);
      painter.paint({ stroke: color, thickness: 3 });
    }
    painter.text(label, x + sample + 15, middle, { color: theme.ink });
  }
}

export function drawCaptions({ painter, theme }: Sheet, captions: Caption[], left: number): void {
  let y = 12;
  for (const { text, color, size } of captions.slice(0, 24)) {
    painter.text(text, left, y + 0.75 * size, { color, size, halo: theme.paper });
    y += 1.5 * size;
  }
}
