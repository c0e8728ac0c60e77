import type { Point } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { load } from "../../engine/load.ts";
import type { Overrides } from "../../engine/options.ts";
import { indexNames, substitute } from "../../engine/presentation/index.ts";
import { place } from "../../player/show/figure.ts";
import type { Run } from "../../player/show/run.ts";
import { freshName, mentions } from "../text/entries.ts";
import { isObject, parse, setValue, valueAt, type Json, type JsonObject, type Path } from "../text/json.ts";
import { shifted } from "./expressions.ts";
import { bodyName } from "./snapping.ts";

/** Of a larger linkage, only the dragged body is written; assembly then moves the others. */
const MOST_WRITTEN = 60;
const TIES = ["joints", "constraints", "points"];

/** One of a body's x, y and angle in the text. */
interface Slot {
  path: Path;
  /** What the text gives for it, which assembly may since have changed. */
  given: number;
  /** The condition that picks this member of a group. */
  only?: string;
}

/**
 * Writes the texts in which a body starts elsewhere. A linkage follows because the engine assembles it: a very heavy
 * particle, pinned to the held point, is put where the pointer is, and assembly moves heavy things least.
 */
export class StartMover {
  readonly #text: string;
  readonly #scenario: JsonObject;
  readonly #options: Overrides;
  readonly #name: string;
  readonly #slots = new Map<number, Slot[]>();
  readonly #isLinked: boolean;
  readonly #start: Float64Array;
  #poses: Float64Array;

  /** `run` must be at time 0, and is not needed afterwards. `at` is the held point, in the body's frame. */
  constructor(
    run: Run,
    readonly body: number,
    readonly at: Point,
  ) {
    const { text, options } = run.simulation.source;
    this.#options = options;
    this.#name = bodyName(run, body);
    this.#start = this.#poses = run.layer("poses").slice();
    const isTied = mentions(text, run.cast.entryOf(body)?.name ?? "").some(({ path }) =>
      TIES.includes(String(path[0])),
    );
    this.#isLinked = isTied && run.cast.count <= MOST_WRITTEN && !run.cast.fixed[body];
    this.#text = isTied ? withLengths(run, text) : text;
    this.#scenario = parse(this.#text) ?? {};
    const moved = this.#isLinked ? run.cast.fixed.keys() : [body];
    for (const one of moved) this.#slots.set(one, slotsOf(run, this.#scenario, one, this.#start));
  }

  /** Where the held point starts. */
  get origin(): Point {
    const [x, y] = place(this.at, this.#start.subarray(3 * this.body));
    return [x, y];
  }

  /** Undefined if the linkage cannot be assembled there. */
  async movedTo(target: Point): Promise<string | undefined> {
    const poses = this.#poses.slice();
    if (!this.#isLinked) {
      for (const axis of [0, 1])
        poses[3 * this.body + axis] = this.#start[3 * this.body + axis] + target[axis] - this.origin[axis];
      return this.#write(poses);
    }
    const { notes, view, draw, plots, contacts, ...trial } = parse(this.#write(poses)) ?? {};
    const masses = Object.values((trial.bodies ?? {}) as JsonObject).map(
      (entry) => Number(valueAt(entry, ["mass"])) || 1,
    );
    const hand = freshName(this.#scenario, "hand");
    const between = [hand, { body: this.#name, at: [...this.at] }];
    trial.bodies = {
      ...(trial.bodies as JsonObject),
      [hand]: { mass: 1e3 * Math.max(...masses), position: [...target] },
    };
    trial.joints = { ...(trial.joints as JsonObject), [`${hand}_pin`]: { type: "pin", between } };
    const assembled = await this.#assemble(trial, hand);
    return assembled && this.#write((this.#poses = assembled));
  }

  async #assemble(trial: JsonObject, hand: string): Promise<Float64Array | undefined> {
    try {
      const simulation = await load(trial, this.#options);
      const poses = [...simulation.scene.layer("poses")];
      poses.splice(3 * (simulation.description.entries.find(({ name }) => name === hand)?.first ?? 0), 3);
      simulation.dispose();
      return Float64Array.from(poses);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  #write(poses: Float64Array): string {
    const values = new Map<string, { path: Path; value: Json | undefined }>();
    for (const [body, slots] of this.#slots) {
      for (const [part, { path, given, only }] of slots.entries()) {
        const shift = poses[3 * body + part] - given;
        if (Math.abs(shift) < 1e-11) continue;
        const value = values.get(path.join())?.value ?? valueAt(this.#scenario, path);
        values.set(path.join(), { path, value: shifted(value, shift, only) });
      }
    }
    let text = this.#text;
    for (const { path, value } of values.values()) {
      const position = path.slice(0, 3);
      if (path.length > 3 && !valueAt(parse(text), position)) text = setValue(text, position, [0, 0]);
      text = setValue(text, path, value);
    }
    return text;
  }
}

function slotsOf(run: Run, scenario: JsonObject, body: number, poses: Float64Array): Slot[] {
  const entry = ["bodies", run.cast.entryOf(body)?.name ?? ""];
  const range = valueAt(scenario, [...entry, "for"]);
  const indexes = indexNames(typeof range === "string" ? range : "");
  const members = bodyName(run, body)
    .replace(/^[^[]*\[?|\]$/g, "")
    .split(",");
  const only = indexes.map((index, k) => `${index} == ${members[k]}`).join(" and ") || undefined;
  return [["position", 0], ["position", 1], ["angle"]].map((key, part) => {
    const path = [...entry, ...key];
    const value = valueAt(scenario, path) ?? 0;
    if (typeof value !== "string") return { path, only, given: Number(value) };
    try {
      const formula = indexes.reduce((result, index, k) => substitute(result, index, members[k]), value);
      return { path, only, given: run.simulation.read(formula) };
    } catch (error) {
      // A random draw can be read only where it stands.
      if (error instanceof InputError) return { path, only, given: poses[3 * body + part] };
      throw error;
    }
  });
}

/** A link or rope without a `length` has the one it starts with, which dragging must not change. */
function withLengths(run: Run, text: string): string {
  const scenario = parse(text);
  const joints = run.layer("joints");
  return run.cast.joints.reduce((result, { name, type, first, count }) => {
    const joint = valueAt(scenario, ["joints", name]);
    if ((type !== "link" && type !== "rope") || !isObject(joint) || "length" in joint || count === 0) return result;
    const lengths = Array.from({ length: count }, (_, k) => {
      const [x1, y1, x2, y2] = joints.subarray(9 * (first + k));
      return Math.hypot(x2 - x1, y2 - y1);
    });
    const isUniform = lengths.every((length) => Math.abs(length / lengths[0] - 1) < 1e-12);
    return isUniform ? setValue(result, ["joints", name, "length"], shifted(0, lengths[0])) : result;
  }, text);
}
