/** A line of CSV (RFC 4180). Numbers get the fewest digits that read back exactly. */
export function csvLine(cells: Iterable<number | string>): string {
  let line = "";
  for (const cell of cells) line += `,${typeof cell === "number" ? cell : textCell(cell)}`;
  return `${line.slice(1)}\r\n`;
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function textCell(text: string): string {
  // Where the list separator is a semicolon, one of those starts a cell too.
  const inert = text.replace(/(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
