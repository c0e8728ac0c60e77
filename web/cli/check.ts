import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Simulation } from "../engine/simulation.ts";
import { sweepRuns } from "../engine/sweep.ts";
import type { Command } from "./arguments.ts";
import { Exit, print, printError } from "./output.ts";
import { describeError } from "./report.ts";
import { withScenario, type ScenarioInput } from "./input.ts";
import { endOf } from "./times.ts";

export const check: Command = {
  summary: "report every mistake in many scenarios",
  operands: { usage: "SCENARIO_OR_FOLDER…", least: 1, most: Infinity },
  options: {
    run: { help: "also run each to its end" },
    strict: { help: "count a warning as a failure" },
  },
  notes: "A folder stands for all .json and .jsonc files under it. Every run of a sweep is loaded.",

  async run(given) {
    const statuses: number[] = [];
    for (const operand of given.operands.flatMap(filesOf)) {
      const status = await withScenario(operand, {}, async (simulation, input) => {
        const status = await checkRuns(simulation, input, given.has("run"));
        return status || (given.has("strict") && simulation.warnings.length > 0 ? Exit.badInput : Exit.done);
      });
      print(`${status === Exit.done ? "ok  " : "FAIL"} ${operand.replace(/\p{Cc}/gu, "?").slice(0, 200)}\n`);
      statuses.push(status);
    }
    const failures = statuses.filter((status) => status !== Exit.done);
    print(`${statuses.length - failures.length} passed, ${failures.length} failed\n`);
    return failures.length > 0 ? Math.min(...failures) : Exit.done;
  },
};

/** A folder without scenarios stays as it is, and fails: a check of nothing must not pass. */
function filesOf(operand: string): string[] {
  if (!existsSync(operand) || !statSync(operand).isDirectory()) return [operand];
  const files = readdirSync(operand, { recursive: true, encoding: "utf8" }).filter(
    (file) => /\.jsonc?$/i.test(file) && !/(^|[\\/])(\.|node_modules)/.test(file),
  );
  return files.length > 0 ? files.sort().map((file) => join(operand, file)) : [operand];
}

async function checkRuns(loaded: Simulation, input: ScenarioInput, toEnd: boolean): Promise<number> {
  for (const run of sweepRuns(loaded.description, input.overrides)) {
    let simulation;
    try {
      simulation = loaded.description.sweep.length > 0 ? await loaded.restartWith(run.options) : loaded;
      if (toEnd) simulation.advanceTo(endOf(simulation, undefined));
    } catch (error) {
      const { text, status } = describeError(error, { ...input, run: run.values });
      printError(text);
      return status;
    } finally {
      if (simulation !== loaded) simulation?.dispose();
    }
  }
  return Exit.done;
}
