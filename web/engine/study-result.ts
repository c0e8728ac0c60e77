import type { StudyEntry, StudyType } from "./description.ts";

const SPECIAL_POINTS = ["", "fold", "branch", "hopf", "doubling", "torus"] as const;

/** What happens in a row of `along`; empty in an ordinary row. */
export type SpecialPoint = (typeof SPECIAL_POINTS)[number];

interface Row {
  /** The params that the study has found, or follows. */
  params: Record<string, number>;
  /** One for each formula of `get`. For a mode, that is its shape. */
  values: number[];
}

interface Followed extends Row {
  stable: boolean;
  /** From 0; always 0 without `along`. */
  branch: number;
  point: SpecialPoint;
}

/** A row of each type of study. */
export interface StudyRows {
  equilibrium: Followed;
  modes: Row & { omega: number; frequency: number; damping: number };
  response: Row & { omega: number; gain: number; phase: number };
  orbit: Followed & { period: number; multiplier: number };
  lyapunov: Row & { exponent: number };
  solve: Row;
  /** `errors` are the standard errors of `params`. */
  fit: Row & { errors: Record<string, number>; rms: number };
}

interface Answer<Type extends StudyType> extends StudyEntry {
  type: Type;
  rows: StudyRows[Type][];
  /** The headings of `table`: the study's own, then the formulas of `get`. */
  columns: string[];
  /** The same rows, as `pendula study` prints them. */
  table: (number | string)[][];
  warnings: string[];
}

/** What a study has found. Every row has converged. `type` tells which rows it has. */
export type StudyResult = { [Type in StudyType]: Answer<Type> }[StudyType];

/** @internal `own` are the study's own columns, with which each row of `cells` starts. */
export function resultOf(entry: StudyEntry, own: string[], get: string[], cells: Float64Array, warnings: string[]) {
  const columns = [...own, ...get];
  const rows = [];
  const table = [];
  for (let at = 0; at < cells.length; at += columns.length) {
    const line = [...cells.subarray(at, at + columns.length)];
    const row = rowOf(entry, own, line.slice(0, own.length));
    rows.push({ ...row, values: line.slice(own.length) });
    table.push(line.map((cell, i) => (entry.along && i === own.length - 1 ? SPECIAL_POINTS[cell] : cell)));
  }
  return { ...entry, rows, columns, table, warnings } as StudyResult;
}

/** Cells are taken by position, since a param may have the name of a column. */
function rowOf({ type, along, vary = [] }: StudyEntry, own: string[], cells: number[]) {
  const named = (names: string[], first = 0, stride = 1) =>
    Object.fromEntries(names.map((name, i) => [name, cells[first + stride * i]]));
  if (type === "solve") return { params: named(vary) };
  if (type === "fit") return { params: named(vary, 0, 2), errors: named(vary, 1, 2), rms: cells.at(-1) };
  if (type !== "equilibrium" && type !== "orbit") return { ...named(own), params: {} };
  const fields = named(along ? own.slice(0, -3) : own);
  const [branch, point] = along ? cells.slice(-2) : [0, 0];
  const params = along ? named([along], own.length - 3) : {};
  return { ...fields, stable: fields.stable === 1, params, branch, point: SPECIAL_POINTS[point] };
}
