// What can be put on the canvas, and the entry that each becomes in the text.
import { InputError } from "../../engine/errors.ts";
import type { Sheet } from "../../player/scene/sheet.ts";
import type { Run } from "../../player/show/run.ts";
import type { JsonObject } from "../text/json.ts";
import { angleOf, lengthOf, tidy } from "./expressions.ts";
import { bodyName, writePoint, type Spot } from "./snapping.ts";

/** The user's one or two spots; for a part of one spot, `second` is the same as `first`. */
export interface Placing {
  run: Run;
  scenario: JsonObject;
  first: Spot;
  second: Spot;
}

export interface Part {
  label: string;
  section: "bodies" | "joints" | "forces" | "contacts";
  /** What to point at: one line for each spot. */
  prompts: [string] | [string, string];
  /** Throws InputError where the spots do not serve. */
  make: (placing: Placing) => JsonObject;
  /** Adds to the path what it will look like, if that is not a line. */
  preview?: (sheet: Sheet, x1: number, y1: number, x2: number, y2: number) => void;
}

function span({ first, second }: Placing) {
  const [[x1, y1], [x2, y2]] = [first.point, second.point];
  return { dx: tidy(x2 - x1), dy: tidy(y2 - y1), middle: [tidy((x1 + x2) / 2), tidy((y1 + y2) / 2)] };
}

function rod(placing: Placing): JsonObject {
  const { dx, dy, middle } = span(placing);
  return { shape: { type: "rod", length: lengthOf(dx, dy) }, position: middle, angle: angleOf(dx, dy) };
}

/** One spot, as a point of each of the two bodies there, or of the world and the one body there. */
function meeting({ run, scenario, first: { point, bodies } }: Placing) {
  const movable = bodies.find((body) => !run.cast.fixed[body]);
  if (movable === undefined) throw new InputError("Point at a body that can move, or where two bodies meet.");
  const other = bodies.find((body) => body !== movable);
  const ends = other === undefined || other < movable ? [other, movable] : [movable, other];
  return ends.map((body) => writePoint(run, scenario, point, body));
}

/** Two spots, each on the body there or else in the world. */
function ends({ run, scenario, first, second }: Placing) {
  const from = first.bodies.at(0);
  const to = second.bodies.find((body) => body !== from);
  if ([from, to].every((body) => body === undefined || run.cast.fixed[body])) {
    throw new InputError("At least one end must be on a body that can move.");
  }
  return [writePoint(run, scenario, first.point, from), writePoint(run, scenario, second.point, to)];
}

function stretched(type: string, more: JsonObject = {}): Part["make"] {
  return (placing) => {
    const { dx, dy } = span(placing);
    return { type, between: ends(placing), ...more, length: lengthOf(dx, dy) };
  };
}

function guide(placing: Placing): JsonObject {
  const { run, scenario, first } = placing;
  const body = first.bodies.find((one) => !run.cast.fixed[one]);
  if (body === undefined) throw new InputError("Begin on a body that can move.");
  const { dx, dy } = span(placing);
  return { type: "slot", between: [[...first.point], writePoint(run, scenario, first.point, body)], axis: [dx, dy] };
}

function contact({ run, first, second }: Placing): JsonObject {
  const from = first.bodies.at(0);
  const to = second.bodies.find((body) => body !== from);
  if (from === undefined || to === undefined) throw new InputError("Point at two bodies, one after the other.");
  return { between: [bodyName(run, from), bodyName(run, to)], restitution: 0.6, friction: 0.3 };
}

const TWO_ENDS: Part["prompts"] = ["Point at one end.", "Point at the other end."];
const TIED_ENDS: Part["prompts"] = ["Point at one end: on a body, or in the world.", TWO_ENDS[1]];
const MEETING: Part["prompts"] = ["Point where two bodies meet, or at one body to join it to the world."];

export const PARTS = {
  particle: {
    label: "Particle",
    section: "bodies",
    prompts: ["Point at its place."],
    make: ({ first }) => ({ position: [...first.point] }),
  },
  rod: { label: "Rod", section: "bodies", prompts: TWO_ENDS, make: rod },
  disc: {
    label: "Disc",
    section: "bodies",
    prompts: ["Point at its centre.", "Point at its rim."],
    make(placing) {
      const { dx, dy } = span(placing);
      const radius = Number(Math.hypot(dx, dy).toPrecision(3));
      return { shape: { type: "circle", radius }, position: [...placing.first.point] };
    },
    preview: (sheet, x1, y1, x2, y2) => sheet.dot(x1, y1, Math.hypot(x2 - x1, y2 - y1) * sheet.camera.scale),
  },
  box: {
    label: "Box",
    section: "bodies",
    prompts: ["Point at one corner.", "Point at the opposite corner."],
    make(placing) {
      const { dx, dy, middle } = span(placing);
      if (dx === 0 || dy === 0) throw new InputError("A box needs both a width and a height.");
      return { shape: { type: "box", width: Math.abs(dx), height: Math.abs(dy) }, position: middle };
    },
    preview: (sheet, x1, y1, x2, y2) => sheet.polyline([x1, y1, x2, y1, x2, y2, x1, y2], true),
  },
  wall: { label: "Wall", section: "bodies", prompts: TWO_ENDS, make: (placing) => ({ ...rod(placing), fixed: true }) },
  ground: {
    label: "Ground",
    section: "bodies",
    prompts: ["Point at its height. Bodies land on it once a contact says so."],
    make: ({ first }) => ({ shape: { type: "line" }, position: [...first.point] }),
  },
  pin: { label: "Pin", section: "joints", prompts: MEETING, make: (at) => ({ type: "pin", between: meeting(at) }) },
  weld: { label: "Weld", section: "joints", prompts: MEETING, make: (at) => ({ type: "weld", between: meeting(at) }) },
  slot: {
    label: "Slot",
    section: "joints",
    prompts: ["Point at the place on a body that is to slide.", "Point along the way it slides."],
    make: guide,
  },
  link: { label: "Link", section: "joints", prompts: TIED_ENDS, make: stretched("link") },
  rope: { label: "Rope", section: "joints", prompts: TIED_ENDS, make: stretched("rope") },
  spring: {
    label: "Spring",
    section: "forces",
    prompts: TIED_ENDS,
    make: stretched("spring", { stiffness: 50 }),
    preview: (sheet, x1, y1, x2, y2) => sheet.coil(x1, y1, x2, y2, 8, 7),
  },
  contact: {
    label: "Contact",
    section: "contacts",
    prompts: ["Point at one body.", "Point at the body that it may touch."],
    make: contact,
  },
} satisfies Record<string, Part>;

export type PartName = keyof typeof PARTS;
