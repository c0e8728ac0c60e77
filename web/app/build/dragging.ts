import type { Point } from "../../engine/description.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import type { Camera } from "../../player/scene/camera.ts";
import { toLocal } from "../../player/scene/picking.ts";
import type { Run } from "../../player/runs/run.ts";
import type { Drag, Pixel } from "../../player/ui/gestures.ts";
import { showToast } from "../state/appearance.ts";
import { playback, viewport } from "../state/session.ts";
import { editIfValid, problems, text } from "../state/document.ts";
import { roundTo, snapStep } from "./snapping.ts";
import { StartMover } from "./start-mover.ts";
import type { Handle } from "./turning.ts";

const SLACK_PIXELS = 4;
const SURFACE_PIXELS = 14;

/** Whether what is in the viewport is what the text says, so that the canvas may write to it. */
export function isViewportCurrent(): boolean {
  return problems.value.length === 0 && playback.ensemble?.text === text.value;
}

/**
 * Dragging a body while paused: the viewport goes to the start, and the body's start moves as far as the pointer does,
 * as one undo step. It stays behind where the scenario would not load, such as inside the ground.
 */
export function dragStart(run: Run, camera: Camera, body: number, pressed: Pixel): Drag {
  const from = camera.world(...pressed);
  const isParticle = run.model.outline(body).kind === "point";
  const at: Point = isParticle ? [0, 0] : toLocal(from, run.layer("poses").subarray(POSE_WIDTH * body));
  return editingDrag(run, pressed, () => {
    const mover = new StartMover(run, text.value, body, at);
    return ({ pixel, free }) => {
      const step = free ? snapStep(camera) / 100 : snapStep(camera);
      const [x, y] = camera.world(...pixel);
      const target: Point = [
        mover.origin[0] + roundTo(x - from[0], step),
        mover.origin[1] + roundTo(y - from[1], step),
      ];
      return mover.movedTo(target, free ? 0 : SURFACE_PIXELS / camera.scale);
    };
  });
}

/** Dragging a body's handle turns its start, in steps of 15°, or of 0.1° without snapping. */
export function dragTurn(run: Run, { body, at, centre }: Handle, pressed: Pixel): Drag {
  return editingDrag(run, pressed, () => {
    const mover = new StartMover(run, text.value, body, at);
    let angle = run.startAngle(body);
    return ({ pixel, free }) => {
      // The nearest of the equivalent angles, so that a body that has been wound up stays so.
      const turn = Math.atan2(centre[1] - pixel[1], pixel[0] - centre[0]) - angle;
      angle += Math.atan2(Math.sin(turn), Math.cos(turn));
      const step = ((free ? 0.1 : 15) * Math.PI) / 180;
      return mover.turnedTo(step * Math.round(angle / step));
    };
  });
}

/** Gives the text for a place of the pointer, if there is one. `free` asks for no snapping. */
type TextAt = (pointer: { pixel: Pixel; free: boolean }) => Promise<string | undefined>;

/** A drag that rewrites the text. `begin` is called once `run` is at time 0. */
function editingDrag(run: Run, pressed: Pixel, begin: () => TextAt): Drag {
  const gesture = {};
  let textAt: TextAt | undefined;
  let wanted: Parameters<TextAt>[0] | undefined;
  let refusal: string | undefined;
  let working: Promise<void> | undefined;
  let hasMoved = false;

  /** Loading takes longer than a pointer's move, so only the latest place is used. */
  const follow = async () => {
    if (!textAt) {
      viewport.cameraControl.pan(0, 0); // holds the view still
      await playback.seek(0);
      if (playback.ensemble?.runs[0] !== run) return;
      textAt = begin();
    }
    for (let pointer; (pointer = wanted);) {
      wanted = undefined;
      const next = await textAt(pointer);
      if (next) refusal = await editIfValid(() => next, gesture);
    }
  };

  return {
    move(pixel, event) {
      hasMoved ||= Math.hypot(pixel[0] - pressed[0], pixel[1] - pressed[1]) > SLACK_PIXELS;
      if (!hasMoved) return;
      wanted = { pixel, free: event.altKey };
      working ??= follow().finally(() => (working = undefined));
    },
    end() {
      void Promise.resolve(working).then(() => refusal && showToast(`It cannot start there. ${refusal}`));
    },
  };
}
