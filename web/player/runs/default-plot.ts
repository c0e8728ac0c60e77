import type { Presentation } from "../../engine/presentation/index.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { readWritten } from "./render-model.ts";

const MAX_SERIES = 8;

/** The first few typed coordinates, or else variables. */
export function coordinateNames({ description: { entries }, scene }: Simulation): string[] {
  const inSection = (wanted: string) => entries.filter(({ section }) => section === wanted);
  const own = inSection("coordinates").length > 0 ? inSection("coordinates") : inSection("variables");
  return own
    .flatMap(({ name, count }) =>
      Array.from({ length: Math.min(count, MAX_SERIES) }, (_, k) => scene.memberName(name, k)),
    )
    .slice(0, MAX_SERIES);
}

/** Typed equations with neither `draw` nor `plots` would show nothing, so their coordinates are plotted. */
export function withDefaultPlot(presentation: Presentation, text: string, simulation: Simulation): Presentation {
  const hasBodies = simulation.description.entries.some(({ section }) => section === "bodies" || section === "beams");
  if (hasBodies || presentation.draw.length > 0 || "plots" in readWritten(text)) return presentation;
  const y = coordinateNames(simulation).map((value) => ({ value }));
  return y.length > 0 ? { ...presentation, plots: [{ type: "line", y }] } : presentation;
}
