import type { Stats } from "../engine/description.ts";

const COUNTS = { steps: "steps", rejectedSteps: "rejected steps", evaluations: "evaluations", events: "events" };
const PHASES = { contactSearch: "contact search", forces: "forces", solving: "solving", stepping: "stepping" };

const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T)[];

/** What `--stats` prints: the sums over all runs. */
export function describeStats(runs: { method: string; stats: Stats }[]): string {
  const sum = (value: (stats: Stats) => number) => runs.reduce((total, { stats }) => total + value(stats), 0);
  const seconds = (phase: keyof typeof PHASES) => sum((stats) => stats.seconds[phase]);
  const total = keysOf(PHASES).reduce((all, phase) => all + seconds(phase), 0);
  const lines = [
    ...(runs.length > 1 ? [["runs", runs.length]] : []),
    ["method", [...new Set(runs.map(({ method }) => method))].join(", ")],
    ...keysOf(COUNTS).map((key) => [COUNTS[key], sum((stats) => stats[key])]),
    ["time", `${(1000 * total).toFixed(1)} ms`],
    ...keysOf(PHASES).map((phase) => [`  ${PHASES[phase]}`, `${((100 * seconds(phase)) / total || 0).toFixed(0)}%`]),
  ];
  return lines.map(([name, value]) => `${`${name}:`.padEnd(18)}${value}`).join("\n");
}
