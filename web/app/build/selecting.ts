import type { Point } from "../../engine/description.ts";
import { particleRadius, traceBody } from "../../player/scene/bodies.ts";
import type { Camera } from "../../player/scene/camera.ts";
import { bodiesAt, distanceToSegment } from "../../player/scene/picking.ts";
import type { Sheet } from "../../player/scene/sheet.ts";
import type { Tie } from "../../player/show/cast.ts";
import type { Run } from "../../player/show/run.ts";
import type { EntryName } from "../text/entries.ts";

const NEAR_PIXELS = 7;
const MOST_MEMBERS = 500;

/** x1, y1, x2, y2 of each member, where it is drawn. */
function endsOf(run: Run, { section, type, first, count }: Tie): number[][] {
  const [values, width] = section === "joints" ? [run.layer("joints"), 9] : [run.layer("springs"), 4];
  return Array.from({ length: Math.min(count, MOST_MEMBERS) }, (_, k) => {
    const [x1, y1, x2, y2] = values.subarray(width * (first + k));
    return type === "slot" || type === "slider" ? [x2, y2, x2, y2] : [x1, y1, x2, y2];
  });
}

/** Bearings lie on top of bodies, and links and springs under them. */
export function entryAt(run: Run, camera: Camera, point: Point): EntryName | undefined {
  const ties = [...run.cast.joints, ...(run.cast.springCount <= 5000 ? run.cast.springs : [])].filter((tie) =>
    endsOf(run, tie).some(([x1, y1, x2, y2]) => distanceToSegment(point, x1, y1, x2, y2) * camera.scale < NEAR_PIXELS),
  );
  const bearing = ties.find(({ type = "" }) => !["link", "rope", "spring"].includes(type));
  const entry = bearing ?? run.cast.entryOf(bodiesAt(run, camera, point).at(0) ?? -1) ?? ties.at(0);
  return entry && { section: entry.section, name: entry.name };
}

export function drawSelection(sheet: Sheet, run: Run, { name }: EntryName): void {
  const { cast } = run;
  const body = cast.bodies.find((entry) => entry.name === name);
  const tie = [...cast.joints, ...cast.springs].find((entry) => entry.name === name);
  if (body) {
    const poses = run.layer("poses");
    for (let one = body.first; one < body.first + Math.min(body.count, MOST_MEMBERS); one++) {
      traceBody(sheet, run, one, poses.subarray(3 * one), particleRadius(sheet, run));
    }
  }
  for (const [x1, y1, x2, y2] of tie ? endsOf(run, tie) : []) {
    if (Math.hypot(x2 - x1, y2 - y1) * sheet.camera.scale < 1) sheet.dot(x1, y1, 7);
    else sheet.segment(x1, y1, x2, y2);
  }
  sheet.painter.paint({ stroke: sheet.theme.gold, thickness: 15, opacity: 0.35 });
}
