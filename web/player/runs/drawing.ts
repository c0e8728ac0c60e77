import { substitute } from "../../engine/names.ts";
import { CURVE_POINTS, type Drawing, type Formula } from "../../engine/presentation/index.ts";
import type { Probe } from "../../engine/probe.ts";
import type { Sampler } from "./sampler.ts";

export type ShapeDrawing = Exclude<Drawing, { type: "trail" | "front" }>;

/** An index that no scenario is likely to have, for the points of a curve. */
export const SAMPLE = "sample_k_";
const ELLIPSE_POINTS = 96;

/** The formulas of a drawing's geometry. A shape's begin with its place and angle. */
function geometryOf(drawing: ShapeDrawing): Formula[] {
  const placed = [...(("at" in drawing && drawing.at) || ["0", "0"]), ("angle" in drawing && drawing.angle) || "0"];
  switch (drawing.type) {
    case "dot":
    case "path":
      return drawing.at;
    case "segment":
    case "spring":
      return drawing.between.flat();
    case "arrow":
      return [...drawing.at, ...drawing.value, drawing.scale ?? "1"];
    case "text":
      return [...placed, ...drawing.text.formulas];
    case "circle":
      return [...placed, drawing.radius];
    case "ellipse":
      return [...placed, drawing.a, drawing.b];
    case "box":
      return [...placed, drawing.width, drawing.height];
    case "rod":
      return [...placed, drawing.length];
    case "polygon":
    case "polyline":
      return [...placed, ...drawing.points.flat()];
    case "curve":
      return placed;
  }
}

/** One member of a drawing, now. */
export interface Member {
  /** x, y, x, y… in the world. For a circle, its centre; for an arrow, its tail and tip. */
  points: number[];
  /** The values of its geometry's formulas. */
  values: Float64Array;
  /** Where it stands on its colour scale, from 0 to 1. */
  shade: number;
}

/** An item of `draw`, compiled for one run. */
export class CompiledDrawing {
  readonly #probe: Probe;
  readonly #curve: Probe | undefined;
  readonly #width: number;
  readonly #scale: number[];
  #values: Float64Array | undefined;

  constructor(
    run: Sampler,
    readonly drawing: ShapeDrawing,
  ) {
    const scale = typeof drawing.color === "object" ? drawing.color : undefined;
    const formulas = [drawing.if ?? "1", scale?.value ?? "0", ...geometryOf(drawing)];
    this.#probe = run.probe(formulas, drawing.for);
    this.#width = formulas.length;
    this.#scale = scale?.range.map((end) => run.constant(end)) ?? [0, 1];
    if (drawing.type === "curve") {
      const [from, to] = drawing.range ?? ["0", "2*pi"];
      const s = `(${from}) + ((${to}) - (${from}))*${SAMPLE}/${CURVE_POINTS - 1}`;
      const range = [drawing.for, `${SAMPLE} in 0..${CURVE_POINTS - 1}`].filter(Boolean).join(", ");
      this.#curve = run.probe([substitute(drawing.x, "s", s), substitute(drawing.y, "s", s)], range);
    }
  }

  /** The members whose `if` holds. */
  members(): Member[] {
    const all = (this.#values = this.#probe.read(this.#values));
    const curves = this.#curve?.read();
    const [low, high] = this.#scale;
    const members: Member[] = [];
    for (let at = 0, member = 0; at < all.length; at += this.#width, member++) {
      if (all[at] === 0) continue;
      const values = all.subarray(at + 2, at + this.#width);
      const curve = curves?.subarray(2 * CURVE_POINTS * member, 2 * CURVE_POINTS * (member + 1));
      const points = curve ? place(curve, values) : pointsOf(this.drawing.type, values);
      members.push({ points, values, shade: (all[at + 1] - low) / (high - low) });
    }
    return members;
  }
}

function pointsOf(type: ShapeDrawing["type"], values: Float64Array): number[] {
  const [a, b] = [values[3], values[4]];
  switch (type) {
    case "segment":
    case "spring":
      return [...values];
    case "arrow":
      return [values[0], values[1], values[0] + values[2] * values[4], values[1] + values[3] * values[4]];
    case "ellipse": {
      const angles = Array.from({ length: ELLIPSE_POINTS }, (_, k) => (2 * Math.PI * k) / ELLIPSE_POINTS);
      return place(
        angles.flatMap((angle) => [a * Math.cos(angle), b * Math.sin(angle)]),
        values,
      );
    }
    case "box":
      return place([-a / 2, -b / 2, a / 2, -b / 2, a / 2, b / 2, -a / 2, b / 2], values);
    case "rod":
      return place([-a / 2, 0, a / 2, 0], values);
    case "polygon":
    case "polyline":
      return place(values.subarray(3), values);
    default:
      return [values[0], values[1]];
  }
}

/** Points of a frame, in the world. `pose` begins with the frame's x, y and angle. */
export function place(points: ArrayLike<number>, pose: ArrayLike<number>): number[] {
  const [cos, sin] = [Math.cos(pose[2]), Math.sin(pose[2])];
  const placed: number[] = [];
  for (let k = 0; k < points.length; k += 2) {
    placed.push(pose[0] + cos * points[k] - sin * points[k + 1], pose[1] + sin * points[k] + cos * points[k + 1]);
  }
  return placed;
}
