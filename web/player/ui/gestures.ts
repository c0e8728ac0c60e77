import type { Playback } from "../playback.ts";
import type { CameraControl } from "../scene/camera-control.ts";
import type { Surface } from "./surface.ts";

export type Pixel = readonly [x: number, y: number];

export interface Drag {
  move(pixel: Pixel, event: PointerEvent): void;
  /** `done` is false if the browser, or a second finger, took the gesture away. */
  end(done: boolean): void;
}

/** What the gestures act on. */
export interface GestureTarget {
  readonly surface: Surface;
  readonly cameraControl: Pick<CameraControl, "pan" | "zoom" | "fit">;
  readonly playback: Playback;
  readonly isEmbedded: boolean;
  /** Without a drag, the press pans. */
  press(pixel: Pixel, event: PointerEvent): Drag | undefined;
  hover(pixel: Pixel | undefined, event: PointerEvent): void;
  /** True if it used the key. */
  key(event: KeyboardEvent): boolean;
  redraw(): void;
}

const KEY_PAN = 40;
const KEY_ZOOM = 1.25;

/** Pans and zooms by pointer, wheel and keys, unless the target takes the press or the key for itself. */
export function listenForGestures(target: GestureTarget): void {
  const { surface, cameraControl } = target;
  const { canvas } = surface;
  const pointers = new Map<number, Pixel>();
  let drag: Drag | undefined;
  const endDrag = (done: boolean) => {
    drag?.end(done);
    drag = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const pixel = surface.pixelOf(event);
    pointers.set(event.pointerId, pixel);
    canvas.setPointerCapture(event.pointerId);
    endDrag(false);
    if (pointers.size === 1 && event.button === 0) drag = target.press(pixel, event);
    target.redraw();
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = surface.pixelOf(event);
    const last = pointers.get(event.pointerId);
    if (!last) return target.hover(pixel, event);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (drag) {
      drag.move(pixel, event);
    } else if (other) {
      const spread = (from: Pixel) => Math.max(1, Math.hypot(from[0] - other[0], from[1] - other[1]));
      cameraControl.pan((pixel[0] - last[0]) / 2, (pixel[1] - last[1]) / 2);
      cameraControl.zoom(spread(pixel) / spread(last), [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2]);
    } else if (!target.isEmbedded || event.pointerType !== "touch") {
      cameraControl.pan(pixel[0] - last[0], pixel[1] - last[1]);
    }
    target.redraw();
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      endDrag(type === "pointerup");
      target.redraw();
    });
  }
  canvas.addEventListener("pointerleave", (event) => target.hover(undefined, event));

  const wheel = (event: WheelEvent) => {
    if (target.isEmbedded && !event.ctrlKey && !event.metaKey) return;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return; // a row of plots scrolls sideways
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    // A touchpad's pinch comes as small turns of the wheel with the control key.
    const strength = event.ctrlKey && Math.abs(pixels) < 30 ? 0.01 : 0.002;
    cameraControl.zoom(Math.exp(-strength * pixels), surface.pixelOf(event));
    target.redraw();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => cameraControl.pan(KEY_PAN, 0),
    ArrowRight: () => cameraControl.pan(-KEY_PAN, 0),
    ArrowUp: () => cameraControl.pan(0, KEY_PAN),
    ArrowDown: () => cameraControl.pan(0, -KEY_PAN),
    "+": () => cameraControl.zoom(KEY_ZOOM),
    "=": () => cameraControl.zoom(KEY_ZOOM),
    "-": () => cameraControl.zoom(1 / KEY_ZOOM),
    "0": () => cameraControl.fit(),
    " ": () => target.playback.toggle(),
  };
  // When embedded, the arrow keys keep scrolling the page after a click; only tabbing to the canvas takes them.
  let clicked = false;
  canvas.addEventListener("pointerdown", () => (clicked = true));
  canvas.addEventListener("blur", () => (clicked = false));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || (target.isEmbedded && clicked)) return;
    if (!target.key(event)) {
      const act = keys[event.key];
      if (!act) return;
      act();
    }
    event.preventDefault();
    target.redraw();
  });
}
