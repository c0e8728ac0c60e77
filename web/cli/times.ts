import { InputError, unplaced } from "../engine/errors.ts";
import { checkTime } from "../engine/options.ts";
import type { Simulation } from "../engine/simulation.ts";

export const MAX_ROWS = 100_000_000;
const DEFAULT_DURATION = 10;
const DEFAULT_INTERVALS = 100;

/** The options that say when rows are taken. Each time is a formula, so it may follow a swept param. */
export interface When {
  at?: string[];
  every?: string;
  on?: string;
  until?: string;
}

export interface Times {
  end: number;
  count: number;
  at(row: number): number;
}

/** Runs `action`, and attributes any InputError to a command-line option. */
export function forOption<T>(option: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.messages.map(({ text }) => unplaced(text, { path: option })));
  }
}

export function readTime(simulation: Simulation, option: string, formula: string): number {
  return forOption(`${option} ${formula}`.trim(), () => {
    if (!formula.trim()) throw new InputError("a time is missing beside a comma");
    const time = /^\d+(\.\d+)?$/.test(formula) ? Number(formula) : simulation.read(formula);
    checkTime(time);
    return time;
  });
}

export function endOf(simulation: Simulation, until: string | undefined): number {
  if (until !== undefined) return readTime(simulation, "--until", until);
  return simulation.description.duration ?? DEFAULT_DURATION;
}

/** The times of one run's rows; none with `on`, where the run decides. Call it at time 0. */
export function timesOf(simulation: Simulation, when: When, runs: number): Times {
  const end = endOf(simulation, when.until);
  const times = when.at ? listed(simulation, when, end) : regular(simulation, when, end);
  if (!(times.count * runs <= MAX_ROWS)) {
    const [rows, limit] = [times.count * runs, MAX_ROWS].map((n) =>
      n < 1e15 ? n.toLocaleString("en") : n.toPrecision(2),
    );
    throw new InputError(
      `this asks for ${rows} rows, and the limit is ${limit}; take a larger --every or a shorter run`,
    );
  }
  return times;
}

function listed(simulation: Simulation, { at = [], until }: When, end: number): Times {
  const times = at.map((formula) => readTime(simulation, "--at", formula));
  const last = times.reduce((a, b) => Math.max(a, b));
  if (until !== undefined && last > end) throw new InputError(`--at ${last} is later than --until ${end}`);
  return { end: last, count: times.length, at: (row) => times[row] };
}

function regular(simulation: Simulation, { every, on }: When, end: number): Times {
  if (on !== undefined) return { end, count: 0, at: () => end };
  const interval = every === undefined ? end / DEFAULT_INTERVALS || 1 : readTime(simulation, "--every", every);
  if (interval === 0) throw new InputError("--every must be above 0");
  // A decimal interval has decimal multiples: 3 × 0.1 is 0.3. And round-off must not lose the row at the end.
  const decimal = Number(Number(interval.toPrecision(15)).toPrecision(10)) === Number(interval.toPrecision(15));
  const at = (row: number) => Math.min(end, decimal ? Number((row * interval).toPrecision(15)) : row * interval);
  return { end, count: Math.floor((end / interval) * (1 + 8 * Number.EPSILON)) + 1, at };
}
