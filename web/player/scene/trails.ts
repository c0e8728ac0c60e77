import { formatNumber } from "../paint/numbers.ts";
import { Pen } from "../paint/painter.ts";
import { resolve } from "../paint/theme.ts";
import type { Run } from "../show/run.ts";
import type { Track } from "../show/track.ts";
import type { Trail } from "../show/trail.ts";
import { entryColor } from "./bodies.ts";
import type { Sheet } from "./sheet.ts";

export function drawTrail(sheet: Sheet, run: Run, trail: Trail): void {
  const { painter, camera, theme, weight } = sheet;
  const { drawing, tracks, seconds } = trail;
  if (drawing.type !== "trail") return;
  const usual = drawing.body
    ? entryColor(sheet, run, drawing.body)
    : (!drawing.once && sheet.runColor(run)) || theme.blue;
  const color = drawing.color ? resolve(theme, drawing.color) : usual;
  const { time } = run.simulation;
  const many = tracks.length > 16;
  const { dashed, opacity = trail.style === "full" ? 0.6 : 0.75 } = drawing;
  const thickness = drawing.thickness ? drawing.thickness * weight : many ? 1 : 1.4 * weight;

  if (trail.style === "strobe") {
    const each = (dot: (x: number, y: number) => void) => {
      for (const track of tracks) {
        const { data } = track;
        for (let k = track.countUpTo(time) - 1; k >= 0; k--)
          dot(camera.px(data[3 * k + 1]), camera.py(data[3 * k + 2]));
      }
    };
    const radius = 1.6 * thickness;
    if (tracks.length * (tracks[0]?.count ?? 0) > 2000) {
      return painter.group({ opacity }, () =>
        painter.crowd((crowd) => each((x, y) => crowd.disc(x, y, radius, color))),
      );
    }
    each((x, y) => painter.circle(x, y, radius));
    return painter.paint({ fill: color, opacity });
  }

  const now = trail.probe.read();
  const bands = trail.style === "full" ? 1 : many ? 5 : 16;
  for (let band = 0; band < bands; band++) {
    const to = time - (seconds * band) / bands;
    const from = bands === 1 ? -Infinity : to - seconds / bands;
    tracks.forEach((track, k) => traceStretch(sheet, track, from, to, [time, now[2 * k], now[2 * k + 1]]));
    painter.paint({ stroke: color, thickness, dashed, opacity: opacity * (1 - band / bands) ** 1.3 });
  }
}

/** Adds the part of a track between two times to the path. `now` (t, x, y) stands after the points up to its time. */
function traceStretch({ painter, camera }: Sheet, track: Track, from: number, to: number, now: number[]): void {
  const { data } = track;
  const past = track.countUpTo(now[0]);
  const value = (k: number, part: number) => (k < past ? data[3 * k + part] : now[part]);
  const pen = new Pen(painter);
  const between = (next: number, time: number) => {
    const share = (time - value(next - 1, 0)) / (value(next, 0) - value(next - 1, 0) || 1);
    const at = (part: number) => value(next - 1, part) + share * (value(next, part) - value(next - 1, part));
    if (next > 0) pen.to(camera.px(at(1)), camera.py(at(2)));
  };
  const [first, end] = [track.countUpTo(from), track.countUpTo(to)];
  between(first, from);
  for (let k = first; k < end; k++) pen.to(camera.px(data[3 * k + 1]), camera.py(data[3 * k + 2]));
  between(end, to);
}

/** Joins the same point of all runs: now, and at the times that were recorded. */
export function drawFronts(sheet: Sheet): void {
  const { painter, theme, show, weight } = sheet;
  const byRun = show.runs.map((run) => run.trails.filter(({ drawing }) => drawing.type === "front"));
  for (const [index, { drawing, tracks }] of byRun[0].entries()) {
    const color = drawing.color ? resolve(theme, drawing.color) : theme.label;
    const { dashed, opacity = 1, thickness = 1.1 } = drawing;
    const fronts = byRun.map((trails) => trails[index]);
    const count = tracks[0].countUpTo(show.time);
    for (let k = Math.max(0, count - 200); k < count; k++) {
      const time = tracks[0].data[3 * k];
      const points = fronts.flatMap(({ tracks: [track] }) =>
        k < track.count ? [track.data[3 * k + 1], track.data[3 * k + 2]] : [NaN, NaN],
      );
      sheet.polyline(points);
      painter.paint({ stroke: color, thickness: thickness * weight, dashed, opacity: 0.6 * opacity });
      const [x, y] = points.slice(-2);
      if (time > 0 && count <= 16 && weight === 1) sheet.label(`${formatNumber(time)} s`, x, y, color, -26);
    }
    sheet.polyline(fronts.flatMap(({ probe }) => [...probe.read()]));
    painter.paint({ stroke: color, thickness: 1.5 * thickness * weight, dashed, opacity });
  }
}
