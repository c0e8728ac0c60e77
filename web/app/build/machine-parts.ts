// The entries for gears, wheels, tracks, skates, cables and beams.
import type { Point } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { POSE_WIDTH } from "../../engine/scene.ts";
import type { Run } from "../../player/runs/run.ts";
import { toLocal } from "../../player/scene/picking.ts";
import type { Json, JsonObject } from "../text/json.ts";
import { tidy } from "./expressions.ts";
import { movableAt, pointOn, span, twoBodies, type Placing } from "./placing.ts";
import type { PickedPoint } from "./snapping.ts";

const isDisc = (run: Run, body: number) => run.model.outline(body).kind === "circle";
const discAt = (run: Run, { bodies }: PickedPoint) => bodies.find((body) => isDisc(run, body));
const minus = ([x1, y1]: Point, [x2, y2]: Point): Point => [x1 - x2, y1 - y2];
const cross = ([x1, y1]: Point, [x2, y2]: Point) => x1 * y2 - y1 * x2;

function originOf(run: Run, body: number): Point {
  const [x, y] = run.layer("poses").subarray(POSE_WIDTH * body);
  return [x, y];
}

/** The pitch circles keep the ratio of the discs, and are scaled until they touch. A disc within another is in a ring. */
export function gear(placing: Placing): JsonObject {
  const { run } = placing;
  const bodies = twoBodies(placing);
  if (!bodies.every((body) => isDisc(run, body))) throw new InputError("Point at two discs, one after the other.");
  const radiusOf = (body: number) => run.model.outline(body).a;
  const distance = Math.hypot(...minus(originOf(run, bodies[0]), originOf(run, bodies[1])));
  if (distance === 0) throw new InputError("Two gears cannot have the same centre.");
  const internal = distance < Math.max(...bodies.map(radiusOf)) && radiusOf(bodies[0]) !== radiusOf(bodies[1]);
  if (internal) bodies.sort((a, b) => radiusOf(a) - radiusOf(b));
  const [first, second] = bodies.map(radiusOf);
  const scale = distance / (internal ? second - first : second + first);
  return {
    type: "gear",
    between: bodies.map((body) => run.bodyName(body)),
    radii: [tidy(scale * first), tidy(scale * second)],
    internal: internal || undefined,
  };
}

/** In either order. Of two discs that can move, the second rolls on the first. */
export function roll(placing: Placing): JsonObject {
  const { run } = placing;
  const bodies = twoBodies(placing);
  const wheel = bodies.findLast((body) => isDisc(run, body) && !run.model.fixed[body]);
  if (wheel === undefined) throw new InputError("One of the two must be a disc that can move.");
  const between = [...bodies.filter((body) => body !== wheel), wheel];
  return { type: "roll", between: between.map((body) => run.bodyName(body)) };
}

export function track(placing: Placing): JsonObject {
  const { run, first, last } = placing;
  const follower = movableAt(placing, first);
  const guide = last.bodies.find((body) => body !== follower && run.model.outline(body).kind !== "point");
  if (follower === undefined) throw new InputError("Begin on a body that can move.");
  if (guide === undefined) throw new InputError("End on another body, whose outline is the track.");
  return { type: "track", between: [run.bodyName(guide), pointOn(placing, first, follower)] };
}

export function skate(placing: Placing): JsonObject {
  const { run, first } = placing;
  const body = movableAt(placing, first);
  if (body === undefined) throw new InputError("Begin on a body that can move.");
  const { dx, dy } = span(placing);
  const axis = toLocal([dx, dy], [0, 0, run.startAngle(body)]).map((part) => tidy(part));
  return { type: "skate", on: pointOn(placing, first, body), axis };
}

const isBelt = (run: Run, picks: PickedPoint[]) =>
  picks.length > 2 &&
  discAt(run, picks[0]) !== undefined &&
  discAt(run, picks[0]) === discAt(run, picks[picks.length - 1]);

/** A cable ends on a load that is no disc, or on the pulley where it began. */
export function isCableComplete(run: Run, picks: PickedPoint[]): boolean {
  const last = picks[picks.length - 1];
  const isLoad = discAt(run, last) === undefined && last.bodies.some((body) => !run.model.fixed[body]);
  return picks.length > 1 && (isLoad || isBelt(run, picks));
}

/** A disc on the way is a pulley. At an end it is a drum, unless it was picked at its centre. */
export function cable(placing: Placing): JsonObject {
  const { run } = placing;
  const closed = isBelt(run, placing.picks);
  const picks = closed ? placing.picks.slice(0, -1) : placing.picks;
  const centres = picks.map((pick) => {
    const disc = discAt(run, pick);
    return disc === undefined ? pick.point : originOf(run, disc);
  });
  const path = picks.map((pick, k): Json => {
    const disc = discAt(run, pick);
    const isEnd = !closed && (k === 0 || k === picks.length - 1);
    const offset = minus(pick.point, centres[k]);
    if (disc === undefined || (isEnd && Math.hypot(...offset) < run.model.outline(disc).a / 2)) {
      return pointOn(placing, pick, disc ?? pick.bodies.at(0));
    }
    const arriving = minus(centres[k], centres[(k || picks.length) - 1]);
    const leaving = minus(centres[(k + 1) % picks.length], centres[k]);
    // A taut cable bends toward its pulley. It leaves a drum, or meets it, on the side that was pointed at.
    const sense = isEnd ? cross(offset, k === 0 ? leaving : arriving) : cross(arriving, leaving);
    return { around: run.bodyName(disc), turn: sense > 0 ? "ccw" : "cw" };
  });
  return { type: "cable", path, closed: closed || undefined };
}

/** As a cantilever under its own weight it sags by m·g·L³/(8·EI): here a twentieth of its length. */
export function beam(placing: Placing): JsonObject {
  const { dx, dy } = span(placing);
  const bending = Number((25 * (dx * dx + dy * dy)).toPrecision(1));
  return { from: [...placing.first.point], to: [...placing.last.point], mass: 1, bending, axial: 1e6, damping: 0.002 };
}
