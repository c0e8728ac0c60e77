// What a plot draws, whatever its data come from.
import type { Plot } from "../../engine/presentation/index.ts";
import { converter } from "../runs/plot-record.ts";
import { SampleBuffer } from "../runs/sample-buffer.ts";

/** Its points are as the axes lay them out: logarithms, on a logarithmic axis. */
export interface Curve {
  buffer: SampleBuffer;
  kind: "line" | "dots" | "bars";
  /** Its name beside a value. */
  label?: string;
  color: string;
  dashed?: boolean;
  thickness?: number;
  /** Its point at the present time. */
  now?: [number, number];
  /** For each point, its row of the study. */
  rows?: number[];
}

export interface LegendItem {
  label: string;
  color: string;
  dashed?: boolean;
  isDot?: boolean;
  value?: number;
}

export interface Chart {
  curves: Curve[];
  legend: LegendItem[];
  /** Points with a name, as the axes lay them out. */
  marks?: { x: number; y: number; text: string }[];
  /** The value that the param on the x axis has now. */
  cursor?: number;
}

/** Points that belong to no time, laid out for a plot's axes. */
export function timeless(plot: Plot, x: ArrayLike<number>, y: ArrayLike<number>): SampleBuffer {
  const [toX, toY] = [converter(plot, "x"), converter(plot, "y")];
  const buffer = new SampleBuffer(x.length);
  for (let k = 0; k < x.length; k++) buffer.add(-Infinity, toX(x[k]), toY(y[k]));
  return buffer;
}
