// What can be asked with a click, and what each question adds to the text.
import type { ComponentChildren } from "preact";
import type { Param } from "../../engine/description.ts";
import { InputError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { chooseFile } from "../export/files.ts";
import { setValue, type Json } from "../text/json.ts";
import { Button } from "../widgets/basics.tsx";
import { addPlot, addStudy, freeName } from "../text/study-edits.ts";
import { ChoiceRow, paramOptions, ParamTicks, RangeRows, TextRow } from "./fields.tsx";

export interface Context {
  ensemble: Ensemble;
  /** Sliders first, and none that follows from others. */
  params: Param[];
  /** The formula that is likeliest to be meant. */
  formula: string;
  tables: string[];
}

export interface Question {
  label: string;
  about: string;
  needsParams?: boolean;
  /** Without fields it is asked at once. */
  fields?: (context: Context) => ComponentChildren;
  /** Throws InputError if the form is not filled in. */
  write(text: string, form: FormData): string;
}

const MEASURES = {
  period: "the period of",
  max: "the largest value of",
  min: "the smallest value of",
  mean: "the mean of",
  rms: "the root mean square of",
  integral: "the integral of",
};
const MEASURE_STEMS: Record<string, string | undefined> = { max: "highest", min: "lowest" };

const typed = (form: FormData, name: string) => ((form.get(name) ?? "") as string).trim();

/** A number or a formula; undefined if the field is empty. */
function optional(form: FormData, name: string): Json | undefined {
  const text = typed(form, name);
  return text === "" ? undefined : Number.isFinite(Number(text)) ? Number(text) : text;
}

function requiredText(form: FormData, name: string): string {
  const text = typed(form, name);
  if (!text) throw new InputError("Fill in each field that has no hint in it.");
  return text;
}

const required = (form: FormData, name: string): Json => optional(form, name) ?? requiredText(form, name);

const oneOrList = (items: string[]) => (items.length === 1 ? items[0] : items);
const rangeOf = (form: FormData) => ({ from: required(form, "from"), to: required(form, "to") });
const alongOf = (form: FormData) =>
  typed(form, "param") ? { param: typed(form, "param"), ...rangeOf(form) } : undefined;

function varyOf(form: FormData): Json {
  const names = form.getAll("vary") as string[];
  if (names.length === 0) throw new InputError("Tick the params to find.");
  return oneOrList(names);
}

/** Gives the text with the measure, and its name. */
function addMeasure(text: string, form: FormData): [string, string] {
  const kind = typed(form, "kind");
  const name = freeName(text, "measures", MEASURE_STEMS[kind] ?? kind);
  return [
    setValue(text, ["measures", name], { [kind]: required(form, "formula"), from: optional(form, "after") }),
    name,
  ];
}

/** The study, and the plot of its branches if the form says what their height is. */
function addFollowed(text: string, stem: string, study: Record<string, Json | undefined>, form: FormData): string {
  const [name, y] = [freeName(text, "studies", stem), typed(form, "formula")];
  const added = addStudy(text, stem, { ...study, along: alongOf(form) });
  return y ? addPlot(added, { type: "study", study: name, y }) : added;
}

const measureRows = (formula: string, kinds: Record<string, string>) => (
  <>
    <ChoiceRow label="Take" name="kind" options={kinds} />
    <TextRow label="Formula" name="formula" value={formula} />
    <TextRow label="After (s)" name="after" hint="0, or when the start has died down" />
  </>
);
const heightRow = <TextRow label="Show" name="formula" hint="the coordinate that changes most" />;

export const QUESTIONS = {
  equilibrium: {
    label: "Equilibrium",
    about: "Where it rests, with its forces and reactions.",
    write: (text) => addStudy(text, "equilibrium", { type: "equilibrium" }),
  },
  modes: {
    label: "Modes",
    about: "Its natural frequencies and their shapes.",
    write: (text) => addStudy(text, "modes", { type: "modes" }),
  },
  response: {
    label: "Response",
    about: "A Bode plot: the steady answer to a small shaking of a param.",
    needsParams: true,
    fields: ({ params, formula }) => (
      <>
        <ChoiceRow label="Shake" name="input" options={paramOptions(params)} />
        <TextRow label="Watch" name="formula" value={formula} />
        <TextRow label="From (rad/s)" name="from" value="0.1" />
        <TextRow label="To (rad/s)" name="to" value="100" />
      </>
    ),
    write: (text, form) =>
      addStudy(text, "response", {
        type: "response",
        input: typed(form, "input"),
        output: required(form, "formula"),
        omega: { ...rangeOf(form), count: 400 },
      }),
  },
  branches: {
    label: "Branches",
    about: "The equilibria as a param changes: where they fold, branch or lose stability.",
    needsParams: true,
    fields: ({ params }) => (
      <>
        <RangeRows label="Change" params={params} />
        {heightRow}
      </>
    ),
    write: (text, form) => addFollowed(text, "branches", { type: "equilibrium" }, form),
  },
  orbit: {
    label: "Orbit",
    about: "A periodic motion, stable or not: with the period of a drive, or from one firing of an event to the next.",
    fields({ ensemble, params }) {
      const triggers = ensemble.description.entries.filter(
        ({ section }) => section === "events" || section === "contacts",
      );
      const options = Object.fromEntries(triggers.map(({ name }) => [name, `at each ${name}`]));
      return (
        <>
          <ChoiceRow label="Repeats" name="section" options={{ "": "with the drive", ...options }} />
          <TextRow label="Period (s)" name="period" hint="of the drive, such as 2*pi/w" />
          <TextRow label="Settle (s)" name="settle" hint="0" />
          <RangeRows label="Change" params={params} none="nothing" />
          {heightRow}
        </>
      );
    },
    write(text, form) {
      const [section, period] = [optional(form, "section"), optional(form, "period")];
      if (!section && !period) throw new InputError("Give the period of the drive, or choose an event.");
      const turn = section ? { section } : { period };
      return addFollowed(text, "orbit", { type: "orbit", ...turn, settle: optional(form, "settle") }, form);
    },
  },
  lyapunov: {
    label: "Chaos",
    about: "The largest Lyapunov exponent over the run: clearly above 0 is chaos.",
    write: (text) => addStudy(text, "chaos", { type: "lyapunov" }),
  },
  measure: {
    label: "Measure",
    about: "A readout beside the scene that sums up the run so far.",
    fields: ({ formula }) => measureRows(formula, MEASURES),
    write: (text, form) => addMeasure(text, form)[0],
  },
  sweep: {
    label: "Sweep",
    about: "A measure against a param, from many runs: period against amplitude, a resonance curve.",
    needsParams: true,
    fields({ ensemble, params, formula }) {
      const measure = ensemble.description.entries.find(({ section, rank }) => section === "measures" && rank === 0);
      const last = { "": "the last value of" };
      return (
        <>
          {measure
            ? measureRows(measure.name, { ...last, ...MEASURES })
            : measureRows(formula, { ...MEASURES, ...last })}
          <RangeRows label="Against" params={params} />
        </>
      );
    },
    write(text, form) {
      const [measured, y] = typed(form, "kind") ? addMeasure(text, form) : [text, required(form, "formula")];
      return addPlot(measured, { type: "sweep", x: typed(form, "param"), y, ...rangeOf(form) });
    },
  },
  solve: {
    label: "Solve",
    about: "The params that hit a target, or do best, at the end of the run.",
    needsParams: true,
    fields: ({ params, formula }) => (
      <>
        <ParamTicks params={params} />
        <ChoiceRow
          label="To make"
          name="aim"
          options={{ zero: "this zero", minimize: "this least", maximize: "this greatest" }}
        />
        <TextRow label="Formula" name="formula" value={formula} />
      </>
    ),
    write(text, form) {
      const formulas = splitList(requiredText(form, "formula")).map((formula) => formula.trim());
      return addStudy(text, "solution", {
        type: "solve",
        vary: varyOf(form),
        [typed(form, "aim")]: oneOrList(formulas),
      });
    },
  },
  fit: {
    label: "Fit",
    about: "The params that fit measured data, with their errors. Drop a CSV file of times and values on the page.",
    needsParams: true,
    fields: ({ ensemble, params, formula, tables }) => {
      const plot = ensemble.presentation.plots.findLast(({ points }) => points?.includes(tables.at(-1) ?? ""));
      const options = Object.fromEntries(tables.toReversed().map((name) => [name, name]));
      return (
        <>
          {tables.length > 0 && <ChoiceRow label="Data" name="table" options={options} />}
          <Button label="Open a file of data…" look="outlined" onClick={chooseFile} />
          <TextRow label="Formula" name="formula" value={plot?.type === "line" ? plot.y[0].value : formula} />
          <ParamTicks params={params} />
        </>
      );
    },
    write(text, form) {
      if (!typed(form, "table")) throw new InputError("Open a file of data first.");
      const match = { [requiredText(form, "formula")]: typed(form, "table") };
      return addStudy(text, "fit", { type: "fit", vary: varyOf(form), match });
    },
  },
} satisfies Record<string, Question>;
