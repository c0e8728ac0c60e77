import type { Stage } from "./stage.ts";

export type Pixel = readonly [x: number, y: number];

export interface Drag {
  move(pixel: Pixel, event: PointerEvent): void;
  /** `done` is false if the browser, or a second finger, took the gesture away. */
  end(done: boolean): void;
}

const KEY_PAN = 40;
const KEY_ZOOM = 1.25;

/** Pans and zooms by pointer, wheel and keys. A stage's tool has the first say on a press. */
export function listenForGestures(stage: Stage): void {
  const { surface, viewpoint } = stage;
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
    if (pointers.size === 1 && event.button === 0) drag = stage.press(pixel, event);
    stage.redraw();
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = surface.pixelOf(event);
    const last = pointers.get(event.pointerId);
    if (!last) return stage.hover(pixel, event);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (drag) {
      drag.move(pixel, event);
    } else if (other) {
      const spread = (from: Pixel) => Math.max(1, Math.hypot(from[0] - other[0], from[1] - other[1]));
      viewpoint.pan((pixel[0] - last[0]) / 2, (pixel[1] - last[1]) / 2);
      viewpoint.zoom(spread(pixel) / spread(last), [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2]);
    } else if (!stage.isGuest || event.pointerType !== "touch") {
      viewpoint.pan(pixel[0] - last[0], pixel[1] - last[1]);
    }
    stage.redraw();
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      endDrag(type === "pointerup");
      stage.redraw();
    });
  }
  canvas.addEventListener("pointerleave", (event) => stage.hover(undefined, event));

  const wheel = (event: WheelEvent) => {
    if (stage.isGuest && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    // A touchpad's pinch comes as small turns of the wheel with the control key.
    const strength = event.ctrlKey && Math.abs(pixels) < 30 ? 0.01 : 0.002;
    viewpoint.zoom(Math.exp(-strength * pixels), surface.pixelOf(event));
    stage.redraw();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => viewpoint.pan(KEY_PAN, 0),
    ArrowRight: () => viewpoint.pan(-KEY_PAN, 0),
    ArrowUp: () => viewpoint.pan(0, KEY_PAN),
    ArrowDown: () => viewpoint.pan(0, -KEY_PAN),
    "+": () => viewpoint.zoom(KEY_ZOOM),
    "=": () => viewpoint.zoom(KEY_ZOOM),
    "-": () => viewpoint.zoom(1 / KEY_ZOOM),
    "0": () => viewpoint.fit(),
    " ": () => stage.playback.toggle(),
  };
  // On another's page, a click on the figure must not take the keys that scroll; only tabbing to it does.
  let clicked = false;
  canvas.addEventListener("pointerdown", () => (clicked = true));
  canvas.addEventListener("blur", () => (clicked = false));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || (stage.isGuest && clicked)) return;
    if (!stage.tool?.key?.(event)) {
      const act = keys[event.key];
      if (!act) return;
      act();
    }
    event.preventDefault();
    stage.redraw();
  });
}
