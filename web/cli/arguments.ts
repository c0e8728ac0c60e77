import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { editDistance } from "../engine/edit-distance.ts";
import { InputError } from "../engine/errors.ts";
import { readAssignment, type Overrides } from "../engine/options.ts";

export interface Option {
  /** What the help calls its value. An option without one is a flag. */
  value?: string;
  help: string;
}

export interface Command {
  summary: string;
  operands: { usage: string; least: number; most: number };
  options: Record<string, Option>;
  notes?: string;
  /** Gives the exit status. */
  run(given: Arguments): Promise<number>;
}

export const ONE_SCENARIO = { usage: "SCENARIO", least: 1, most: 1 };

export const OVERRIDE_OPTIONS = {
  set: { value: "PARAM=FORMULA", help: "change a param, or pin a swept one; may be repeated" },
  method: { value: "M", help: "auto, taylor, dop853, dopri5, bs32, radau, verlet, rk4, euler or moreau" },
  tolerance: { value: "E", help: "of an adaptive method" },
  step: { value: "H", help: "of a fixed-step method" },
};

const METHODS = OVERRIDE_OPTIONS.method.help.split(/, | or /);

/** What follows a command's name. An option's value may start with a minus, as in `--get -x`. */
export class Arguments {
  readonly operands: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(args: string[], known: Record<string, Option>) {
    const options = Object.fromEntries(
      Object.entries(known).map(([name, { value }]) => [name, { type: value ? "string" : "boolean" } as const]),
    );
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.operands.push(refuseDash(token.value, known));
      if (token.kind !== "option") continue;
      const { rawName, value } = token;
      const name = rawName === "-h" ? "help" : token.name;
      if (!Object.hasOwn(known, name)) {
        const names = Object.keys(known).map((other) => `--${other}`);
        throw new InputError(`unknown option ${rawName}${suggestion(rawName, names)}`);
      }
      const wanted = known[name].value;
      const swallowed = !token.inlineValue && value?.startsWith("--") && Object.hasOwn(known, value.slice(2));
      if (wanted && (!value?.trim() || swallowed))
        throw new InputError(`${rawName} needs a value: ${rawName} ${wanted}`);
      if (!wanted && value !== undefined) throw new InputError(`${rawName} takes no value`);
      this.#values.set(name, [...this.all(name), value ?? ""]);
    }
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  /** The last that was given. */
  one(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  whole(name: string, least: number, most: number): number | undefined {
    const text = this.one(name);
    if (text === undefined) return undefined;
    const value = Number(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InputError(`--${name} must be a whole number from ${least} to ${most}, not "${text}"`);
  }

  /** What OVERRIDE_OPTIONS gave. */
  overrides(): Overrides {
    const set = new Map<string, string>();
    let method = this.one("method");
    for (const text of this.all("set")) {
      const [name, formula] = readAssignment(text) ?? [];
      if (!name || !formula) throw new InputError(`--set needs PARAM=FORMULA, as in --set L=2, not "${text}"`);
      if (name === "method" && METHODS.includes(formula)) method ??= formula;
      else set.set(name, formula);
    }
    return { set: Object.fromEntries(set), method, tolerance: this.one("tolerance"), step: this.one("step") };
  }
}

/** Word processors turn `--` into a dash. A file may still have such a name. */
function refuseDash(operand: string, known: Record<string, Option>): string {
  const name = /^[–—−]-?([a-z]+)(=|$)/.exec(operand)?.[1];
  if (!name || !Object.hasOwn(known, name) || existsSync(operand)) return operand;
  throw new InputError(`"${operand}" starts with a dash; write --${name}, with two hyphens`);
}

/** Such as `; did you mean --every?`, or nothing if no known name is near. */
export function suggestion(name: string, known: readonly string[]): string {
  const typed = name.toLowerCase().slice(0, 100);
  const distances = known.map((other) =>
    typed.length > 3 && other.startsWith(typed) ? 1 : editDistance(typed, other),
  );
  const least = Math.min(...distances);
  return least <= Math.max(2, typed.length / 4) ? `; did you mean ${known[distances.indexOf(least)]}?` : "";
}
