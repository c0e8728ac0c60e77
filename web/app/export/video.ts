import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import { InputError } from "../../engine/errors.ts";
import { nextTask } from "../../engine/slices.ts";
import { CanvasPainter } from "../../player/paint/canvas.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { drawPicture, type Picture } from "./pictures.ts";
import type { Job } from "./table.ts";

const MAX_FRAMES = 36_000;

export interface VideoRequest extends Picture {
  from: number;
  to: number;
  /** Simulated seconds in a second of video. */
  speed: number;
  framesPerSecond: number;
  /** Pixels of the video to a pixel of the picture. */
  ratio: number;
}

/** Each frame is computed at its exact time, however long that takes. MP4 where the browser can encode it, else WebM. */
export async function videoOf(
  ensemble: Ensemble,
  request: VideoRequest,
  job: Job,
): Promise<{ blob: Blob; ending: string }> {
  const { from, to, speed, framesPerSecond, width, height, ratio } = request;
  const frames = Math.floor(((to - from) / speed) * framesPerSecond + 1e-9) + 1;
  if (!(to > from)) throw new InputError("The video must end after it begins.");
  if (frames > MAX_FRAMES) throw new InputError(`That is ${frames} frames, and the limit is ${MAX_FRAMES}.`);
  const painter = new CanvasPainter(document.createElement("canvas")).begin(width, height, ratio);
  const { canvas } = painter;
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec) throw new InputError("This browser cannot encode video, or not on a page without HTTPS.");

  const format = codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: framesPerSecond });
  await output.start();
  try {
    for (let frame = 0; frame < frames; frame++) {
      await ensemble.seek(from + (frame * speed) / framesPerSecond, job.signal);
      drawPicture(painter.begin(width, height, ratio), ensemble, request);
      await source.add(frame / framesPerSecond, 1 / framesPerSecond);
      job.progress(frame / frames);
      await nextTask();
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return { blob: new Blob([output.target.buffer ?? ""]), ending: format.fileExtension };
}
