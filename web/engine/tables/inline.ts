// Puts the numbers of each table's `file` into the scenario's text. The core itself never reads a file.
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { Core } from "../core.ts";
import { InputError } from "../errors.ts";
import { report, type Diagnostics } from "../presentation/json-node.ts";
import { parseScenario } from "../syntax.ts";
import { decodeText, scenarioText, type Scenario } from "../text.ts";
import { readColumns, type Column } from "./columns.ts";
import { TableError } from "./rows.ts";

/** Gives the bytes or the text of a file, by its path from the scenario's folder, with `/` between the parts. */
export type ReadFile = (path: string) => Uint8Array | string | Promise<Uint8Array | string>;

const FILE_KEYS = ["file", "columns", "decimal"];
const NO_TEXT = /\.(xlsx?|ods|numbers|zip|trk|trz|cmbl|gambl|phyphox)$/i;

/**
 * The scenario's text with `x` and `y` in place of each `file`, on the same lines. It rejects with an InputError that
 * names the file and the line of a mistake. Other mistakes are left for `load` to find.
 */
export async function inlineTables(scenario: Scenario, read: ReadFile): Promise<string> {
  const text = scenarioText(scenario);
  if (!text.includes('"file"')) return text;
  await Core.get();
  const root = parseScenario(text);
  const section = root && findNodeAtLocation(root, ["tables"]);
  const diagnostics: Diagnostics = { text, messages: [], deferred: [] };
  let [result, copied] = ["", 0];
  for (const { children: [key, table] = [] } of section?.type === "object" ? (section.children ?? []) : []) {
    const file = findNodeAtLocation(table, ["file"]);
    if (!file) continue;
    try {
      const [x, y] = await readTable(table, read);
      result += text.slice(copied, table.offset) + withRows(text, table, `"x": [${x.join()}], "y": [${y.join()}],`);
      copied = table.offset + table.length;
    } catch (error) {
      if (!(error instanceof TableError)) throw error;
      const place = typeof file.value === "string" ? `${file.value}${error.line ? `, line ${error.line}` : ""}: ` : "";
      report(diagnostics, `tables.${String(key.value)}.file`, file, `${place}${error.message}.`);
    }
  }
  if (diagnostics.messages.length > 0) throw new InputError(diagnostics.messages);
  return result + text.slice(copied);
}

async function readTable(table: Node, read: ReadFile): Promise<[number[], number[]]> {
  const { file, columns, decimal, x, y } = getNodeValue(table) as Record<string, unknown>;
  if (typeof file !== "string" || file === "")
    throw new TableError('`file` is a path in quotes, such as "data/swing.csv"');
  if (/^\s*([\\/~]|[a-z][\w+.-]*:)/i.test(file))
    throw new TableError("`file` must be a path from the scenario's own folder");
  if (NO_TEXT.test(file))
    throw new TableError("only a text table can be read. Export it as CSV, and unpack that if it is zipped");
  if (x !== undefined || y !== undefined) throw new TableError("a table has `x` and `y`, or a `file`, not both");
  if (columns !== undefined && !isColumnPair(columns))
    throw new TableError('`columns` is two headings, or numbers from 1, such as ["time", "angle"] or [1, 3]');
  if (decimal !== undefined && decimal !== "." && decimal !== ",") throw new TableError('`decimal` is "." or ","');
  return readColumns(await textOf(file.replaceAll("\\", "/"), read), columns, decimal);
}

const isColumnPair = (value: unknown): value is Column[] =>
  Array.isArray(value) &&
  value.length === 2 &&
  value.every((column) => typeof column === "string" || (Number.isInteger(column) && column >= 1));

async function textOf(path: string, read: ReadFile): Promise<string> {
  try {
    const content = await read(path);
    return typeof content === "string" ? content : decodeText(content);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new TableError(error.messages[0].text.replace("the scenario is", "it is"), error.messages[0].line);
  }
}

/** The table's text with `rows` for its `file`. Each key that goes leaves its line breaks behind. */
function withRows(text: string, { offset, length, children: properties = [] }: Node, rows: string): string {
  const starts = [...properties.map((property) => property.offset), offset + length - 1];
  const pieces = properties.map(({ children: [key] = [] }, index) => {
    const piece = text.slice(starts[index], starts[index + 1]);
    if (!FILE_KEYS.includes(String(key.value))) return piece;
    return (key.value === "file" ? rows : "") + (piece.match(/\r?\n[ \t]*/g)?.join("") ?? " ");
  });
  return `${text.slice(offset, starts[0])}${pieces.join("").replace(/,(\s*)$/, "$1")}}`;
}
