import type { Simulation } from "../../engine/simulation.ts";
import { workInSlices } from "../../engine/slices.ts";
import type { StudyResult } from "../../engine/study-result.ts";

export interface StudyTask {
  kind: "study";
  name: string;
  formulas: string[];
}

export interface StudyReport {
  progress: number;
  result: StudyResult;
  /** By row, as `Study.stateAt` and `Study.shapeAt` give them. Only the last report has them. */
  states: Float64Array[];
  shapes: Float64Array[];
}

const REPORT_MILLISECONDS = 150;

/** The rows that have converged are reported even if it then fails. */
export async function performStudy(
  base: Simulation,
  { name, formulas }: StudyTask,
  signal: AbortSignal,
  report: (report: StudyReport) => void,
): Promise<void> {
  const study = base.startStudy(name, { get: formulas, normalize: "largest" });
  let reportedAt = performance.now();
  try {
    await workInSlices(() => {
      if (performance.now() - reportedAt > REPORT_MILLISECONDS) {
        report({ progress: study.progress, result: study.result(), states: [], shapes: [] });
        reportedAt = performance.now();
      }
      return study.advance(0);
    }, signal);
  } finally {
    try {
      const result = study.result();
      const rows = result.type === "response" ? [] : [...result.rows.keys()];
      const [states, shapes] = [rows.map((row) => study.stateAt(row)), rows.map((row) => study.shapeAt(row))];
      if (!signal.aborted) report({ progress: study.progress, result, states, shapes });
    } finally {
      study.dispose();
    }
  }
}
