// Finds two columns of numbers among a file's rows.
import { isAmbiguous, isNumeral, markShownBy, numberIn, type DecimalMark } from "./numerals.ts";
import { readRows, TableError, type Row } from "./rows.ts";

/** A heading, or a number from 1. */
export type Column = string | number;

/** kTableRows in core/base/limits.hpp. */
export const MAX_ROWS = 200_000;
const MAX_LINES_ABOVE = 1000;
/** What programs write for a value that they lack. */
const MISSING = /^(n\/?a|nan|null|none|[-+]?inf(inity)?|#.*)$/i;

const quoted = (cell: string) => `\`${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}\``;
const folded = (heading: string) => heading.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const withoutUnit = (heading: string) => heading.replace(/ ?(\(.*\)|\[.*\]| \/.*| in \S+)$/, "");
/** From the exact heading to the bare name: Logger Pro writes `Latest: Time (s)`. */
const SPELLINGS = [
  (heading: string) => heading,
  withoutUnit,
  (heading: string) => heading.replace(/^[^:]*: ?/, ""),
  (heading: string) => withoutUnit(heading).replace(/^[^:]*: ?/, ""),
];

export function readColumns(text: string, columns: Column[] = [1, 2], decimal?: DecimalMark): [number[], number[]] {
  const { rows, separator } = readRows(text);
  const { header, places } = findColumns(rows, columns);
  const below = rows.slice(header ? rows.indexOf(header) + 1 : 0);
  const start = firstRowOfNumbers(below, places);
  const data = below.slice(start).filter(({ isComment }) => !isComment);
  checkWidths(data, header, below[start - 1], separator);
  const mark = decimal ?? decimalMarkOf(data, places, separator);

  const [xs, ys]: number[][] = [[], []];
  for (const { line, cells } of data) {
    const pair = places.map((place) => cells[place] ?? "");
    const [x, y] = pair.map((cell) => {
      const value = numberIn(cell, mark);
      if (cell === "" || Number.isFinite(value)) return value;
      const otherMark = isNumeral(cell) && Number.isNaN(value) ? ` with the decimal mark \`${mark}\`` : "";
      throw new TableError(`${quoted(cell)} is not a number${otherMark}. Correct it, or take the row out`, line);
    });
    // Tracker has no velocity for the first and the last frame.
    if (pair[1] === "") continue;
    if (pair[0] === "") throw new TableError(`column ${places[0] + 1} is empty beside ${quoted(pair[1])}`, line);
    const before = xs.at(-1) ?? -Infinity;
    if (x <= before)
      throw new TableError(`column ${places[0] + 1} must rise from row to row, but ${x} follows ${before}`, line);
    xs.push(x);
    ys.push(y);
  }
  if (xs.length < 2) throw new TableError("a table needs at least 2 rows of numbers");
  if (xs.length > MAX_ROWS)
    throw new TableError(`there are more rows than the limit of ${MAX_ROWS.toLocaleString("en")}`);
  return [xs, ys];
}

/** The columns' places from 0, and the row that has their headings, if any is named. */
function findColumns(rows: Row[], columns: Column[]): { header?: Row; places: number[] } {
  if (columns.every((column) => typeof column === "number")) return { places: columns.map((number) => number - 1) };
  const top = rows.slice(0, MAX_LINES_ABOVE);
  for (const header of top) {
    const found = columns.map((column) => placesOf(column, header));
    if (header.cells.length < 2 || found.some((places) => places.length === 0)) continue;
    const twice = found.findIndex((places) => places.length > 1);
    if (twice < 0) return { header, places: found.flat() };
    const numbers = found[twice].map((place) => place + 1).join(" and ");
    const text = `${quoted(String(columns[twice]))} fits the columns ${numbers}. Give the whole heading, or the number`;
    throw new TableError(text, header.line);
  }
  const numbersFrom = top.findIndex(({ cells }) => cells.filter((cell) => isNumeral(cell)).length > 1);
  const above = top.slice(0, numbersFrom < 0 ? 1 : numbersFrom).filter(({ cells }) => cells.filter(Boolean).length > 1);
  const missing = columns.filter((column) => !above.some((row) => placesOf(column, row).length > 0));
  const names = (missing.length > 0 ? missing : columns).map((column) => quoted(String(column))).join(" and ");
  const headings = above.slice(-3).flatMap(({ cells }) => cells.filter(Boolean).slice(0, 20).map(quoted));
  const offer = headings.length > 0 ? `Above the numbers stand ${headings.join(", ")}` : "Give the columns by number";
  throw new TableError(`no row of headings has ${names}. ${offer}`);
}

function placesOf(column: Column, { cells }: Row): number[] {
  if (typeof column === "number") return [column - 1];
  const exact = cells.flatMap((cell, place) => (cell === column ? [place] : []));
  const loose = SPELLINGS.map((spell) =>
    cells.flatMap((cell, place) => (spell(folded(cell)) === folded(column) ? [place] : [])),
  );
  return [exact, ...loose].find((places) => places.length > 0) ?? [];
}

/** A row just above the first whole one is data too if half of it is, so that its mistake is not taken for a heading. */
function firstRowOfNumbers(rows: Row[], places: number[]): number {
  let start = rows.findIndex(({ cells, isComment }) => !isComment && places.every((place) => isNumeral(cells[place])));
  const isData = ({ cells, isComment }: Row) =>
    !isComment &&
    cells.length > 1 &&
    (places.some((place) => isNumeral(cells[place])) || places.every((place) => MISSING.test(cells[place] ?? "")));
  if (start < 0) start = rows.findIndex(isData);
  if (start < 0) throw new TableError(`no row has numbers in the columns ${places[0] + 1} and ${places[1] + 1}`);
  while (start > 0 && isData(rows[start - 1])) start--;
  return start;
}

/** A number to the right of all headings shows that cells have shifted, as when a decimal comma has parted one. */
function checkWidths(data: Row[], header: Row | undefined, above: Row | undefined, separator: string): void {
  if (!header && separator !== ",") return;
  // The line above may be only a title, and decimal points rule out decimal commas.
  const isTitle =
    !above || above.cells.length < 2 || data.some(({ cells }) => cells.some((cell) => cell.includes(".")));
  const width = header?.cells.length ?? Math.max(above?.cells.length ?? 0, isTitle ? data[0].cells.length : 0);
  const wide = data.find(({ cells }) => cells.slice(width).some((cell) => isNumeral(cell)));
  if (!wide) return;
  const cause =
    separator === ","
      ? "If commas also stand within numbers, save it with semicolons or tabs"
      : "Give the columns by number";
  throw new TableError(
    `this row has ${wide.cells.length} cells, and the table has ${width} columns. ${cause}`,
    wide.line,
  );
}

/** The first cell that allows only one mark decides: one of the two columns, or else any other. */
function decimalMarkOf(data: Row[], places: number[], separator: string): DecimalMark {
  const chosen = ({ cells }: Row) => places.map((place) => cells[place] ?? "");
  for (const cellsOf of [chosen, ({ cells }: Row) => cells]) {
    for (const row of data) {
      const mark = cellsOf(row).map(markShownBy).find(Boolean);
      if (mark) return mark;
    }
  }
  // Points group thousands only where semicolons part the cells.
  const isDoubtful = (cell: string) => isAmbiguous(cell) && (cell.includes(",") || separator === ";");
  for (const row of data) {
    const cell = chosen(row).find(isDoubtful);
    if (cell === undefined) continue;
    const readings = `${numberIn(cell, ".")} or ${numberIn(cell, ",")}`;
    const text = `${quoted(cell)} may be ${readings}, and no other number tells. Add "decimal": "." or "decimal": "," to the table`;
    throw new TableError(text, row.line);
  }
  return ".";
}
