// What is read in each row of a study, where no plot says.
import type { StudyEntry } from "../../engine/description.ts";
import { coordinateNames } from "../runs/default-plot.ts";
import type { Ensemble } from "../runs/ensemble.ts";

const MAX_ENTRIES = 12;
const REACTIONS = /^(fx|fy|torque|tension\d*|normal|friction|multiplier)$/;

function poseFormulas({ first: simulation, description: { entries }, runs: [run] }: Ensemble): string[] {
  const { model } = run;
  // Of a group, the last member: the free end of a chain.
  const bodies = model.bodies
    .map(({ first, count }) => first + count - 1)
    .filter((body) => body >= 0 && !model.fixed[body]);
  const hasBeams = entries.some(({ section }) => section === "beams");
  const points = entries.filter(({ section, rank }) => hasBeams && section === "points" && rank === 0);
  return [
    ...coordinateNames(simulation),
    ...bodies
      .slice(0, MAX_ENTRIES)
      .flatMap((body) =>
        ["x", "y", ...(model.outline(body).kind === "point" ? [] : ["angle"])].map(
          (part) => `${run.bodyName(body)}.${part}`,
        ),
      ),
    ...points.slice(0, MAX_ENTRIES).flatMap(({ name }) => [`${name}.x`, `${name}.y`]),
  ];
}

function reactionFormulas({ description: { entries } }: Ensemble): string[] {
  return entries
    .filter(({ section, rank }) => rank === 0 && ["joints", "constraints", "contacts"].includes(section))
    .slice(0, MAX_ENTRIES)
    .flatMap(({ name, type, readings }) => {
      const isAlongItself = readings.includes("tension");
      const passesTorque = type === "weld" || type === "slider" || type === "pin";
      return readings
        .filter((reading) => REACTIONS.test(reading) && (!isAlongItself || reading.startsWith("tension")))
        .filter((reading) => reading !== "torque" || passesTorque)
        .map((reading) => `${name}.${reading}`);
    });
}

export function defaultFormulas(ensemble: Ensemble, { type, along }: StudyEntry): string[] {
  if (type !== "equilibrium" && type !== "orbit") return [];
  const measures = ensemble.description.entries.filter(({ section, rank }) => section === "measures" && rank === 0);
  if (type === "orbit") return [...poseFormulas(ensemble), ...(along ? [] : measures.map(({ name }) => name))];
  return [...poseFormulas(ensemble), ...(along ? [] : reactionFormulas(ensemble))];
}
