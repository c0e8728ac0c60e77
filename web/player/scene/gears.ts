// Gears, with teeth that mesh. The teeth are only a picture: their number is chosen here.
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import { mix } from "../paint/theme.ts";
import type { Run } from "../runs/run.ts";
import { entryColor } from "./bodies.ts";
import type { DrawContext } from "./draw-context.ts";

const TURN = 2 * Math.PI;
const MAX_PAIRS = 200;
const MAX_TEETH = 600;
/** The corners of one tooth: its place in pitches from the tooth's middle, and its height in modules. */
const PROFILE = [
  [-0.32, -1.1],
  [-0.24, 0],
  [-0.12, 0.9],
  [0.12, 0.9],
  [0.24, 0],
  [0.32, -1.1],
];

export interface Gear {
  body: number;
  x: number;
  y: number;
  angle: number;
  radius: number;
  isRing: boolean;
  /** 0 until its train has been given teeth. */
  teeth: number;
  /** The direction of the middle of one tooth. */
  phase: number;
  mates: Gear[];
}

/** The gears of the layer's pairs. One that meshes with several is listed once. */
export function gearsOf(pairs: Float64Array): Gear[] {
  const gears = new Map<string, Gear>();
  const gearAt = (at: number, isRing: boolean) => {
    const [body, x, y, angle, radius] = pairs.subarray(at, at + 5);
    const key = [body, x, y, radius, isRing].join();
    const gear = gears.get(key) ?? { body, x, y, angle, radius, isRing, teeth: 0, phase: angle, mates: [] };
    gears.set(key, gear);
    return gear;
  };
  for (let at = 0; at < pairs.length; at += LAYER_WIDTHS.gears) {
    const [first, second] = [gearAt(at, false), gearAt(at + 5, pairs[at + 10] === 1)];
    first.mates.push(second);
    second.mates.push(first);
  }
  for (const gear of gears.values()) if (gear.teeth === 0) cutTeeth(gear);
  return [...gears.values()];
}

/** Gives a whole train one size of tooth, as nearly whole a number on each gear as can be, and turns them into mesh. */
function cutTeeth(first: Gear): void {
  const drivers = new Map<Gear, Gear | undefined>([[first, undefined]]);
  for (const gear of drivers.keys()) for (const mate of gear.mates) if (!drivers.has(mate)) drivers.set(mate, gear);
  const radii = [...drivers.keys()].map(({ radius }) => radius);
  const smallest = Math.min(...radii);
  const misfit = (least: number) =>
    Math.max(...radii.map((radius) => Math.abs((((least * radius) / smallest + 0.5) % 1) - 0.5)));
  let least = 12;
  for (let count = 13; count <= 30; count++) if (misfit(count) < misfit(least) - 1e-6) least = count;

  for (const [gear, driver] of drivers) {
    gear.teeth = Math.round((least * gear.radius) / smallest);
    if (!driver) continue;
    // The directions from both centres to the pitch point, where a tooth of one must face a gap of the other.
    const isInternal = gear.isRing || driver.isRing;
    const fromDriver = Math.atan2(gear.y - driver.y, gear.x - driver.x) + (gear.isRing ? Math.PI : 0);
    const fromGear = fromDriver + (isInternal ? 0 : Math.PI);
    const passed = (driver.teeth * (fromDriver - driver.phase)) / TURN;
    gear.phase = fromGear - (TURN * (0.5 + (isInternal ? passed : -passed))) / gear.teeth;
  }
}

/** Returns the bodies that are no more than their gear's pitch circle, and so are drawn now. */
export function drawGears(context: DrawContext, run: Run): Set<number> {
  const { painter, theme, markScale } = context;
  const drawn = new Set<number>();
  const pairs = run.layer("gears");
  if (pairs.length > MAX_PAIRS * LAYER_WIDTHS.gears) return drawn;
  for (const gear of gearsOf(pairs).sort((a, b) => b.radius - a.radius)) {
    const { body, x, y, angle, radius, isRing, teeth } = gear;
    if (teeth > MAX_TEETH || (TURN * radius * context.camera.scale) / teeth < 3) continue;
    const name = run.model.entryOf(body)?.name ?? "";
    const color = body < 0 || run.model.fixed[body] ? theme.gray : entryColor(context, run, name);
    const outline = toothedOutline(gear);
    const rim = isRing ? circlePoints(gear, radius * (1 + 7 / teeth)) : [];
    // One path there and back fills only the band of a ring.
    context.polyline([...outline, ...outline.slice(0, 2), ...rim], true);
    painter.paint({ fill: mix(color, theme.paper, 0.74) });
    context.polyline(outline, true);
    if (isRing) context.polyline(rim, true);
    else context.segment(...polar(gear, 0.4 * radius, angle), ...polar(gear, 0.7 * radius, angle));
    painter.paint({ stroke: color, thickness: 1.3 * markScale });
    const shape = run.model.outline(body);
    const [poseX, poseY] = body < 0 ? [] : run.layer("poses").subarray(LAYER_WIDTHS.poses * body);
    const isPitchCircle = shape.kind === "circle" && Math.hypot(shape.a - radius, poseX - x, poseY - y) < 0.02 * radius;
    if (isPitchCircle && !run.bodyScales.has(name)) drawn.add(body);
  }
  return drawn;
}

const polar = ({ x, y }: Gear, radius: number, angle: number): [number, number] => [
  x + radius * Math.cos(angle),
  y + radius * Math.sin(angle),
];

/** Clockwise, and back to its start. */
const circlePoints = (gear: Gear, radius: number) =>
  Array.from({ length: 97 }, (_, k) => polar(gear, radius, gear.phase - (TURN * k) / 96)).flat();

function toothedOutline(gear: Gear): number[] {
  const module = ((gear.isRing ? -2 : 2) * gear.radius) / gear.teeth;
  return Array.from({ length: gear.teeth }, (_, tooth) =>
    PROFILE.map(([along, height]) =>
      polar(gear, gear.radius + height * module, gear.phase + (TURN * (tooth + along)) / gear.teeth),
    ),
  ).flat(2);
}
