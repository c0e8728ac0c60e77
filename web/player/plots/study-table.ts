// A study as a small table for people, and its picture.
import type { Description } from "../../engine/description.ts";
import type { StudyResult } from "../../engine/study-result.ts";
import { formatNumber } from "../paint/numbers.ts";
import { background, segment, type Painter } from "../paint/painter.ts";
import type { Theme } from "../paint/theme.ts";
import { unitOfFormula } from "../units.ts";

export interface StudyTable {
  /** Without one, each line is a name, a value and a unit. */
  header?: string[];
  lines: string[][];
}

const DIGITS = 6;
const LINE = 19;

/** To the second digit of its error. */
function withError(value: number, error: number): string {
  const digits = 2 + Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(error));
  return `${formatNumber(value, Math.min(12, Math.max(1, digits || 1)))} ± ${formatNumber(error, 2)}`;
}

export function studyTable(result: StudyResult, description: Description): StudyTable {
  const number = (value: number) => formatNumber(value, DIGITS);
  const formulas = result.columns.slice(result.columns.length - (result.rows.at(0)?.values.length ?? 0));
  if (result.type === "modes") {
    const lines = result.rows.map(({ omega, frequency, damping, values }, row) => [
      ...[row + 1, omega, frequency].map(number),
      ...[damping, ...values].map((ratio) => formatNumber(Math.abs(ratio) < 1e-9 ? 0 : ratio)),
    ]);
    return { header: ["Mode", "ω (rad/s)", "f (Hz)", "damping ratio", ...formulas], lines };
  }
  if (result.along || result.type === "response" || result.rows.length !== 1) {
    const lines = result.table.map((cells) => cells.map((cell) => (typeof cell === "number" ? number(cell) : cell)));
    return { header: result.columns, lines };
  }
  const [{ params, values }] = result.rows;
  const line = (name: string, value: string, unit = unitOfFormula(name, description)) => [name, value, unit];
  const lines = Object.entries(params).map(([name, value]) =>
    line(name, result.type === "fit" ? withError(value, result.rows[0].errors[name]) : formatNumber(value, 8)),
  );
  if (result.type === "fit") lines.push(line("rms residual", formatNumber(result.rows[0].rms, 3)));
  if (result.type === "lyapunov") lines.push(line("largest exponent", formatNumber(result.rows[0].exponent), "1/s"));
  if (result.type === "equilibrium" || result.type === "orbit")
    lines.push(line("stable", result.rows[0].stable ? "yes" : "no", ""));
  if (result.type === "orbit") {
    const [{ period, multiplier }] = result.rows;
    lines.push(line("period", number(period), "s"), line("Floquet multiplier", number(multiplier)));
  }
  // What is only the round-off of the others of its unit is shown as 0.
  const units = formulas.map((formula) => unitOfFormula(formula, description));
  const largest = (unit: string) => Math.max(...values.filter((_, k) => units[k] === unit).map(Math.abs));
  const shown = values.map((value, k) => (Math.abs(value) < 1e-12 * largest(units[k]) ? 0 : value));
  return { lines: [...lines, ...formulas.map((formula, k) => line(formula, number(shown[k])))] };
}

export function tableHeight({ header, lines }: StudyTable): number {
  return LINE * (lines.length + (header ? 1 : 0)) + 42;
}

/** What does not fit is left out, and the last line says so. */
export function drawTable(painter: Painter, title: string, { header, lines }: StudyTable, theme: Theme): void {
  background(painter, theme.paper);
  painter.text(title, 12, 15, { color: theme.ink, size: 12, bold: true });
  const all = header ? [header, ...lines] : lines;
  const room = Math.max(1, Math.floor((painter.height - 36) / LINE));
  const shown = all.length > room ? [...all.slice(0, room - 1), [`and ${all.length - room + 1} more`]] : all;
  const widths = (all.at(0) ?? []).map((_, k) =>
    Math.max(...shown.map((cells) => painter.measure(cells[k] ?? "", 12))),
  );
  for (const [line, cells] of shown.entries()) {
    const y = 40 + LINE * line;
    let x = 12;
    for (const [k, cell] of cells.entries()) {
      const isValue = header ? k > 0 : k === 1;
      const color = (header ? line === 0 : !isValue) ? theme.label : theme.ink;
      painter.text(cell, isValue ? x + widths[k] : x, y, { color, size: 12, align: isValue ? "right" : "left" });
      x += widths[k] + (header || k === 0 ? 22 : 6);
    }
    if (header && line === 0) segment(painter, 12, y + LINE / 2, x - 22, y + LINE / 2);
  }
  painter.paint({ stroke: theme.axis });
}
