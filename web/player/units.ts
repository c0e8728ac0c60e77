// The SI units of readings. Typed coordinates and constraints have whichever their author means.
import type { Description } from "../engine/description.ts";

/** From the names that each unit has, to the unit of each name. */
export const unitTable = (units: Record<string, string>) =>
  new Map(Object.entries(units).flatMap(([unit, names]) => names.split(" ").map((name) => [name, unit])));

const READINGS = unitTable({
  m: "x y length gap depth x1 y1 x2 y2",
  "m/s": "vx vy speed",
  "m/s²": "ax ay acceleration",
  rad: "angle",
  "rad/s": "spin",
  N: "fx fy force tension normal friction",
  "N·m": "torque moment",
  J: "kinetic elastic",
  "N·s": "impulse",
  s: "time",
});

/** `owner` is a section, or `energy` or `momentum`. */
export function unitOfReading(owner: string, reading: string): string | undefined {
  if (owner === "energy") return "J";
  if (owner === "momentum") return reading === "angular" ? "kg·m²/s" : "kg·m/s";
  return READINGS.get(reading.replace(/^tension\d+$/, "tension"));
}

/** Of a param or a plain reading such as `bob.x`; else "". */
export function unitOfFormula(formula: string, { params, entries }: Description): string {
  const [, owner, reading] = /^([^.[]+)(?:\[[^\]]*\])?\.(\w+)$/.exec(formula.trim()) ?? [];
  if (!reading) return params.find(({ name }) => name === formula)?.unit ?? "";
  return unitOfReading(entries.find(({ name }) => name === owner)?.section ?? owner, reading) ?? "";
}
