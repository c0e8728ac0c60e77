import { InputError } from "../engine/errors.ts";
import { splitList } from "../engine/lists.ts";
import type { Simulation } from "../engine/simulation.ts";
import { sweepRuns } from "../engine/sweep.ts";
import { ONE_SCENARIO, OVERRIDE_OPTIONS, type Arguments, type Command } from "./arguments.ts";
import { printError } from "./output.ts";
import { probeOf, type Table } from "./rows.ts";
import { JOBS_OPTION, jobsOf, printTable, statusOf } from "./table.ts";
import { withScenario } from "./input.ts";
import { forOption, timesOf, type When } from "./times.ts";
import { describeStats } from "./totals.ts";
import { readDistance } from "./trust.ts";

const MAX_DEFAULT_COLUMNS = 60;

export const run: Command = {
  summary: "run a scenario, and print a table as CSV",
  operands: ONE_SCENARIO,
  options: {
    get: { value: "FORMULA", help: "add a column; may be repeated (default: positions, energy and measures)" },
    at: { value: "T,T,…", help: "a row at each of these times" },
    every: { value: "DT", help: "a row at each multiple of DT (default: a hundredth of the run)" },
    on: { value: "NAME", help: "a row just after each firing of an event, or hit of a contact" },
    until: { value: "T", help: "the end (default: run.duration, or 10)" },
    ...OVERRIDE_OPTIONS,
    stats: { help: "report steps, evaluations, events and where the time went" },
    verify: { help: "report the trust horizon: until when a more exact run agrees with this one" },
    distance: { value: "D", help: "what counts as agreeing (default: a thousandth of the scene's size)" },
    ...JOBS_OPTION,
  },
  notes: `Each time may be a formula of the params. Each swept param adds a leading column.

Examples:
  pendula run double-pendulum --every 0.5 --until 4 --get lower.angle --get energy.error
  pendula run ball.json --on bounce --get "hypot(ball.vx, ball.vy)" --set height=2`,

  run(given) {
    const when = whenOf(given);
    const jobs = jobsOf(given);
    return withScenario(given.operands[0], given.overrides(), async (simulation, input) => {
      const runs = sweepRuns(simulation.description, input.overrides);
      const formulas = given.has("get") ? given.all("get") : defaultColumns(simulation);
      const table: Table = { input, runs, when, formulas, stats: given.has("stats") };
      if (given.has("verify") || given.has("distance")) table.verify = { distance: given.one("distance") };
      const loadWarnings = [...simulation.warnings];
      checkTable(simulation, table);
      const outcomes = await printTable(simulation, table, ["t", ...formulas], jobs, loadWarnings);
      if (table.stats)
        printError(describeStats(outcomes.flatMap(({ method, stats }) => (method && stats ? { method, stats } : []))));
      return statusOf(outcomes);
    });
  },
};

function whenOf(given: Arguments): When {
  const chosen = ["at", "every", "on"].filter((name) => given.has(name));
  if (chosen.length > 1) throw new InputError(`--${chosen[0]} and --${chosen[1]} cannot be used together; choose one`);
  if (given.all("on").length > 1) throw new InputError("--on takes one event or contact; run once for each");
  const at = given.has("at") ? given.all("at").flatMap(splitList) : undefined;
  return { at, every: given.one("every"), on: given.one("on"), until: given.one("until") };
}

/** The positions, the energy and the measures, but not those of large groups. */
function defaultColumns({ description, scene }: Simulation): string[] {
  const columns: string[] = [];
  const mobilities = scene.shapes.bodyMobility;
  const mobilityOf = (body: number) => mobilities.find(([, count]) => (body -= count) < 0)?.[0] ?? "static";
  const suffixes = { static: [], driven: [], particle: [".x", ".y"], rigid: [".x", ".y", ".angle"] };
  for (const { name, section, first, count, readings } of description.entries) {
    const isOnBeam = section === "points" && readings.includes("moment");
    if (!(isOnBeam || ["bodies", "coordinates", "variables"].includes(section)) || count > MAX_DEFAULT_COLUMNS)
      continue;
    const own = Array.from({ length: count }, (_, member) =>
      (section === "bodies" ? suffixes[mobilityOf(first + member)] : isOnBeam ? suffixes.rigid : [""]).map(
        (suffix) => scene.memberName(name, member) + suffix,
      ),
    ).flat();
    if (columns.length + own.length <= MAX_DEFAULT_COLUMNS) columns.push(...own);
  }
  const measures = description.entries
    .filter(({ section, count }) => section === "measures" && count <= MAX_DEFAULT_COLUMNS)
    .flatMap(({ name, count }) => Array.from({ length: count }, (_, member) => scene.memberName(name, member)));
  return [...columns, "energy.total", ...measures];
}

/** Finds a mistake in the options before anything is printed, and once for a whole sweep. */
function checkTable(simulation: Simulation, { when, formulas, runs, verify }: Table): void {
  readDistance(simulation, verify?.distance);
  timesOf(simulation, when, runs.length);
  const probe = probeOf(simulation, formulas);
  if (when.on !== undefined) forOption(`--on ${when.on}`, () => probe.record({ on: when.on }));
  probe.dispose();
}
