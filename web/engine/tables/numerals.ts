// Numbers as lab programs and spreadsheets write them, in any country.

export type DecimalMark = "." | ",";

function numeralPattern(decimal: DecimalMark): RegExp {
  const grouping = `[${decimal === "." ? "," : "."} '’\\u00a0\\u202f]`;
  const whole = String.raw`\d+|[1-9]\d{0,2}(?:${grouping}\d{3})+`;
  return new RegExp(String.raw`^[-+−]?(?:(?:${whole})(?:[${decimal}]\d*)?|[${decimal}]\d+)(?:e[-+−]?\d+)?$`, "i");
}

const PATTERNS = { ".": numeralPattern("."), ",": numeralPattern(",") };

/** NaN unless the whole cell is a number with this decimal mark, and perhaps with groups of thousands. */
export function numberIn(cell: string, decimal: DecimalMark): number {
  if (!PATTERNS[decimal].test(cell)) return NaN;
  const plain = decimal === "." ? cell : cell.replaceAll(".", "").replace(",", ".");
  return Number(plain.replaceAll("−", "-").replace(/[^-+.\de]/gi, ""));
}

export const isNumeral = (cell = "") => PATTERNS["."].test(cell) || PATTERNS[","].test(cell);

/** The only decimal mark with which the cell is a number, if there is just one. */
export function markShownBy(cell: string): DecimalMark | undefined {
  const withPoint = PATTERNS["."].test(cell);
  if (withPoint === PATTERNS[","].test(cell)) return undefined;
  return withPoint ? "." : ",";
}

/** Such as 1,234, which is either a little over one or over a thousand. */
export const isAmbiguous = (cell: string) => /[.,]/.test(cell) && PATTERNS["."].test(cell) && PATTERNS[","].test(cell);
