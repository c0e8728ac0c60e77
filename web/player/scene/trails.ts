import { formatNumber } from "../paint/numbers.ts";
import { Pen, type Crowd } from "../paint/painter.ts";
import { ramp, resolve } from "../paint/theme.ts";
import type { Run } from "../show/run.ts";
import type { Track } from "../show/track.ts";
import type { Trail } from "../show/trail.ts";
import { entryColor } from "./bodies.ts";
import type { Sheet } from "./sheet.ts";

/** The members of a trail by colour. A body with a colour scale gives its trail the colour that it has now. */
function membersByColor(sheet: Sheet, run: Run, { drawing, tracks }: Trail): Map<string, number[]> {
  const { theme } = sheet;
  const isOwn = "once" in drawing && drawing.once;
  const usual = drawing.body ? entryColor(sheet, run, drawing.body) : (!isOwn && sheet.runColor(run)) || theme.blue;
  const plain = drawing.color ? resolve(theme, drawing.color) : usual;
  const scale = drawing.body && !drawing.color ? run.bodyScales.get(drawing.body) : undefined;
  const values = scale?.probe.read();
  const groups = new Map<string, number[]>();
  for (const member of tracks.keys()) {
    // Few shades, since each is painted on its own.
    const color =
      scale && values
        ? ramp(theme, Math.round((12 * (values[member] - scale.low)) / (scale.high - scale.low)) / 12)
        : plain;
    if (!groups.get(color)?.push(member)) groups.set(color, [member]);
  }
  return groups;
}

export function drawTrail(sheet: Sheet, run: Run, trail: Trail): void {
  const { painter, camera, weight } = sheet;
  const { drawing, tracks, seconds } = trail;
  if (drawing.type !== "trail") return;
  const groups = membersByColor(sheet, run, trail);
  const { time } = run.simulation;
  const many = tracks.length > 16;
  const { dashed, opacity = trail.style === "full" ? 0.6 : 0.75 } = drawing;
  const thickness = drawing.thickness ? drawing.thickness * weight : many ? 1 : 1.4 * weight;

  if (trail.style === "strobe") {
    const each = (members: number[], dot: (x: number, y: number) => void) => {
      for (const track of members.map((member) => tracks[member])) {
        const [{ data }, end] = [track, 3 * track.countUpTo(time)];
        for (let at = 0; at < end; at += 3) dot(camera.px(data[at + 1]), camera.py(data[at + 2]));
      }
    };
    const radius = 1.6 * thickness;
    const asCrowd = (crowd: Crowd) => {
      for (const [color, members] of groups) each(members, (x, y) => crowd.disc(x, y, radius, color));
    };
    if (tracks.length * (tracks[0]?.count ?? 0) > 2000) return painter.group({ opacity }, () => painter.crowd(asCrowd));
    for (const [color, members] of groups) {
      each(members, (x, y) => painter.circle(x, y, radius));
      painter.paint({ fill: color, opacity });
    }
    return;
  }

  const now = trail.probe.read();
  const bands = trail.style === "full" ? 1 : many ? 5 : 16;
  for (let band = 0; band < bands; band++) {
    const to = time - (seconds * band) / bands;
    const from = bands === 1 ? -Infinity : to - seconds / bands;
    for (const [color, members] of groups) {
      for (const k of members) traceStretch(sheet, tracks[k], from, to, [time, now[2 * k], now[2 * k + 1]]);
      painter.paint({ stroke: color, thickness, dashed, opacity: opacity * (1 - band / bands) ** 1.3 });
    }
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
