// The items of `draw`, but for trails and fronts.
import { formatNumber } from "../paint/numbers.ts";
import { mix, ramp, resolve } from "../paint/theme.ts";
import type { Figure, FigureDrawing, Member } from "../show/figure.ts";
import type { Run } from "../show/run.ts";
import type { Sheet } from "./sheet.ts";

const INKED = ["segment", "spring", "arrow", "text", "polyline", "path"];
const CROWD = 1200;

/** A line of text for the corner of the picture. */
export interface Caption {
  text: string;
  color: string;
  size: number;
}

export function drawFigure(sheet: Sheet, run: Run, figure: Figure, captions: Caption[]): void {
  const { painter, camera, theme, weight } = sheet;
  const { drawing } = figure;
  const members = figure.members();
  const isWall = ("hollow" in drawing && drawing.hollow) || (drawing.type === "curve" && drawing.range);
  const usual =
    (!drawing.once && sheet.runColor(run)) || (isWall || INKED.includes(drawing.type) ? theme.ink : theme.blue);
  const plain = typeof drawing.color === "string" ? resolve(theme, drawing.color) : usual;
  const colorOf = ({ shade }: Member) => (typeof drawing.color === "object" ? ramp(theme, shade) : plain);
  painter.group({ opacity: drawing.opacity }, () => {
    if (drawing.type === "path") {
      sheet.polyline(members.flatMap(({ points }) => points));
      const stroke = members.length > 0 ? colorOf(members[0]) : plain;
      painter.paint({ stroke, thickness: (drawing.thickness ?? 2) * weight, dashed: drawing.dashed });
    } else if (drawing.type === "dot" && members.length > CROWD) {
      const radius = (drawing.size ?? 5) * weight;
      painter.crowd((crowd) => {
        for (const one of members) crowd.disc(camera.px(one.points[0]), camera.py(one.points[1]), radius, colorOf(one));
      });
    } else {
      for (const [k, member] of members.entries()) {
        if (k % 256 === 255 && sheet.isOverdue) break;
        drawMember(sheet, drawing, member, colorOf(member), captions);
      }
    }
  });
}

function drawMember(sheet: Sheet, drawing: FigureDrawing, member: Member, color: string, captions: Caption[]): void {
  const { painter, camera, theme, weight } = sheet;
  const { points, values } = member;
  const [x, y, x2, y2] = points;
  const stroke = (usual: number, fill?: string) =>
    painter.paint({ stroke: color, fill, thickness: (drawing.thickness ?? usual) * weight, dashed: drawing.dashed });
  const tint = "hollow" in drawing && drawing.hollow ? undefined : mix(color, theme.paper, 0.74);
  switch (drawing.type) {
    case "dot":
      sheet.dot(x, y, (drawing.size ?? 5) * weight);
      return painter.paint({ fill: color });
    case "spring":
      sheet.coil(x, y, x2, y2, 8, 7 * weight);
      return stroke(1.4);
    case "arrow": {
      const [right, up] = [(x2 - x) * camera.scale, (y2 - y) * camera.scale];
      sheet.arrow(x, y, right, up, color, (drawing.thickness ?? 1.6) * weight, drawing.dashed);
      if (drawing.label) sheet.label(drawing.label, x2, y2, color);
      return;
    }
    case "text": {
      const { words } = drawing.text;
      const text = words.map((word, k) => (k > 0 ? formatNumber(values[2 + k], drawing.digits) : "") + word).join("");
      const size = drawing.size ?? 13;
      if (!drawing.at) return void captions.push({ text, color, size });
      const style = { color, size: size * weight, align: "center", halo: theme.paper } as const;
      return painter.text(text, camera.px(x), camera.py(y), style);
    }
    case "circle":
      sheet.dot(x, y, Math.abs(values[3]) * camera.scale);
      return stroke(1.6, tint);
    case "segment":
    case "polyline":
    case "rod":
      sheet.polyline(points);
      return stroke(drawing.type === "rod" ? 7 : 2);
    default: {
      const apart = Math.hypot(x - points[points.length - 2], y - points[points.length - 1]) * camera.scale;
      const open = drawing.type === "curve" && (drawing.range !== undefined || apart > 0.01);
      sheet.polyline(points, !open);
      return stroke(1.6, open ? undefined : tint);
    }
  }
}
