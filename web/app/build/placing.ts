// What a part is made from: the points that the user has picked.
import { InputError } from "../../engine/errors.ts";
import type { Run } from "../../player/runs/run.ts";
import type { Json, JsonObject } from "../text/json.ts";
import { tidy } from "./expressions.ts";
import { writePoint, type PickedPoint } from "./snapping.ts";

/** For a part of one picked point, `last` is the same as `first`. */
export interface Placing {
  run: Run;
  scenario: JsonObject;
  picks: PickedPoint[];
  first: PickedPoint;
  last: PickedPoint;
}

export function span({ first, last }: Placing) {
  const [[x1, y1], [x2, y2]] = [first.point, last.point];
  return { dx: tidy(x2 - x1), dy: tidy(y2 - y1), middle: [tidy((x1 + x2) / 2), tidy((y1 + y2) / 2)] };
}

export function movableAt({ run }: Placing, { bodies }: PickedPoint): number | undefined {
  return bodies.find((body) => !run.model.fixed[body]);
}

/** A picked point on `body`; without one, on the beam there or else in the world. */
export function pointOn({ run, scenario }: Placing, { point, beams }: PickedPoint, body: number | undefined): Json {
  return body === undefined && beams.length > 0 ? { ...beams[0] } : writePoint(run, scenario, point, body);
}

/** The two bodies at the one picked point, or the world and the one body there. */
export function joinedBodies(placing: Placing) {
  const movable = movableAt(placing, placing.first);
  if (movable === undefined) throw new InputError("Point at a body that can move, or where two bodies meet.");
  const other = placing.first.bodies.find((body) => body !== movable);
  return other === undefined || other < movable ? [other, movable] : [movable, other];
}

/** One picked point, as a point of each of the two things that are joined there. */
export function coincidentPoints(placing: Placing): Json[] {
  const { run, scenario, first } = placing;
  const [beam, otherBeam] = first.beams.map((point) => ({ ...point }));
  if (!beam) return joinedBodies(placing).map((body) => writePoint(run, scenario, first.point, body));
  return otherBeam ? [beam, otherBeam] : [writePoint(run, scenario, first.point, first.bodies.at(0)), beam];
}

/** Two picked points, each on the body or beam there, or else in the world. */
export function ends(placing: Placing): Json[] {
  const { run, first, last } = placing;
  const from = first.bodies.at(0);
  const to = last.bodies.find((body) => body !== from);
  const isFixed = (body: number | undefined) => body === undefined || run.model.fixed[body];
  if (isFixed(from) && isFixed(to) && first.beams.length + last.beams.length === 0) {
    throw new InputError("At least one end must be on a body that can move.");
  }
  return [pointOn(placing, first, from), pointOn(placing, last, to)];
}

export function twoBodies({ first, last }: Placing): [number, number] {
  const from = first.bodies.at(0);
  const to = last.bodies.find((body) => body !== from);
  if (from === undefined || to === undefined) throw new InputError("Point at two bodies, one after the other.");
  return [from, to];
}
