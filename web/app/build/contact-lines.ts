// While building, a dashed line joins each two bodies that a contact names.
import type { Point } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import { place } from "../../player/runs/drawing.ts";
import type { Run } from "../../player/runs/run.ts";
import type { Camera } from "../../player/scene/camera.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import { distanceToSegment, toLocal } from "../../player/scene/picking.ts";
import { written } from "../state/document.ts";
import type { EntryName } from "../text/entries.ts";
import { valueAt, type Json } from "../text/json.ts";

/** More lines than this would hide the scene. */
const MAX_PAIRS = 60;
const NEAR_PIXELS = 6;

function bodiesOf(run: Run, side: Json | undefined): number[] {
  return [side].flat().flatMap((name) => {
    if (typeof name !== "string") return [];
    const entry = run.model.bodies.find((one) => one.name === name);
    if (!entry) return run.bodyNamed(name) ?? [];
    return Array.from({ length: Math.min(entry.count, MAX_PAIRS + 1) }, (_, k) => entry.first + k);
  });
}

function linesOf(run: Run): { name: string; ends: [number, number, number, number] }[] {
  const poses = run.layer("poses");
  const pose = (body: number) => poses.subarray(POSE_WIDTH * body);
  /** A body's origin; of the endless ground, the point of its axis that is nearest the other body. */
  const end = (body: number, other: number) => {
    const [along] =
      run.model.outline(body).reach === null ? toLocal([pose(other)[0], pose(other)[1]], pose(body)) : [0];
    return place([along, 0], pose(body)) as [number, number];
  };
  return run.model.contacts.slice(0, MAX_PAIRS).flatMap(({ name }) => {
    const [firsts, seconds] = [0, 1].map((side) =>
      bodiesOf(run, valueAt(written.value, ["contacts", name, "between", side])),
    );
    if (firsts.length * seconds.length > MAX_PAIRS) return [];
    return firsts.flatMap((a) =>
      seconds
        .filter((b) => b !== a)
        .map((b) => ({ name, ends: [...end(a, b), ...end(b, a)] as [number, number, number, number] })),
    );
  });
}

export function drawContacts(context: DrawContext, selected: string | undefined): void {
  for (const { name, ends } of linesOf(context.ensemble.runs[0])) {
    const style = name === selected ? { thickness: 2.5, opacity: 1 } : { thickness: 1.2, opacity: 0.7 };
    context.segment(...ends);
    context.painter.paint({ stroke: context.theme.pink, dashed: true, ...style });
    context.dot(ends[0], ends[1], 2.5);
    context.dot(ends[2], ends[3], 2.5);
    context.painter.paint({ fill: context.theme.pink, ...style });
  }
}

export function contactAt(run: Run, camera: Camera, point: Point): EntryName | undefined {
  const line = linesOf(run).find(({ ends }) => distanceToSegment(point, ...ends) * camera.scale < NEAR_PIXELS);
  return line && { section: "contacts", name: line.name };
}
