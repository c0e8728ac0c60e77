// What pointing at the viewport does in the workbench: select, move a start, or place a part.
import { effect, signal } from "@preact/signals";
import { InputError } from "../../engine/errors.ts";
import { bodiesAt } from "../../player/scene/picking.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import type { Drag, Pixel } from "../../player/ui/gestures.ts";
import type { ViewportTool } from "../../player/ui/viewport.ts";
import { selection, tab, showToast } from "../state/appearance.ts";
import { playback, viewport } from "../state/session.ts";
import { change, editIfValid, problems, written } from "../state/document.ts";
import { deleteEntry, freshName, type EntryName } from "../text/entries.ts";
import { parse, setValue, valueAt, type JsonObject } from "../text/json.ts";
import { contactAt, drawContacts } from "./contact-lines.ts";
import { dragStart, dragTurn, isViewportCurrent } from "./dragging.ts";
import { setField } from "./field-edits.ts";
import { MOTOR_DRIVE, PARTS, pinAt, type Part, type PartName } from "./parts.ts";
import { drawSelection, entryAt } from "./selecting.ts";
import { snapStep, pickAt, type PickedPoint } from "./snapping.ts";
import { drawHandle, handleOf, type Handle } from "./turning.ts";

/** What the next click places; without one it selects. */
export const part = signal<PartName | undefined>(undefined);
/** The points that have been picked for the part so far. */
export const begun = signal<PickedPoint[]>([]);
/** Where the pointer, or the keyboard's cursor, is. */
export const cursor = signal<PickedPoint | undefined>(undefined);
/** More to draw on top, for the open panel. */
export const annotation = signal<((context: DrawContext) => void) | undefined>(undefined);

/** Where the chosen tool last placed a part. */
let lastPlaced: string | undefined;

const PIN_PIXELS = 10;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Building is done on the start, in a view that holds still. */
export function choosePart(name: PartName | undefined): void {
  part.value = name;
  begun.value = [];
  lastPlaced = undefined;
  if (!name) return;
  playback.pause();
  playback.restart();
  viewport.cameraControl.pan(0, 0);
}

export function deleteSelected(entry: EntryName | undefined = selection.value): void {
  if (!entry) return;
  void change((text) => {
    const result = deleteEntry(text, entry);
    selection.value = undefined;
    const isDefinition = entry.section === "params" || entry.section === "let";
    if (isDefinition) showToast(`Deleted \`${entry.name}\`. Its value stands wherever it was used.`);
    if (result.also.length > 0)
      showToast(`Deleted \`${entry.name}\`, and with it ${[...new Set(result.also)].join(", ")}.`);
    return result.text;
  });
}

function scene() {
  const run = playback.ensemble?.runs[0];
  return run && viewport.camera && { run, camera: viewport.camera };
}

const chosenPart = (): Part | undefined => part.value && PARTS[part.value];

function pickAtPixel(pixel: Pixel, free: boolean): PickedPoint | undefined {
  const now = scene();
  const withGroundFill = chosenPart()?.picksGround;
  return now && pickAt(now.run, now.camera, now.camera.world(...pixel), { free, withGroundFill });
}

function accept(picked: PickedPoint): void {
  const [name, run, scenario] = [part.value, scene()?.run, written.value];
  if (!name || !run) return;
  if (!scenario || problems.value.length > 0) return showToast("The scenario has a mistake. Mend it, or undo, first.");
  const { prompts, isComplete, make }: Part = PARTS[name];
  const where = picked.point.join();
  const isRepeat = begun.value.at(-1)?.point.join() === where;
  if (isRepeat && begun.value.length === 1) return;
  // The second click of a double click.
  if (begun.value.length === 0 && (prompts.length === 1 || isComplete) && lastPlaced === where) return;
  const picks = isRepeat ? begun.value : [...begun.value, picked];
  const isDone = isRepeat || (isComplete?.(run, picks) ?? picks.length === prompts.length);
  begun.value = isDone ? [] : picks;
  if (!isDone) return;
  lastPlaced = where;
  const pin = name === "motor" && pinAt(run, picked.point, PIN_PIXELS / (viewport.camera?.scale ?? 1));
  if (pin) {
    selection.value = { section: "joints", name: pin };
    const path = ["joints", pin, "angle"];
    return void change((text) => (valueAt(scenario, path) ? text : setField(text, path, MOTOR_DRIVE)));
  }
  void place(name, () => make({ run, scenario, picks, first: picks[0], last: picked }));
}

async function place(name: PartName, make: () => JsonObject): Promise<void> {
  const { section } = PARTS[name];
  try {
    const value = make();
    let entry: EntryName | undefined;
    const refusal = await editIfValid((text) => {
      entry = { section, name: freshName(parse(text) ?? {}, name) };
      return setValue(text, [section, entry.name], value);
    });
    if (refusal) throw new InputError(`That was not added. ${refusal}`);
    selection.value = entry;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    lastPlaced = undefined;
    showToast(error.message);
  }
}

/** Two clicks place a part, and so does one drag. */
function placing(pressed: Pixel, event: PointerEvent): Drag {
  let last = pressed;
  cursor.value = pickAtPixel(pressed, event.altKey);
  const isFirst = begun.value.length === 0 && chosenPart()?.prompts.length === 2;
  if (isFirst && cursor.value) accept(cursor.value);
  return {
    move(pixel, { altKey }) {
      cursor.value = pickAtPixel((last = pixel), altKey);
    },
    end(done) {
      const isDrag = Math.hypot(last[0] - pressed[0], last[1] - pressed[1]) > 8;
      if (!done) begun.value = [];
      else if (cursor.value && (!isFirst || isDrag)) accept(cursor.value);
    },
  };
}

function draggableAt(pixel: Pixel): number | undefined {
  const now = scene();
  if (!now || playback.playing || !isViewportCurrent()) return undefined;
  const bodies = bodiesAt(now.run, now.camera, now.camera.world(...pixel));
  return bodies.find((body) => !now.run.model.fixed[body]) ?? (tab.value === "build" ? bodies.at(0) : undefined);
}

/** The selected body's handle for turning, while building on the start. */
function handle(): Handle | undefined {
  const now = scene();
  const isBuilding = tab.value === "build" && !part.value && !playback.playing && playback.time === 0;
  return now && isBuilding && selection.value ? handleOf(now.run, now.camera, selection.value.name) : undefined;
}

function handleAt([x, y]: Pixel): Handle | undefined {
  const found = handle();
  return found && isViewportCurrent() && Math.hypot(found.pixel[0] - x, found.pixel[1] - y) < 14 ? found : undefined;
}

export const workbenchTool: ViewportTool = {
  press(pixel, event) {
    const now = scene();
    if (!now) return undefined;
    if (part.value) return placing(pixel, event);
    const turning = handleAt(pixel);
    if (turning) return dragTurn(now.run, turning, pixel);
    const point = now.camera.world(...pixel);
    const entry =
      entryAt(now.run, now.camera, point) ??
      (tab.value === "build" ? contactAt(now.run, now.camera, point) : undefined);
    if (entry || tab.value === "build") selection.value = entry;
    const body = draggableAt(pixel);
    return body === undefined ? undefined : dragStart(now.run, now.camera, body, pixel);
  },

  hover(pixel, event) {
    if (pixel && handleAt(pixel)) return "grab";
    if (!part.value) return pixel && draggableAt(pixel) !== undefined ? "move" : undefined;
    if (pixel || event.pointerType !== "touch") cursor.value = pixel && pickAtPixel(pixel, event.altKey);
    return "crosshair";
  },

  key({ key, shiftKey }) {
    const now = scene();
    if (!now || tab.value !== "build") return false;
    const { run, camera } = now;
    const arrow = ARROWS[key];
    if (key === "Delete" || key === "Backspace") deleteSelected();
    else if (key === "Escape") choosePart(begun.value.length > 0 ? part.value : undefined);
    else if (part.value && key === "Enter" && cursor.value) accept(cursor.value);
    else if (part.value && arrow) {
      const [x, y] = cursor.value?.point ?? [camera.x, camera.y];
      const step = (shiftKey ? 5 : 1) * snapStep(camera);
      cursor.value = pickAt(run, camera, [x + step * arrow[0], y + step * arrow[1]], {
        withGroundFill: chosenPart()?.picksGround,
      });
    } else return false;
    return true;
  },

  drawUnder(context) {
    const isEditing = tab.value === "build" || tab.value === "inspect";
    if (selection.value && isEditing) drawSelection(context, context.ensemble.runs[0], selection.value);
  },

  drawOver(context) {
    const { painter, theme } = context;
    annotation.value?.(context);
    if (tab.value === "build") drawContacts(context, selection.value?.name);
    const turning = handle();
    if (turning) drawHandle(context, turning);
    if (!part.value || !cursor.value) return;
    const [x, y] = cursor.value.point;
    if (begun.value.length > 0) {
      const { preview }: Part = PARTS[part.value];
      if (preview) preview(context, ...begun.value[0].point, x, y);
      else context.polyline([...begun.value.flatMap(({ point }) => point), x, y]);
      painter.paint({ stroke: theme.ink, thickness: 1.5, dashed: !preview, opacity: 0.7 });
    }
    context.dot(x, y, cursor.value.isFeature ? 9 : 3);
    painter.paint({ stroke: theme.ink, thickness: 1.5 });
    context.label(describePick(cursor.value), x, y, theme.label, 14, -14);
  },
};

export function describePick({ point }: PickedPoint): string {
  return point.map((value) => Number(value.toPrecision(5))).join(", ");
}

effect(() => {
  if (tab.value !== "build") choosePart(undefined);
});

effect(() => {
  void [selection.value, cursor.value, begun.value, part.value, annotation.value, tab.value];
  viewport.redraw();
});
