import type { Simulation } from "../engine/simulation.ts";
import { sweepRuns } from "../engine/sweep.ts";
import { OVERRIDE_OPTIONS, type Command } from "./arguments.ts";
import { withScenario } from "./input.ts";
import { probeOf } from "./rows.ts";
import { JOBS_OPTION, jobsOf, printTable, statusOf } from "./table.ts";

export const study: Command = {
  summary: "answer a question: rest, modes, response, orbits, a fit",
  operands: { usage: "SCENARIO NAME", least: 2, most: 2 },
  options: {
    get: { value: "FORMULA", help: "add a column, read in each row's state, or a mode's shape; may be repeated" },
    ...OVERRIDE_OPTIONS,
    ...JOBS_OPTION,
  },
  notes: `NAME is an entry of the scenario's "studies", or one of equilibrium, modes and lyapunov.
The answer is a table in CSV. Each swept param adds a leading column.

Examples:
  pendula study double-pendulum modes --get upper.angle --get lower.angle
  pendula study buckling-column path --get top.x`,

  run(given) {
    const [scenario, name] = given.operands;
    const formulas = given.all("get");
    const jobs = jobsOf(given);
    return withScenario(scenario, given.overrides(), async (simulation, input) => {
      const table = { input, runs: sweepRuns(simulation.description, input.overrides), formulas, study: name };
      const loadWarnings = [...simulation.warnings];
      const columns = columnsOf(simulation, name, formulas);
      return statusOf(await printTable(simulation, table, columns, jobs, loadWarnings));
    });
  },
};

/** Also finds a mistake in the name or a formula before anything is printed. */
function columnsOf(simulation: Simulation, name: string, get: string[]): string[] {
  probeOf(simulation, get).dispose();
  const unstarted = simulation.startStudy(name, { get });
  const { columns } = unstarted.result();
  unstarted.dispose();
  return columns;
}
