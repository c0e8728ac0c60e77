// Edits of one field that other parts of the scenario have to follow.
import { InputError } from "../../engine/errors.ts";
import { replaceName } from "../../engine/names.ts";
import { playback } from "../state/session.ts";
import { freeName } from "../text/study-edits.ts";
import { isObject, parse, setValue, valueAt, type Json, type Path } from "../text/json.ts";
import { mentions } from "../text/mentions.ts";
import { degreesOf, half, tidy, writeAngle } from "./expressions.ts";

/** The axis of the body's frame along which each size lies. */
const SIZE_AXES: Record<string, number | undefined> = { length: 0, width: 0, height: 1 };

export function setField(text: string, path: Path, value: Json | undefined): string {
  const [section, , key, size] = path;
  const isPinAngle = section === "joints" && key === "angle" && path.length === 3;
  const result = setValue(text, path, isPinAngle ? fromPresentAngle(text, path, value) : value);
  const axis = section === "bodies" && key === "shape" && path.length === 4 ? SIZE_AXES[size] : undefined;
  if (axis === undefined || value === undefined) return result;
  return withEndsMoved(result, String(path[1]), axis, valueAt(parse(text), path), value);
}

/** Makes a param with a slider of the number at `path`. An angle's is in degrees. */
export function withSlider(text: string, path: Path, unit: string | undefined): string {
  const written = valueAt(parse(text), path) ?? 0;
  const value = unit === "rad" ? tidy(degreesOf(written) ?? 0) : Number(written);
  const key = path.findLast((one) => typeof one === "string");
  const name = freeName(
    text,
    "params",
    `${path[0] === "gravity" ? "" : `${path[1]}_`}${key}${["_x", "_y"][Number(path.at(-1))] ?? ""}`,
  );
  const isSigned = typeof path.at(-1) === "number" || value <= 0;
  const ends = isSigned ? [-1, 1].map((sign) => value + sign * (Math.abs(value) || 1)) : [value / 5, 3 * value];
  const [min, max] = unit === "rad" ? [value - 180, value + 180] : key === "restitution" ? [0, 1] : ends;
  const param = { value, min: tidy(min), max: tidy(max), unit: unit === "rad" ? "°" : unit };
  return setField(setValue(text, ["params", name], param), path, unit === "rad" ? `${name}*1deg` : name);
}

/** Points that lie at an end of a rod, or on an edge of a box, stay there when its size changes. */
function withEndsMoved(text: string, body: string, axis: number, before: Json | undefined, after: Json): string {
  const scenario = parse(text);
  const points = mentions(text, body).filter(({ path }) => path.at(-1) === "body");
  return points.reduce((result, { path }) => {
    const at = [...path.slice(0, -1), "at", axis];
    const sign = [-1, 1].find((one) => valueAt(scenario, at) === half(before, one));
    return sign ? setValue(result, at, half(after, sign)) : result;
  }, text);
}

/** A drive such as `3*t` is 0 at the start, which would snap the crank there. It is made to go on from its pose. */
function fromPresentAngle(text: string, path: Path, drive: Json | undefined): Json | undefined {
  const run = playback.ensemble?.runs[0];
  const joint = valueAt(parse(text), path.slice(0, 2));
  if (!run || typeof drive !== "string" || !isObject(joint) || !Array.isArray(joint.between)) return drive;
  const atStart = replaceName(drive, "t", "0");
  try {
    if (atStart === drive || run.simulation.read(atStart) !== 0) return drive;
  } catch (error) {
    if (error instanceof InputError) return drive; // the field shows the mistake
    throw error;
  }
  const [first, second] = joint.between.map((point) => {
    const own = (typeof point === "string" && valueAt(parse(text), ["points", point])) || point;
    const name = isObject(own) ? own.body : own;
    return run.startAngle(typeof name === "string" ? run.bodyNamed(name) : undefined);
  });
  return driveFrom(second - first, drive);
}

export function driveFrom(angle: number, drive: string): string {
  const offset = writeAngle(angle);
  return offset === 0 ? drive : `${offset} + ${/[<>=]|\b(and|or|not)\b/.test(drive) ? `(${drive})` : drive}`;
}
