// One frame loop for all players on a page, which share one budget of time. It runs only while someone asks.

/** `seconds` have passed since its last frame; it may compute for `milliseconds`. */
export type FrameCallback = (seconds: number, milliseconds: number) => void;

/** What the stepping of all players may take of a frame. The rest is for drawing and for the page. */
const BUDGET_MILLISECONDS = 10;
/** After a longer gap, such as a hidden tab, playing goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

/** After a frame that took longer than this, the page gets as long for itself. */
const HEAVY_MILLISECONDS = 200;

let restUntil = 0;
let waiting = new Set<FrameCallback>();
let scheduled = false;
let previous: number | undefined;

export function requestFrame(frame: FrameCallback): void {
  waiting.add(frame);
  if (!scheduled) requestAnimationFrame(tick);
  scheduled = true;
}

export function cancelFrame(frame: FrameCallback): void {
  waiting.delete(frame);
}

function tick(now: number): void {
  const start = performance.now();
  if (start < restUntil) return void requestAnimationFrame(tick);
  const frames = waiting;
  const seconds = previous === undefined ? 1 / 60 : Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000);
  waiting = new Set();
  scheduled = false;
  for (const frame of frames) {
    try {
      frame(seconds, BUDGET_MILLISECONDS / frames.size);
    } catch (error) {
      reportError(error); // and the others go on
    }
  }
  previous = waiting.size > 0 ? now : undefined;
  const taken = performance.now() - start;
  if (taken > HEAVY_MILLISECONDS) restUntil = start + 2 * taken;
}
