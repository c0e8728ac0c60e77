// From the text of a table to its rows of cells.
import Papa from "papaparse";
import { isNumeral } from "./numerals.ts";

/** What is wrong with a table's file. Lines count from 1. */
export class TableError extends Error {
  constructor(
    text: string,
    readonly line?: number,
  ) {
    super(text);
  }
}

export interface Row {
  line: number;
  cells: string[];
  /** It starts with `#`. Above the numbers it may still be the header. */
  isComment: boolean;
}

/** The first wins a tie, so a tab keeps its empty cells, which a run of blanks would not. */
const SEPARATORS = ["\t", ";", ",", "|", " "];
const SAMPLED_LINES = 200;

/** The rows that are not empty, and the separator that was found. */
export function readRows(written: string): { rows: Row[]; separator: string } {
  const text = written.replace(/\r\n?/g, "\n").replace(/^\uFEFF+/, "");
  // Papa Parse's own guess goes by even counts of cells, which titles and decimal commas upset.
  const sample = text
    .slice(-50_000)
    .split("\n")
    .filter((line) => /\d/.test(line))
    .slice(-SAMPLED_LINES)
    .join("\n");
  const scores = SEPARATORS.map((separator) => digitsInNumerals(sample, separator));
  const separator = SEPARATORS[scores.indexOf(Math.max(...scores))];
  return { rows: split(text, separator, true), separator };
}

/** The right separator leaves the most digits in cells that are whole numerals. */
function digitsInNumerals(text: string, separator: string): number {
  const cells = split(text, separator, false).flatMap(({ cells }) => (cells.length > 1 ? cells : []));
  return cells
    .filter((cell) => isNumeral(cell))
    .join("")
    .replace(/\D/g, "").length;
}

function split(written: string, separator: string, isStrict: boolean): Row[] {
  const text = separator === " " ? written.replaceAll("\t", " ") : written;
  const rows: Row[] = [];
  let [line, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    step({ data, errors, meta }) {
      if (isStrict && errors.length > 0) throw new TableError("a quote is not closed, or text follows its end", line);
      // A spreadsheet's errors start with # too: #N/A, #DIV/0!
      const isComment = /^\s*#(?![A-Z/0]+[!?]|N\/?[AV]\b|#)/.test(data[0]);
      if (isComment) data[0] = data[0].replace("#", "");
      const trimmed = data.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
      const cells = separator === " " ? withUnitsJoined(trimmed.filter(Boolean)) : trimmed;
      if (cells.some(Boolean)) rows.push({ line, cells, isComment });
      for (; offset < meta.cursor; offset++) if (text[offset] === "\n") line++;
    },
  });
  return rows;
}

/** Between blanks, `time (s)` is still one heading. */
function withUnitsJoined(cells: string[]): string[] {
  if (!cells.some((cell) => /^[^([]/.test(cell))) return cells;
  return cells
    .join("\n")
    .replace(/\n(?=[([])/g, " ")
    .split("\n");
}
