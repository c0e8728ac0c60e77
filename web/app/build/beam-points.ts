// Finding a beam under the pointer.
import type { Point } from "../../engine/description.ts";
import { LAYER_WIDTHS } from "../../engine/scene.ts";
import type { Run } from "../../player/runs/run.ts";
import { clamp } from "../../player/paint/numbers.ts";

/** As a scenario writes it. */
export interface BeamPoint {
  body: string;
  along: number;
}

const MAX_BEAMS = 500;

/** Each beam's entry, its own name, and its nodes from end to end. */
export function beamLines(run: Run): { entry: string; name: string; nodes: Point[] }[] {
  const values = run.layer("beams");
  const nodes: Point[][] = [];
  for (let at = 0; at < values.length; at += LAYER_WIDTHS.beams) {
    const [beam, x1, y1, , , x2, y2] = values.subarray(at);
    (nodes[beam] ??= [[x1, y1]]).push([x2, y2]);
  }
  const { description, scene } = run.simulation;
  return description.entries
    .filter(({ section }) => section === "beams")
    .flatMap(({ name, first, count }) =>
      nodes
        .slice(first, first + Math.min(count, MAX_BEAMS))
        .map((own, k) => ({ entry: name, name: scene.memberName(name, k), nodes: own })),
    );
}

/** The point of each beam within `reach` of a place: an end if that is within reach, and else to a hundredth. */
export function beamPointsAt(run: Run, [x, y]: Point, reach: number): (BeamPoint & { entry: string; point: Point })[] {
  return beamLines(run).flatMap(({ entry, name, nodes }) => {
    const pointAt = (along: number): Point => {
      const element = clamp(Math.floor(along * (nodes.length - 1)), 0, nodes.length - 2);
      const [[x1, y1], [x2, y2]] = nodes.slice(element);
      const share = along * (nodes.length - 1) - element;
      return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
    };
    const distanceAt = (along: number) => Math.hypot(pointAt(along)[0] - x, pointAt(along)[1] - y);
    const shares = Array.from({ length: 101 }, (_, k) => k / 100);
    const along =
      [0, 1, 0.5].find((round) => distanceAt(round) < reach) ??
      shares.reduce((best, share) => (distanceAt(share) < distanceAt(best) ? share : best));
    return distanceAt(along) < reach ? [{ entry, body: name, along, point: pointAt(along) }] : [];
  });
}
