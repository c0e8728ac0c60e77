// Snapping a dragged body onto another's outline. The engine measures the gap, so the body touches exactly.
import type { Point } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { loadMotion } from "../../engine/load.ts";
import type { Overrides } from "../../engine/options.ts";
import type { Run } from "../../player/runs/run.ts";
import { freshName } from "../text/entries.ts";
import { parse, valueAt, type JsonObject } from "../text/json.ts";

const MAX_BODIES = 500;

/** The entries that a body may rest on: the fixed ones, and those that a contact lets it touch. */
export function surfacesFor({ model }: Run, scenario: JsonObject, body: number): string[] {
  const own = model.entryOf(body)?.name ?? "";
  if (model.count > MAX_BODIES) return [];
  const sides = model.contacts.map(({ name }) => valueAt(scenario, ["contacts", name]) as JsonObject);
  const mayTouch = (other: string) =>
    sides.some(({ between, gap }) =>
      Array.isArray(between) ? [own, other].every((name) => between.flat().includes(name)) : gap === undefined,
    );
  return model.bodies
    .filter(({ name, first }) => name !== own && (model.fixed[first] || mayTouch(name)))
    .map(({ name }) => name);
}

/** What moves `body` onto the nearest of `surfaces`, if that is within `reach` and it is not there yet. */
export async function offsetToSurface(
  text: string,
  options: Overrides,
  body: string,
  surfaces: string[],
  reach: number,
): Promise<Point | undefined> {
  const { params, let: definitions, tables, bodies, run } = parse(text) ?? {};
  const trial = { params, let: definitions, tables, bodies, run: { seed: valueAt(run, ["seed"]) } };
  const name = freshName(trial, "gauge");
  // A soft contact, since that may overlap at the start.
  const contacts = { [name]: { between: [body, surfaces], stiffness: 1 } };
  try {
    const simulation = await loadMotion(JSON.stringify({ ...trial, contacts }), { set: options.set });
    const [gap, nx, ny] = ["gap", "nx", "ny"].map((reading) => simulation.read(`${name}.${reading}`));
    simulation.dispose();
    return Math.abs(gap) < reach && Math.abs(gap) > 1e-10 * reach ? [gap * nx, gap * ny] : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
