import { useEffect } from "preact/hooks";
import type { SearchResult } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { formatNumber } from "../../player/paint/numbers.ts";
import type { Theme } from "../../player/paint/theme.ts";
import type { DrawContext } from "../../player/scene/draw-context.ts";
import { annotation } from "../build/tool.ts";
import { theme } from "../state/appearance.ts";
import { tick } from "../state/session.ts";
import { Section, Sentence } from "../widgets/basics.tsx";

const COLORS: (keyof Theme)[] = ["gold", "red", "purple", "teal"];

/** A text says why there are no results. */
function compare(simulation: Simulation, contact: string): SearchResult[] | string {
  try {
    return simulation.compareSearches(contact);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Rings of different sizes, so that searches that agree can still be told apart. */
function drawResults(context: DrawContext, results: SearchResult[] | string): void {
  if (typeof results === "string") return;
  for (const [k, { first, second }] of results.entries()) {
    context.segment(...first, ...second);
    for (const point of [first, second]) context.dot(...point, 2.5 * (results.length - k));
    context.painter.paint({ stroke: context.theme[COLORS[k % COLORS.length]], thickness: 1.4 });
  }
}

/** Three textbook searches for a contact's nearest points beside the engine's own, in a table and in the viewport. */
export function Searches({ simulation, contact }: { simulation: Simulation; contact: string }) {
  void tick.value;
  const results = compare(simulation, contact);
  useEffect(() => {
    annotation.value = (context) => drawResults(context, compare(context.ensemble.first, contact));
    return () => (annotation.value = undefined);
  }, [contact]);
  return (
    <Section title="Nearest-point searches">
      {typeof results === "string" ? (
        <p class="hint">
          <Sentence text={results} />
        </p>
      ) : (
        <>
          <table class="searches">
            <thead>
              <tr>
                <th>Search</th>
                <th>Distance</th>
                <th>n₁·n₂</th>
                <th>Evaluations</th>
              </tr>
            </thead>
            <tbody>
              {results.map(({ method, distance, normalProduct, evaluations }, k) => (
                <tr key={method}>
                  <th scope="row">
                    <i style={{ borderColor: theme.value[COLORS[k % COLORS.length]] }} />
                    <Sentence text={method} />
                  </th>
                  <td>{formatNumber(distance ?? NaN, 6)}</td>
                  <td>{formatNumber(normalProduct ?? NaN, 5)}</td>
                  <td>{evaluations}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="hint">
            At nearest points the normals oppose, so n₁·n₂ = −1. That also holds at a local minimum, which can be far
            from the least distance.
          </p>
        </>
      )}
    </Section>
  );
}
