import { useMemo, useState } from "preact/hooks";
import { InputError } from "../../engine/errors.ts";
import { FUNCTIONS, LETTERS } from "../../engine/names.ts";
import { readColumns } from "../../engine/tables/columns.ts";
import { isNumeral, type DecimalMark } from "../../engine/tables/numerals.ts";
import { readRows, TableError } from "../../engine/tables/rows.ts";
import { formatNumber } from "../../player/paint/numbers.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { dialog, question, tab, type DataFile } from "../state/appearance.ts";
import { editIfValid } from "../state/document.ts";
import { addPlot, freeName } from "../text/study-edits.ts";
import { setValue } from "../text/json.ts";
import { likeliestFormula } from "../text/names.ts";
import { Button, Problem, Select, Toggle } from "../widgets/basics.tsx";
import { Dialog } from "../widgets/overlays.tsx";

/** A text says what is wrong with the file. */
function attempt<T>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    return `${error.line ? `Line ${error.line}: ` : ""}${error.message}.`;
  }
}

/** By their number from 1, each with what stands above it. */
function columnNames(text: string): Record<string, string> {
  const { rows } = readRows(text);
  const first = rows.findIndex(({ cells }) => cells.filter((cell) => isNumeral(cell)).length > 1);
  const width = Math.max(2, ...rows.slice(first, first + 3).map(({ cells }) => cells.length));
  const above = rows.slice(Math.max(0, first - 2), Math.max(0, first)).filter(({ cells }) => cells.length >= width);
  const nameOf = (k: number) =>
    above
      .map(({ cells }) => cells[k])
      .join(" ")
      .trim()
      .slice(0, 60);
  return Object.fromEntries(Array.from({ length: width }, (_, k) => [k + 1, nameOf(k) || `Column ${k + 1}`]));
}

/** A table hides the function of its name, so it takes none of those. */
function tableStem(file: string): string {
  const stem = new RegExp(`^[${LETTERS}][${LETTERS}\\d]{0,19}`, "u").exec(file)?.[0] ?? "";
  return stem.length > 2 && !FUNCTIONS.includes(stem) ? stem : "data";
}

/** Puts two columns of a file into the scenario as a table, and its points on a plot. */
export function DataImport({ file, ensemble }: { file: DataFile; ensemble: Ensemble }) {
  const names = useMemo(() => attempt(() => columnNames(file.text)), [file]);
  const [[time, value], setColumns] = useState(["1", "2"]);
  const [decimal, setDecimal] = useState("");
  const [fromZero, setFromZero] = useState(false);
  const [formula, setFormula] = useState(() => likeliestFormula(ensemble));
  const [refusal, setRefusal] = useState("");
  const rows = useMemo(
    () => attempt(() => readColumns(file.text, [Number(time), Number(value)], (decimal || undefined) as DecimalMark)),
    [file, time, value, decimal],
  );
  const add = async ([x, y]: number[][]) => {
    const problem = await editIfValid((text) => {
      if (!formula.trim()) throw new InputError("Say which formula was measured.");
      ensemble.first.probe([formula]).dispose();
      const name = freeName(text, "tables", tableStem(file.name));
      const times = fromZero ? x.map((one) => Number((one - x[0]).toPrecision(13))) : x;
      return addPlot(setValue(text, ["tables", name], { x: times, y }), { y: formula.trim(), points: name });
    });
    if (problem) return setRefusal(problem);
    [dialog.value, tab.value, question.value] = [undefined, "studies", "fit"];
  };
  const options = typeof names === "string" ? {} : names;
  return (
    <Dialog title={`Data from ${file.name}`}>
      <div>
        <div class="field">
          <span>Time (s)</span>
          <Select label="Column of times" options={options} value={time} set={(one) => setColumns([one, value])} />
        </div>
        <div class="field">
          <span>Values</span>
          <Select label="Column of values" options={options} value={value} set={(one) => setColumns([time, one])} />
        </div>
        <div class="field">
          <span>Decimals</span>
          <Select
            label="Decimal mark"
            options={{ "": "as the file shows", ".": "0.5", ",": "0,5" }}
            value={decimal}
            set={setDecimal}
          />
        </div>
        <label class="field">
          <span>Measured</span>
          <input
            type="text"
            value={formula}
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => setFormula(event.currentTarget.value)}
          />
        </label>
      </div>
      {typeof rows !== "string" && (
        <p class="hint">
          {rows[0].length} rows, from {formatNumber(rows[0][0])} to {formatNumber(rows[0].at(-1) ?? NaN)} s. The formula
          must have their unit: for an angle in degrees, divide it by <code>1deg</code>.
        </p>
      )}
      <Problem text={typeof rows === "string" ? rows : refusal} />
      <div class="dialog-foot">
        <Toggle label="Count the time from the first row" on={fromZero} set={setFromZero} />
        <Button
          label="Add"
          look="primary"
          disabled={typeof rows === "string"}
          onClick={() => typeof rows !== "string" && add(rows)}
        />
      </div>
    </Dialog>
  );
}
