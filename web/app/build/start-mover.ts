import type { Point } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { load } from "../../engine/load.ts";
import type { Overrides } from "../../engine/options.ts";
import { LAYER_WIDTHS, POSE_WIDTH } from "../../engine/scene.ts";
import { place } from "../../player/runs/drawing.ts";
import type { Run } from "../../player/runs/run.ts";
import { freshName } from "../text/entries.ts";
import { mentions } from "../text/mentions.ts";
import { isObject, parse, setValue, valueAt, type JsonObject } from "../text/json.ts";
import { shifted } from "./expressions.ts";
import { bodyStartValues, POSE_KEYS, writeStartValues, type StartValue } from "./start-values.ts";
import { offsetToSurface, surfacesFor } from "./surfaces.ts";

/** Of a larger linkage, only the dragged body is written; assembly then moves the others. */
const MAX_WRITTEN = 60;
const CONSTRAINING_SECTIONS = ["joints", "constraints", "points"];

/**
 * Writes the texts in which a body starts elsewhere. A linkage follows because the engine assembles it: a very heavy
 * particle, pinned to the held point, is put where the pointer is, and assembly moves heavy things least.
 */
export class StartMover {
  readonly #text: string;
  readonly #scenario: JsonObject;
  readonly #options: Overrides;
  readonly #name: string;
  readonly #fields = new Map<number, StartValue[]>();
  readonly #surfaces: string[];
  readonly #isLinked: boolean;
  readonly #start: Float64Array;
  #poses: Float64Array;

  /** `run` must be at time 0, and is not needed afterwards. `at` is the held point, in the body's frame. */
  constructor(
    run: Run,
    text: string,
    readonly body: number,
    readonly at: Point,
  ) {
    this.#options = run.simulation.source.options;
    this.#name = run.bodyName(body);
    this.#start = this.#poses = run.layer("poses").slice();
    const isConstrained = mentions(text, run.model.entryOf(body)?.name ?? "").some(({ path }) =>
      CONSTRAINING_SECTIONS.includes(String(path[0])),
    );
    this.#isLinked = isConstrained && run.model.count <= MAX_WRITTEN && !run.model.fixed[body];
    this.#text = isConstrained ? withLengths(run, text) : text;
    this.#scenario = parse(this.#text) ?? {};
    this.#surfaces = isConstrained ? [] : surfacesFor(run, this.#scenario, body);
    const moved = this.#isLinked ? run.model.fixed.keys() : [body];
    for (const one of moved) this.#fields.set(one, bodyStartValues(run, this.#scenario, one, POSE_KEYS));
  }

  /** Where the held point starts. */
  get origin(): Point {
    const [x, y] = place(this.at, this.#start.subarray(POSE_WIDTH * this.body));
    return [x, y];
  }

  /** Turns the body about its origin. In a linkage, the held point is taken as near as it gets to where that puts it. */
  async turnedTo(angle: number): Promise<string | undefined> {
    const poses = this.#start.slice();
    poses[POSE_WIDTH * this.body + 2] = angle;
    const [x, y] = place(this.at, poses.subarray(POSE_WIDTH * this.body));
    return this.#isLinked ? this.movedTo([x, y]) : this.#write(poses);
  }

  /** Undefined if the linkage cannot be assembled there. A free body within `snap` metres of a surface lands on it. */
  async movedTo(target: Point, snap = 0): Promise<string | undefined> {
    const poses = this.#poses.slice();
    if (!this.#isLinked) {
      for (const axis of [0, 1])
        poses[POSE_WIDTH * this.body + axis] =
          this.#start[POSE_WIDTH * this.body + axis] + target[axis] - this.origin[axis];
      // Further passes settle it in a corner, or on a curve.
      for (let pass = 0; pass < 3 && snap > 0 && this.#surfaces.length > 0; pass++) {
        const offset = await offsetToSurface(this.#write(poses), this.#options, this.#name, this.#surfaces, snap);
        if (!offset) break;
        for (const axis of [0, 1]) poses[POSE_WIDTH * this.body + axis] += offset[axis];
      }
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
      poses.splice(
        POSE_WIDTH * (simulation.description.entries.find(({ name }) => name === hand)?.first ?? 0),
        POSE_WIDTH,
      );
      simulation.dispose();
      return Float64Array.from(poses);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  #write(poses: Float64Array): string {
    const targets = [...this.#fields].flatMap(([body, fields]) =>
      fields.map((field, part) => ({ ...field, value: poses[POSE_WIDTH * body + part] })),
    );
    return writeStartValues(this.#text, targets);
  }
}

/** A link or rope without a `length` has the one it starts with, which dragging must not change. */
function withLengths(run: Run, text: string): string {
  const scenario = parse(text);
  const joints = run.layer("joints");
  return run.model.joints.reduce((result, { name, type, first, count }) => {
    const joint = valueAt(scenario, ["joints", name]);
    if ((type !== "link" && type !== "rope") || !isObject(joint) || "length" in joint || count === 0) return result;
    const lengths = Array.from({ length: count }, (_, k) => {
      const [x1, y1, x2, y2] = joints.subarray(LAYER_WIDTHS.joints * (first + k));
      return Math.hypot(x2 - x1, y2 - y1);
    });
    const isUniform = lengths.every((length) => Math.abs(length / lengths[0] - 1) < 1e-12);
    return isUniform ? setValue(result, ["joints", name, "length"], shifted(0, lengths[0])) : result;
  }, text);
}
