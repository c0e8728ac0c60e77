// What pointing at the stage does in the workbench: select, move a start, or place a part.
import { effect, signal } from "@preact/signals";
import { bodiesAt } from "../../player/scene/picking.ts";
import type { Sheet } from "../../player/scene/sheet.ts";
import type { Drag, Pixel } from "../../player/ui/gestures.ts";
import type { StageTool } from "../../player/ui/stage.ts";
import { selection, tab, tell } from "../state/appearance.ts";
import { playback, stage } from "../state/session.ts";
import { change, problems, written } from "../state/work.ts";
import { deleteEntry, freshName, type EntryName } from "../text/entries.ts";
import { setValue } from "../text/json.ts";
import { dragStart, isStageCurrent } from "./dragging.ts";
import { PARTS, type Part, type PartName } from "./parts.ts";
import { drawSelection, entryAt } from "./selecting.ts";
import { snapStep, spotAt, type Spot } from "./snapping.ts";

/** What the next click places; without one it selects. */
export const part = signal<PartName | undefined>(undefined);
/** The first of a part's two spots. */
export const begun = signal<Spot | undefined>(undefined);
/** Where the pointer, or the keyboard's cursor, is. */
export const cursor = signal<Spot | undefined>(undefined);
/** More to draw on top, for the open panel. */
export const annotation = signal<((sheet: Sheet) => void) | undefined>(undefined);

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Building is done on the start, in a view that holds still. */
export function choosePart(name: PartName | undefined): void {
  part.value = name;
  begun.value = undefined;
  if (!name) return;
  playback.pause();
  playback.restart();
  stage.viewpoint.pan(0, 0);
}

export function deleteSelected(entry: EntryName | undefined = selection.value): void {
  if (!entry) return;
  void change((text) => {
    const result = deleteEntry(text, entry);
    selection.value = undefined;
    if (result.also.length > 0) tell(`Deleted \`${entry.name}\`, and with it ${[...new Set(result.also)].join(", ")}.`);
    return result.text;
  });
}

function scene() {
  const run = playback.show?.runs[0];
  return run && stage.camera && { run, camera: stage.camera };
}

function spotOf(pixel: Pixel, free: boolean): Spot | undefined {
  const now = scene();
  return now && spotAt(now.run, now.camera, now.camera.world(...pixel), free);
}

function accept(spot: Spot): void {
  const [name, run, scenario] = [part.value, scene()?.run, written.value];
  if (!name || !run) return;
  if (!scenario || problems.value.length > 0) return tell("The scenario has a mistake. Mend it, or undo, first.");
  const { section, prompts, make }: Part = PARTS[name];
  const first = begun.value;
  if (first?.point.join() === spot.point.join()) return;
  begun.value = prompts.length === 2 && !first ? spot : undefined;
  if (begun.value) return;
  void change((text) => {
    const entry = { section, name: freshName(scenario, name) };
    const next = setValue(text, [section, entry.name], make({ run, scenario, first: first ?? spot, second: spot }));
    selection.value = entry;
    return next;
  });
}

/** Two clicks place a part, and so does one drag. */
function placing(pressed: Pixel, event: PointerEvent): Drag {
  let last = pressed;
  cursor.value = spotOf(pressed, event.altKey);
  const isFirst = !begun.value && part.value && PARTS[part.value].prompts.length === 2;
  if (isFirst && cursor.value) accept(cursor.value);
  return {
    move(pixel, { altKey }) {
      cursor.value = spotOf((last = pixel), altKey);
    },
    end(done) {
      const isDrag = Math.hypot(last[0] - pressed[0], last[1] - pressed[1]) > 8;
      if (!done) begun.value = undefined;
      else if (cursor.value && (!isFirst || isDrag)) accept(cursor.value);
    },
  };
}

function draggableAt(pixel: Pixel): number | undefined {
  const now = scene();
  if (!now || playback.playing || !isStageCurrent()) return undefined;
  const bodies = bodiesAt(now.run, now.camera, now.camera.world(...pixel));
  return bodies.find((body) => !now.run.cast.fixed[body]) ?? (tab.value === "build" ? bodies.at(0) : undefined);
}

export const workbenchTool: StageTool = {
  press(pixel, event) {
    const now = scene();
    if (!now) return undefined;
    if (part.value) return placing(pixel, event);
    const entry = entryAt(now.run, now.camera, now.camera.world(...pixel));
    if (entry || tab.value === "build") selection.value = entry;
    const body = draggableAt(pixel);
    return body === undefined ? undefined : dragStart(now.run, now.camera, body, pixel);
  },

  hover(pixel, event) {
    if (!part.value) return pixel && draggableAt(pixel) !== undefined ? "move" : undefined;
    if (pixel || event.pointerType !== "touch") cursor.value = pixel && spotOf(pixel, event.altKey);
    return "crosshair";
  },

  key({ key, shiftKey }) {
    const now = scene();
    if (!now || tab.value !== "build") return false;
    const { run, camera } = now;
    const arrow = ARROWS[key];
    if (key === "Delete" || key === "Backspace") deleteSelected();
    else if (key === "Escape") choosePart(begun.value && part.value);
    else if (part.value && key === "Enter" && cursor.value) accept(cursor.value);
    else if (part.value && arrow) {
      const [x, y] = cursor.value?.point ?? [camera.x, camera.y];
      const step = (shiftKey ? 5 : 1) * snapStep(camera);
      cursor.value = spotAt(run, camera, [x + step * arrow[0], y + step * arrow[1]]);
    } else return false;
    return true;
  },

  drawUnder(sheet) {
    const isEditing = tab.value === "build" || tab.value === "inspect";
    if (selection.value && isEditing) drawSelection(sheet, sheet.show.runs[0], selection.value);
  },

  drawOver(sheet) {
    const { painter, theme } = sheet;
    annotation.value?.(sheet);
    if (!part.value || !cursor.value) return;
    const [x, y] = cursor.value.point;
    if (begun.value) {
      const { preview }: Part = PARTS[part.value];
      if (preview) preview(sheet, ...begun.value.point, x, y);
      else sheet.segment(...begun.value.point, x, y);
      painter.paint({ stroke: theme.ink, thickness: 1.5, dashed: !preview, opacity: 0.7 });
    }
    sheet.dot(x, y, cursor.value.isFeature ? 9 : 3);
    painter.paint({ stroke: theme.ink, thickness: 1.5 });
    sheet.label(describeSpot(cursor.value), x, y, theme.label, 14, -14);
  },
};

export function describeSpot({ point }: Spot): string {
  return point.map((value) => Number(value.toPrecision(5))).join(", ");
}

effect(() => {
  if (tab.value !== "build") part.value = begun.value = undefined;
});

effect(() => {
  void [selection.value, cursor.value, begun.value, part.value, annotation.value, tab.value];
  stage.redraw();
});
