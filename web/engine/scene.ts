import { LAYER_WIDTHS, SHAPE_KINDS, type Layer, type ShapeKind } from "pendula:constants";
import type { Point } from "./description.ts";
import type { Handle } from "./handle.ts";
import type { NativeSimulation } from "./native.ts";

export { LAYER_WIDTHS, type Layer };
/** The values that a body has in the layer `poses`: x, y and angle. */
export const POSE_WIDTH = LAYER_WIDTHS.poses;

const LAYERS = Object.keys(LAYER_WIDTHS);

export interface Outline {
  kind: ShapeKind;
  hollow: boolean;
  open: boolean;
  /** The radius of a circle; the half-axes of an ellipse. */
  a: number;
  b: number;
  points: Point[];
  /** No point is further from the origin; null for a line or a graph. */
  reach: number | null;
}

export type Mobility = "static" | "driven" | "particle" | "rigid";

/** What stays the same through a run. The list of bodies is run-length coded. */
export interface Shapes {
  bodyMobility: [mobility: Mobility, count: number][];
  contactRules: { soft: boolean; margin: number }[];
}

/** An event that fired, or an impact or touch-down. */
export interface Occurrence {
  time: number;
  isContact: boolean;
  /** The event, or the contact rule. */
  item: number;
  /** NaN where it has no place. */
  x: number;
  y: number;
  impulse: number;
}

/** What a picture needs of a simulation. It serves the player, and is no part of the public API. */
export class Scene {
  readonly #handle: Handle<NativeSimulation>;

  constructor(
    handle: Handle<NativeSimulation>,
    readonly shapes: Shapes,
  ) {
    this.#handle = handle;
  }

  /** The distinct outlines, and which of them each body has. */
  outlines(): { outlines: Outline[]; ofBody: Int32Array } {
    const values = this.#handle.call((native) => native.outlines());
    const ofBody = new Int32Array(values.subarray(1, 1 + values[0]));
    const outlines: Outline[] = [];
    for (let at = 1 + ofBody.length; at < values.length;) {
      const next = () => values[at++];
      const [kind, hollow, open, a, b, reach, count] = [next(), next(), next(), next(), next(), next(), next()];
      const points: Point[] = [];
      while (points.length < count) points.push([next(), next()]);
      const bounded = Number.isFinite(reach) ? reach : null;
      outlines.push({ kind: SHAPE_KINDS[kind], hollow: hollow > 0, open: open > 0, a, b, points, reach: bounded });
    }
    return { outlines, ofBody };
  }

  /** A layer at the present time. Fills `into` if it has the right length. */
  layer(layer: Layer, into?: Float64Array): Float64Array {
    return this.#handle.array((native) => native.layer(LAYERS.indexOf(layer)), into);
  }

  /** x, y, x, y… along an outline grown by `margin`, in its body's frame. A line or a graph runs `from` x `to` x. */
  trace(outline: number, { margin = 0, tolerance = 1e-3, from = -1, to = 1 } = {}): Float64Array {
    return this.#handle.array((native) => native.trace(outline, margin, tolerance, from, to));
  }

  /** What the run passed, going forward, since the last call; at most the latest 10,000. */
  takeOccurrences(): Occurrence[] {
    const values = this.#handle.array((native) => native.takeOccurrences());
    return Array.from({ length: values.length / 6 }, (_, i) => {
      const [time, isContact, item, x, y, impulse] = values.subarray(6 * i, 6 * i + 6);
      return { time, isContact: isContact !== 0, item, x, y, impulse };
    });
  }

  /** Such as `node[2,5]`. */
  memberName(entry: string, member: number): string {
    return this.#handle.call((native) => native.memberName(entry, member));
  }

  /** From now on, pulls the point `at` of a body's frame toward `target` by a spring. Seeking replays pulls. */
  pull(body: number, at: Point, target: Point): void {
    this.#handle.call((native) => native.pull(body, ...at, ...target));
  }

  release(): void {
    this.pull(-1, [0, 0], [0, 0]);
  }
}
