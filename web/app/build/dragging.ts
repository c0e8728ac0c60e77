import type { Point } from "../../engine/description.ts";
import type { Camera } from "../../player/scene/camera.ts";
import { toLocal } from "../../player/scene/picking.ts";
import type { Run } from "../../player/show/run.ts";
import type { Drag, Pixel } from "../../player/ui/gestures.ts";
import { playback, stage } from "../state/session.ts";
import { edit, problems, text } from "../state/work.ts";
import { roundTo, snapStep } from "./snapping.ts";
import { StartMover } from "./start-mover.ts";

const SLACK_PIXELS = 4;

/** Whether what is on the stage is what the text says, so that the canvas may write to it. */
export function isStageCurrent(): boolean {
  return problems.value.length === 0 && playback.show?.text === text.value;
}

/** Dragging a body while paused: the stage goes to the start, and the text follows the pointer as one undo step. */
export function dragStart(run: Run, camera: Camera, body: number, pressed: Pixel): Drag {
  const isParticle = run.cast.outline(body).kind === "point";
  const at: Point = isParticle ? [0, 0] : toLocal(camera.world(...pressed), run.layer("poses").subarray(3 * body));
  const gesture = {};
  let mover: StartMover | undefined;
  let wanted: { pixel: Pixel; free: boolean } | undefined;
  let working = false;
  let begun = false;

  /** Loading takes longer than a pointer's move, so only the latest place is used. */
  const follow = async () => {
    working = true;
    if (!mover) {
      stage.viewpoint.pan(0, 0); // holds the view still
      await playback.seek(0);
      if (playback.show?.runs[0] !== run) return;
      mover = new StartMover(run, body, at);
    }
    while (wanted) {
      const { pixel, free } = wanted;
      wanted = undefined;
      const { origin } = mover;
      const step = free ? snapStep(camera) / 100 : snapStep(camera);
      const [x, y] = camera.world(...pixel);
      const next = await mover.movedTo([
        origin[0] + roundTo(x - origin[0], step),
        origin[1] + roundTo(y - origin[1], step),
      ]);
      if (next) await edit(next, gesture);
    }
    working = false;
  };

  return {
    move(pixel, event) {
      begun ||= Math.hypot(pixel[0] - pressed[0], pixel[1] - pressed[1]) > SLACK_PIXELS;
      if (!begun) return;
      wanted = { pixel, free: event.altKey };
      if (!working) void follow();
    },
    end() {},
  };
}
