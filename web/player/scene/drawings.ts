// The items of `draw`, but for trails and fronts.
import { formatNumber } from "../paint/numbers.ts";
import { mix, ramp, resolve } from "../paint/theme.ts";
import type { CompiledDrawing, ShapeDrawing, Member } from "../runs/drawing.ts";
import type { Run } from "../runs/run.ts";
import type { DrawContext } from "./draw-context.ts";

const DRAWN_IN_INK = ["segment", "spring", "arrow", "text", "polyline", "path"];
const BATCH_THRESHOLD = 1200;

/** A line of text for the corner of the picture. */
export interface Caption {
  text: string;
  color: string;
  size: number;
}

export function drawDrawing(context: DrawContext, run: Run, compiled: CompiledDrawing, captions: Caption[]): void {
  const { painter, camera, theme, markScale } = context;
  const { drawing } = compiled;
  const members = compiled.members();
  const isWall = ("hollow" in drawing && drawing.hollow) || (drawing.type === "curve" && drawing.range);
  const fallback =
    (!drawing.once && context.runColor(run)) ||
    (isWall || DRAWN_IN_INK.includes(drawing.type) ? theme.ink : theme.blue);
  const plain = typeof drawing.color === "string" ? resolve(theme, drawing.color) : fallback;
  const colorOf = ({ shade }: Member) => (typeof drawing.color === "object" ? ramp(theme, shade) : plain);
  painter.group({ opacity: drawing.opacity }, () => {
    if (drawing.type === "path") {
      context.polyline(members.flatMap(({ points }) => points));
      const stroke = members.length > 0 ? colorOf(members[0]) : plain;
      painter.paint({ stroke, thickness: (drawing.thickness ?? 2) * markScale, dashed: drawing.dashed });
    } else if (drawing.type === "dot" && members.length > BATCH_THRESHOLD) {
      const radius = (drawing.size ?? 5) * markScale;
      painter.batch((batch) => {
        for (const one of members) batch.disc(camera.px(one.points[0]), camera.py(one.points[1]), radius, colorOf(one));
      });
    } else {
      for (const [k, member] of members.entries()) {
        if (k % 256 === 255 && context.isOverdue) break;
        drawMember(context, drawing, member, colorOf(member), captions);
      }
    }
  });
}

function drawMember(
  context: DrawContext,
  drawing: ShapeDrawing,
  member: Member,
  color: string,
  captions: Caption[],
): void {
  const { painter, camera, theme, markScale } = context;
  const { points, values } = member;
  const [x, y, x2, y2] = points;
  const stroke = (fallback: number, fill?: string) =>
    painter.paint({
      stroke: color,
      fill,
      thickness: (drawing.thickness ?? fallback) * markScale,
      dashed: drawing.dashed,
    });
  const tint = "hollow" in drawing && drawing.hollow ? undefined : mix(color, theme.paper, 0.74);
  switch (drawing.type) {
    case "dot":
      context.dot(x, y, (drawing.size ?? 5) * markScale);
      return painter.paint({ fill: color });
    case "spring":
      context.coil(x, y, x2, y2, 8, 7 * markScale);
      return stroke(1.4);
    case "arrow": {
      const [right, up] = [(x2 - x) * camera.scale, (y2 - y) * camera.scale];
      context.arrow(x, y, right, up, color, (drawing.thickness ?? 1.6) * markScale, drawing.dashed);
      if (drawing.label) context.label(drawing.label, x2, y2, color);
      return;
    }
    case "text": {
      const { words } = drawing.text;
      const text = words.map((word, k) => (k > 0 ? formatNumber(values[2 + k], drawing.digits) : "") + word).join("");
      const size = drawing.size ?? 13;
      if (!drawing.at) return void captions.push({ text, color, size });
      const style = { color, size: size * markScale, align: "center", halo: theme.paper } as const;
      return painter.text(text, camera.px(x), camera.py(y), style);
    }
    case "circle":
      context.dot(x, y, Math.abs(values[3]) * camera.scale);
      return stroke(1.6, tint);
    case "segment":
    case "polyline":
    case "rod":
      context.polyline(points);
      return stroke(drawing.type === "rod" ? 7 : 2);
    default: {
      const apart = Math.hypot(x - points[points.length - 2], y - points[points.length - 1]) * camera.scale;
      const open = drawing.type === "curve" && (drawing.range !== undefined || apart > 0.01);
      context.polyline(points, !open);
      return stroke(1.6, open ? undefined : tint);
    }
  }
}
