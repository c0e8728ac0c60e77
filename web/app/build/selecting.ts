import type { Point } from "../../engine/description.ts";
import { LAYER_WIDTHS, POSE_WIDTH } from "../../engine/scene.ts";
import { particleRadius, traceBody } from "../../player/scene/bodies.ts";
import type { Camera } from "../../player/scene/camera.ts";
import { bodiesAt, distanceToSegment } from "../../player/scene/picking.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import type { Connector } from "../../player/runs/render-model.ts";
import type { Run } from "../../player/runs/run.ts";
import type { EntryName } from "../text/entries.ts";
import { beamLines, beamPointsAt } from "./beam-points.ts";

const NEAR_PIXELS = 7;
const MAX_MEMBERS = 500;
const DRAWN_AS_LINES = ["link", "rope", "cable", "spring"];
const DRAWN_AT_SECOND_POINT = ["slot", "slider", "track", "skate", "roll", "gear"];

/** x1, y1, x2, y2 of each member, where it is drawn. */
function endsOf(run: Run, { section, type, first, count }: Connector): number[][] {
  const layer = section === "joints" ? "joints" : "springs";
  const [values, width] = [run.layer(layer), LAYER_WIDTHS[layer]];
  return Array.from({ length: Math.min(count, MAX_MEMBERS) }, (_, k) => {
    const [x1, y1, x2, y2] = values.subarray(width * (first + k));
    return DRAWN_AT_SECOND_POINT.includes(type ?? "") ? [x2, y2, x2, y2] : [x1, y1, x2, y2];
  });
}

/** Picks in drawing order: pins and sliders lie on top of bodies, and links and springs under them. */
export function entryAt(run: Run, camera: Camera, point: Point): EntryName | undefined {
  const connectors = [...run.model.joints, ...(run.model.springCount <= 5000 ? run.model.springs : [])].filter(
    (connector) =>
      endsOf(run, connector).some(
        ([x1, y1, x2, y2]) => distanceToSegment(point, x1, y1, x2, y2) * camera.scale < NEAR_PIXELS,
      ),
  );
  const bearing = connectors.find(({ type = "" }) => !DRAWN_AS_LINES.includes(type));
  const [beam] = beamPointsAt(run, point, NEAR_PIXELS / camera.scale);
  const entry =
    bearing ??
    run.model.entryOf(bodiesAt(run, camera, point).at(0) ?? -1) ??
    (beam ? { section: "beams", name: beam.entry } : connectors.at(0));
  return entry && { section: entry.section, name: entry.name };
}

export function drawSelection(context: DrawContext, run: Run, { name }: EntryName): void {
  const { model } = run;
  const body = model.bodies.find((entry) => entry.name === name);
  const connector = [...model.joints, ...model.springs].find((entry) => entry.name === name);
  if (body) {
    const poses = run.layer("poses");
    for (let one = body.first; one < body.first + Math.min(body.count, MAX_MEMBERS); one++) {
      traceBody(context, run, one, poses.subarray(POSE_WIDTH * one), particleRadius(context, run));
    }
  }
  for (const [x1, y1, x2, y2] of connector ? endsOf(run, connector) : []) {
    if (Math.hypot(x2 - x1, y2 - y1) * context.camera.scale < 1) context.dot(x1, y1, 7);
    else context.segment(x1, y1, x2, y2);
  }
  for (const { entry, nodes } of beamLines(run)) if (entry === name) context.polyline(nodes.flat());
  context.painter.paint({ stroke: context.theme.gold, thickness: 15, opacity: 0.35 });
}
