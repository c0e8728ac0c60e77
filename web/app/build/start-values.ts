// Writes start values into the text. A formula stays, and gets a term for the difference.
import { InputError } from "../../engine/errors.ts";
import { indexNames, substitute } from "../../engine/names.ts";
import type { Run } from "../../player/runs/run.ts";
import { parse, setValue, valueAt, type Json, type JsonObject, type Path } from "../text/json.ts";
import { degreesOf, shifted, writeAngle } from "./expressions.ts";

/** One number of the start, such as a body's x. */
export interface StartValue {
  path: Path;
  /** What the text gives for it. */
  given: number;
  /** What the run starts with, which assembly may have changed. */
  value: number;
  /** The condition that picks this member of a group. */
  only?: string;
}

/** Each key of an entry, by the suffix that reads it. */
type Keys = Record<string, Path>;

export const POSE_KEYS: Keys = { ".x": ["position", 0], ".y": ["position", 1], ".angle": ["angle"] };
const VELOCITY_KEYS: Keys = { ".vx": ["velocity", 0], ".vy": ["velocity", 1], ".spin": ["spin"] };
const MAX_ADOPTED = 200;

/** `run` must be at time 0. */
export function bodyStartValues(run: Run, scenario: JsonObject, body: number, keys: Keys): StartValue[] {
  return startValues(run, scenario, ["bodies", run.model.entryOf(body)?.name ?? ""], run.bodyName(body), keys);
}

function startValues({ simulation }: Run, scenario: JsonObject, entry: Path, member: string, keys: Keys): StartValue[] {
  const range = valueAt(scenario, [...entry, "for"]);
  const indexes = indexNames(typeof range === "string" ? range : "");
  const members = member.replace(/^[^[]*\[?|\]$/g, "").split(",");
  const only = indexes.map((index, k) => `${index} == ${members[k]}`).join(" and ") || undefined;
  const readOr = (formula: string, fallback: number) => {
    try {
      return simulation.read(formula);
    } catch (error) {
      if (error instanceof InputError) return fallback;
      throw error;
    }
  };
  return Object.entries(keys).map(([suffix, key]) => {
    const path = [...entry, ...key];
    const written = valueAt(scenario, path) ?? 0;
    const value = readOr(member + suffix, 0); // a particle has no angle
    if (typeof written !== "string") return { path, only, value, given: Number(written) };
    const formula = indexes.reduce((result, index, k) => substitute(result, index, members[k]), written);
    return { path, only, value, given: readOr(formula, value) }; // a random draw can be read only where it stands
  });
}

export function writeStartValues(text: string, targets: StartValue[]): string {
  const scenario = parse(text);
  const changes = new Map<string, { path: Path; written: Json }>();
  for (const { path, given, value, only } of targets) {
    if (Math.abs(value - given) < 1e-11) continue;
    const before = changes.get(path.join())?.written ?? valueAt(scenario, path);
    const isPlainAngle = path.at(-1) === "angle" && !only && degreesOf(before ?? 0) !== undefined;
    changes.set(path.join(), {
      path,
      written: isPlainAngle ? writeAngle(value) : shifted(before, value - given, only),
    });
  }
  for (const { path, written } of changes.values()) {
    const vector = path.slice(0, 3);
    if (path.length > 3 && !valueAt(parse(text), vector)) text = setValue(text, vector, [0, 0]);
    text = setValue(text, path, written);
  }
  return text;
}

/** The text with the start that assembly found in place of the rough one. `run` must be at time 0. */
export function withAssembledStart(run: Run, text: string): string {
  const { model, simulation } = run;
  const coordinates = simulation.description.entries.filter(({ section }) => section === "coordinates");
  if (coordinates.reduce((total, { count }) => total + count, model.count) > MAX_ADOPTED) {
    throw new InputError(`The start of more than ${MAX_ADOPTED} bodies and coordinates cannot be written out.`);
  }
  for (const { name } of coordinates) {
    const entry = valueAt(parse(text), ["coordinates", name]);
    if (typeof entry !== "object") text = setValue(text, ["coordinates", name], { value: entry });
  }
  const scenario = parse(text) ?? {};
  const movable = [...model.fixed.keys()].filter((body) => !model.fixed[body]);
  return writeStartValues(text, [
    ...movable.flatMap((body) => bodyStartValues(run, scenario, body, { ...POSE_KEYS, ...VELOCITY_KEYS })),
    ...coordinates.flatMap(({ name, count }) =>
      Array.from({ length: count }, (_, k) => simulation.scene.memberName(name, k)).flatMap((member) =>
        startValues(run, scenario, ["coordinates", name], member, { "": ["value"], "'": ["rate"] }),
      ),
    ),
  ]);
}
