// One row of a study, shown in the scene in place of the run: a rest, a mode that swings, or an orbit.
import { RunError } from "../../engine/errors.ts";
import { mergeOverrides } from "../../engine/options.ts";
import type { Layers } from "../../engine/presentation/index.ts";
import { LAYER_WIDTHS, POSE_WIDTH } from "../../engine/scene.ts";
import { clamp, formatNumber } from "../paint/numbers.ts";
import { Ensemble, type PresentationFilter } from "../runs/ensemble.ts";
import { labelOf } from "../runs/run-label.ts";
import type { Run } from "../runs/run.ts";
import type { StudyReport } from "../tasks/study-task.ts";

/** Seconds of playing for one swing of a mode, whatever its frequency. */
const SWING_SECONDS = 1.6;
/** The largest motion in a mode, as a share of the view. */
const SWING_SHARE = 0.09;
const AT_REST: Layers = { forces: true, reactions: true, contacts: true };

export class Preview {
  /** Turned on, over the scenario's. */
  readonly layers: Layers = {};
  readonly caption: string;
  readonly #state: Float64Array;
  readonly #shape: Float64Array | undefined;
  readonly #period: number = 0;
  #amplitude = 0;
  #seconds = 0;

  private constructor(
    readonly ensemble: Ensemble,
    { result, states, shapes }: StudyReport,
    row: number,
  ) {
    const [run] = ensemble.runs;
    this.#state = states[row];
    run.simulation.place(this.#state);
    run.present(ensemble.presentation, ensemble.timing);
    ensemble.framing.includePresent();
    const where = labelOf(result.rows[row].params, ensemble.description).replace(/^./, " at $&");
    if (result.type === "modes") {
      this.#shape = shapes[row];
      this.#amplitude = this.#visibleAmplitude(run);
      this.caption = `Mode ${row + 1}, of ${formatNumber(result.rows[row].frequency)} Hz. Size and pace are chosen for the eye.`;
    } else if (result.type === "orbit") {
      const { stable, period } = result.rows[row];
      this.#period = period;
      this.caption = `${stable ? "A stable" : "An unstable"} orbit of ${formatNumber(period)} s${where}.`;
    } else {
      this.layers = AT_REST;
      const isStable = result.type === "equilibrium" && result.rows[row].stable;
      this.caption = `${isStable ? "A stable" : "An unstable"} equilibrium${where}.`;
    }
  }

  static canShow({ states }: StudyReport, row: number): boolean {
    return states[row]?.length > 0;
  }

  /** Rejects with an InputError or a RunError. */
  static async load(of: Ensemble, report: StudyReport, row: number, signal?: AbortSignal): Promise<Preview> {
    const { options } = of.first.source;
    const overrides = mergeOverrides(options, { set: report.result.rows[row].params });
    const hasTrails = report.result.type === "orbit";
    const filter: PresentationFilter = (presentation) => ({
      ...presentation,
      draw: presentation.draw.filter(({ type }) => type !== "front" && (type !== "trail" || hasTrails)),
      plots: [],
    });
    const ensemble = await Ensemble.load(of.text, overrides, { signal, patience: options.patience, filter });
    try {
      return new Preview(ensemble, report, row);
    } catch (error) {
      ensemble.dispose();
      throw error;
    }
  }

  get moves(): boolean {
    return this.#amplitude > 0 || this.#period > 0;
  }

  /** By seconds of playing. An orbit starts again after each period, so an unstable one is never left. */
  advance(seconds: number, milliseconds: number): void {
    const { ensemble } = this;
    this.#seconds += seconds;
    if (this.#amplitude > 0) this.#displace(this.#amplitude, (2 * Math.PI * this.#seconds) / SWING_SECONDS);
    if (this.#period > 0) ensemble.advanceToward((this.#seconds * ensemble.timing.speed) % this.#period, milliseconds);
  }

  dispose(): void {
    this.ensemble.dispose();
  }

  /** y = rest + amplitude·Re(shape·exp(i·phase)). Where the joints or contacts refuse that, it stays as it was. */
  #displace(amplitude: number, phase: number): void {
    const shape = this.#shape ?? [];
    const [cos, sin] = [amplitude * Math.cos(phase), amplitude * Math.sin(phase)];
    try {
      this.ensemble.first.place(this.#state.map((rest, k) => rest + cos * shape[2 * k] - sin * shape[2 * k + 1]));
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
    }
  }

  /** The shape has no unit, so it is scaled until the picture moves by enough. */
  #visibleAmplitude(run: Run): number {
    const wanted = SWING_SHARE * this.ensemble.framing.box.size;
    const atRest = pictureOf(run);
    let amplitude = 1e-3 * Math.min(1, wanted);
    for (let round = 0; round < 3; round++) {
      this.#displace(amplitude, 0);
      const moved = pictureOf(run).reduce((most, value, k) => Math.max(most, Math.abs(value - atRest[k]) || 0), 0);
      if (moved === 0) break;
      amplitude *= clamp(wanted / moved, 1e-3, round === 0 ? 1e9 : 1.5);
    }
    this.#displace(amplitude, 0);
    return amplitude;
  }
}

/** Lengths that tell where all that is drawn stands. */
function pictureOf(run: Run): number[] {
  const poses = [...run.layer("poses")].map((value, k) =>
    k % POSE_WIDTH === 2 ? value * (run.model.outline(Math.floor(k / POSE_WIDTH)).reach ?? 1) : value,
  );
  const beams = [...run.layer("beams")].filter((_, k) => [1, 2, 5, 6].includes(k % LAYER_WIDTHS.beams));
  return [...poses, ...beams, ...run.drawings.flatMap((drawing) => drawing.members().flatMap(({ points }) => points))];
}
