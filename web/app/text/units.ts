// The SI units of the scenario's keys.
import { unitTable } from "../../player/units.ts";
import type { Path } from "./json.ts";

/** A key, or `type.key` where the object's type, or else its section, changes the unit. */
const KEYS = unitTable({
  m: "position at radius a b width height length travel limits margin cutoff radii from to",
  "m/s": "velocity smoothing",
  "m/s²": "gravity",
  kg: "mass",
  "kg·m²": "inertia",
  s: "duration beams.damping",
  rad: "angle pin.limits",
  "rad/s": "spin",
  N: "force.value axial",
  "N·m²": "bending",
  "N·m": "torque.value",
  "N/m": "spring.stiffness",
  "N·s/m": "spring.damping linear",
  "N·s²/m²": "quadratic",
  "N·m/rad": "torsion.stiffness",
  "N·m·s/rad": "torsion.damping",
  "s/m": "dissipation viscous",
  "m³/s²": "strength",
  J: "energy",
});

const MECHANICAL_SECTIONS = ["bodies", "beams", "joints", "forces", "contacts", "points", "gravity", "run"];

/** `type` is that of the object which holds the key. */
export function unitOfKey(path: Path, type: unknown): string | undefined {
  const isEntry = path.length === 2 && path[0] !== "run";
  if (isEntry || !MECHANICAL_SECTIONS.includes(String(path[0]))) return undefined;
  return KEYS.get(`${typeof type === "string" ? type : path[0]}.${path.at(-1)}`) ?? KEYS.get(String(path.at(-1)));
}
