import { roundStep, ticks } from "../paint/numbers.ts";
import { segment } from "../paint/painter.ts";
import type { Camera } from "./camera.ts";
import type { DrawContext } from "./draw-context.ts";

/** The metres between grid lines. */
export function gridStep(camera: Camera): number {
  return roundStep(60 / camera.scale);
}

function gridTicks(camera: Camera) {
  const [left, top] = camera.world(0, 0);
  const [right, bottom] = camera.world(camera.width, camera.height);
  return { columns: ticks(left, right, gridStep(camera)), rows: ticks(bottom, top, gridStep(camera)) };
}

export function drawGrid({ painter, camera, theme }: DrawContext): void {
  const { columns, rows } = gridTicks(camera);
  const crisp = (pixel: number) => Math.floor(pixel) + 0.5;
  for (const isAxis of [false, true]) {
    for (const { value } of columns) {
      if ((value === 0) === isAxis)
        segment(painter, crisp(camera.px(value)), 0, crisp(camera.px(value)), camera.height);
    }
    for (const { value } of rows) {
      if ((value === 0) === isAxis) segment(painter, 0, crisp(camera.py(value)), camera.width, crisp(camera.py(value)));
    }
    painter.paint({ stroke: isAxis ? theme.axis : theme.grid });
  }
}

export function drawGridLabels({ painter, camera, theme }: DrawContext): void {
  const { columns, rows } = gridTicks(camera);
  const style = { color: theme.label, size: 10, halo: theme.paper };
  const across = columns.filter(({ value }) => camera.px(value) > 36 && camera.px(value) < camera.width - 24);
  for (const [k, { value, label }] of across.entries()) {
    const text = k === across.length - 1 ? `${label} m` : label;
    painter.text(text, camera.px(value), camera.height - 10, { ...style, align: "center" });
  }
  for (const { value, label } of rows) {
    const y = camera.py(value);
    if (y > 16 && y < camera.height - 20) painter.text(label, 6, y - 7, style);
  }
}
