import { LAYER_WIDTHS } from "../../engine/scene.ts";
import { clamp } from "../paint/numbers.ts";
import type { Run } from "../runs/run.ts";
import type { DrawContext } from "./draw-context.ts";

const TORSION = LAYER_WIDTHS.torsions;
const MAX_SPIRALS = 120;
const TURNS = 3;

/** A torsion spring is a spiral. Its outer end turns with the first body, and its inner end with the second. */
export function drawTorsions(context: DrawContext, run: Run): void {
  const { painter, camera, theme, markScale } = context;
  const values = run.layer("torsions");
  if (values.length === 0 || values.length > TORSION * MAX_SPIRALS) return;
  const size = ((values.length > TORSION * 8 ? 9 : 18) * markScale) / camera.scale;
  for (let at = 0; at < values.length; at += TORSION) {
    const [, , outer, x, y, inner] = values.subarray(at, at + TORSION);
    const sweep = clamp(2 * Math.PI * TURNS + inner - outer, -16 * Math.PI, 16 * Math.PI);
    const spiral = Array.from({ length: 97 }, (_, k) => {
      const [radius, angle] = [size * (1 - (0.8 * k) / 96), outer + (sweep * k) / 96];
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
    context.polyline([x + 1.4 * size * Math.cos(outer), y + 1.4 * size * Math.sin(outer), ...spiral.flat()]);
  }
  painter.paint({ stroke: context.runColor(run) ?? theme.label, thickness: 1.2 * markScale });
}
