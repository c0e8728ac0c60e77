// What can be put on the canvas, and the entry that each becomes in the text.
import type { Point } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import type { Run } from "../../player/runs/run.ts";
import type { JsonObject } from "../text/json.ts";
import { angleOf, lengthOf, writeAngle } from "./expressions.ts";
import { driveFrom } from "./field-edits.ts";
import { beam, cable, gear, isCableComplete, roll, skate, track } from "./machine-parts.ts";
import { coincidentPoints, ends, joinedBodies, movableAt, pointOn, span, twoBodies, type Placing } from "./placing.ts";
import type { PickedPoint } from "./snapping.ts";

export interface Part {
  label: string;
  section: "bodies" | "beams" | "joints" | "forces" | "contacts";
  /** What to point at: one line for each picked point. */
  prompts: [string] | [string, string];
  /** For a path of any length, which also ends when its last point is picked again. */
  isComplete?: (run: Run, picks: PickedPoint[]) => boolean;
  /** Whether the ground is picked by its fill too. */
  picksGround?: boolean;
  /** Throws InputError where the picked points do not serve. */
  make: (placing: Placing) => JsonObject;
  /** Adds to the path what it will look like, if that is not a line. */
  preview?: (context: DrawContext, x1: number, y1: number, x2: number, y2: number) => void;
}

function rod(placing: Placing): JsonObject {
  const { dx, dy, middle } = span(placing);
  return { shape: { type: "rod", length: lengthOf(dx, dy) }, position: middle, angle: angleOf(dx, dy) };
}

export const MOTOR_DRIVE = "2*t";

/** A pin whose angle is driven, from the pose that the bodies have. */
function motor(placing: Placing): JsonObject {
  const { run } = placing;
  const [first, second] = joinedBodies(placing);
  if ([first, second].some((body) => body !== undefined && run.model.outline(body).kind === "point")) {
    throw new InputError("A particle does not turn. Point at a rod, a disc or a box.");
  }
  const angle = driveFrom(run.startAngle(second) - run.startAngle(first), MOTOR_DRIVE);
  return { type: "pin", between: coincidentPoints(placing), angle };
}

function stretched(type: string, more: JsonObject = {}): Part["make"] {
  return (placing) => {
    const { dx, dy } = span(placing);
    return { type, between: ends(placing), ...more, length: lengthOf(dx, dy) };
  };
}

function guided(type: string): Part["make"] {
  return (placing) => {
    const { first } = placing;
    const body = movableAt(placing, first);
    if (body === undefined && first.beams.length === 0) throw new InputError("Begin on a body that can move.");
    const { dx, dy } = span(placing);
    return { type, between: [[...first.point], pointOn(placing, first, body)], axis: [dx, dy] };
  };
}

/** At rest in the pose that the bodies have. */
function torsion(placing: Placing): JsonObject {
  const { run } = placing;
  const bodies = joinedBodies(placing);
  const between = bodies.map((body) => (body === undefined ? "world" : run.bodyName(body)));
  return {
    type: "torsion",
    between,
    stiffness: 10,
    angle: writeAngle(run.startAngle(bodies[1]) - run.startAngle(bodies[0])),
  };
}

export const NEW_CONTACT = { restitution: 0.6, friction: 0.3 };

function contact(placing: Placing): JsonObject {
  return { between: twoBodies(placing).map((body) => placing.run.bodyName(body)), ...NEW_CONTACT };
}

const TWO_ENDS: Part["prompts"] = ["Point at one end.", "Point at the other end."];
const CONNECTOR_ENDS: Part["prompts"] = ["Point at one end: on a body, or in the world.", TWO_ENDS[1]];
const ONE_POINT: Part["prompts"] = ["Point where two bodies meet, or at one body to join it to the world."];
const SLIDING: Part["prompts"] = ["Point at the place on a body that is to slide.", "Point along the way it slides."];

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
    preview: (context, x1, y1, x2, y2) => context.dot(x1, y1, Math.hypot(x2 - x1, y2 - y1) * context.camera.scale),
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
    preview: (context, x1, y1, x2, y2) => context.polyline([x1, y1, x2, y1, x2, y2, x1, y2], true),
  },
  beam: { label: "Beam", section: "beams", prompts: TWO_ENDS, make: beam },
  wall: { label: "Wall", section: "bodies", prompts: TWO_ENDS, make: (placing) => ({ ...rod(placing), fixed: true }) },
  ground: {
    label: "Ground",
    section: "bodies",
    prompts: ["Point at its height. Bodies land on it once a contact says so, or everything touches."],
    make: ({ first }) => ({ shape: { type: "line" }, position: [...first.point] }),
  },
  pin: {
    label: "Pin",
    section: "joints",
    prompts: ONE_POINT,
    make: (at) => ({ type: "pin", between: coincidentPoints(at) }),
  },
  motor: {
    label: "Motor",
    section: "joints",
    prompts: ["Point at a pin, or at the axle on the body that is to turn."],
    make: motor,
  },
  weld: {
    label: "Weld",
    section: "joints",
    prompts: ONE_POINT,
    make: (at) => ({ type: "weld", between: coincidentPoints(at) }),
  },
  slot: { label: "Slot", section: "joints", prompts: SLIDING, make: guided("slot") },
  slider: { label: "Slider", section: "joints", prompts: SLIDING, make: guided("slider") },
  link: { label: "Link", section: "joints", prompts: CONNECTOR_ENDS, make: stretched("link") },
  rope: { label: "Rope", section: "joints", prompts: CONNECTOR_ENDS, make: stretched("rope") },
  cable: {
    label: "Cable",
    section: "joints",
    prompts: [
      "Point at one end: on a body, in the world, or at the rim of a drum.",
      "Point at each pulley or eyelet, and twice at the other end. The first pulley again makes a belt.",
    ],
    isComplete: isCableComplete,
    make: cable,
  },
  gear: {
    label: "Gear",
    section: "joints",
    prompts: ["Point at a disc that is pinned at its centre.", "Point at the disc that it meshes with."],
    make: gear,
  },
  roll: {
    label: "Roll",
    section: "joints",
    prompts: ["Point at a disc.", "Point at the body that it rolls on."],
    picksGround: true,
    make: roll,
  },
  track: {
    label: "Track",
    section: "joints",
    prompts: ["Point at the place on a body that is to follow a track.", "Point at the body whose outline it follows."],
    picksGround: true,
    make: track,
  },
  skate: {
    label: "Skate",
    section: "joints",
    prompts: ["Point at the place on a body that is the blade.", "Point along the blade."],
    make: skate,
  },
  spring: {
    label: "Spring",
    section: "forces",
    prompts: CONNECTOR_ENDS,
    make: stretched("spring", { stiffness: 50 }),
    preview: (context, x1, y1, x2, y2) => context.coil(x1, y1, x2, y2, 8, 7),
  },
  torsion: { label: "Torsion", section: "forces", prompts: ONE_POINT, make: torsion },
  contact: {
    label: "Contact",
    section: "contacts",
    prompts: ["Point at one body.", "Point at the body that it may touch."],
    picksGround: true,
    make: contact,
  },
} satisfies Record<string, Part>;

export type PartName = keyof typeof PARTS;

/** The lone pin at a point, which a motor drives in place of adding a second joint there. */
export function pinAt(run: Run, [x, y]: Point, tolerance: number): string | undefined {
  const joints = run.layer("joints");
  return run.model.joints.find(({ type, rank, first }) => {
    const [atX, atY] = joints.subarray(LAYER_WIDTHS.joints * first);
    return type === "pin" && rank === 0 && Math.hypot(atX - x, atY - y) < tolerance;
  })?.name;
}
