// Fields for an object of the scenario, made from the schema. Each writes only its own value to the text.
import { Plus, SlidersHorizontal, X } from "lucide-preact";
import { InputError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import type { Schema } from "../../engine/presentation/readers.ts";
import { degreesOf } from "../build/expressions.ts";
import { setField, withSlider } from "../build/field-edits.ts";
import { change, problems, written } from "../state/document.ts";
import { commitPendingField, setPendingField } from "../state/pending-field.ts";
import { inline, isObject, parse, setValue, valueAt, type Json, type JsonObject, type Path } from "../text/json.ts";
import { alternatives, choicesOf, keysOf, objectKinds, schemasAt } from "../text/schema.ts";
import { unitOfKey } from "../text/units.ts";
import { Button, Problem, Select } from "./basics.tsx";

/** What a new shape or joint needs, and the one before it did not have. */
const INITIAL_VALUES: JsonObject = {
  ...{ radius: 0.25, a: 0.4, b: 0.25, width: 0.5, height: 0.5, length: 1, x: "cos(s)/2", y: "sin(s)/3", axis: [1, 0] },
  points: [
    [-0.3, -0.2],
    [0.3, -0.2],
    [0, 0.4],
  ],
};

const SLIDING_SECTIONS = ["bodies", "beams", "joints", "forces", "contacts", "gravity"];

const write = (path: Path, value: () => Json | undefined) => void change((text) => setField(text, path, value()));
const unitAt = (path: Path) => unitOfKey(path, valueAt(written.value, [...path.slice(0, -1), "type"]));
const pathText = (path: Path) =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);

function asText(value: Json | undefined): string {
  if (Array.isArray(value) && value.length > 1 && value.every((item) => typeof item === "string"))
    return value.join(", ");
  return typeof value === "string" ? value : value === undefined ? "" : inline(value);
}

/** What was typed: a number, a bare formula or name, a list with commas, or JSON. */
function read(typed: string, schemas: Schema[]): Json | undefined {
  const text = typed.trim();
  const types = schemas.flatMap(alternatives).flatMap(({ type }) => type ?? []);
  if (text === "" || types.every((type) => type === "string")) return text || undefined;
  if (/^[[{]|^(true|false)$/.test(text)) {
    const value = parse(`{"": ${text}}`)?.[""];
    if (value === undefined)
      throw new InputError(`\`${text}\` is no JSON. Names and formulas in it go in double quotes.`);
    return value;
  }
  const items = types.includes("array") ? splitList(text) : [text];
  if (items.length > 1) return items.map((item) => read(item, [{ type: "number" }]) ?? 0);
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Enters on Enter or on leaving. What is being typed stays until the value itself changes. */
export function TextField(props: { label: string; value: string; fallback?: unknown; enter: (typed: string) => void }) {
  return (
    <input
      type="text"
      ref={(input) => {
        if (input && input.dataset.shown !== props.value) input.value = input.dataset.shown = props.value;
      }}
      aria-label={props.label}
      placeholder={asText(props.fallback as Json)}
      spellcheck={false}
      autocapitalize="off"
      onInput={({ currentTarget: input }) => setPendingField(() => props.enter(input.value))}
      onChange={commitPendingField}
      onBlur={commitPendingField}
    />
  );
}

function Control({ path, label }: { path: Path; label: string }) {
  const value = valueAt(written.value, path);
  const schemas = schemasAt(written.value, path);
  const kinds = schemas.flatMap(alternatives);
  const words = choicesOf(schemas)
    .map(({ word }) => word)
    .filter((word) => word !== "grey");
  if (words.length > 0 && (value === undefined || words.some((word) => word === value))) {
    const options = { "": "default", ...Object.fromEntries(words.map((word) => [word, word])) };
    return (
      <Select
        label={label}
        options={options}
        value={asText(value)}
        set={(word) => write(path, () => word || undefined)}
      />
    );
  }
  if (kinds.some(({ type }) => type === "boolean") && (value === undefined || typeof value === "boolean")) {
    const toggle = () => write(path, () => !value || undefined);
    return <input type="checkbox" aria-label={label} checked={value === true} onChange={toggle} />;
  }
  if (kinds.every(({ minItems, maxItems }) => minItems === 2 && maxItems === 2))
    return <Pair path={path} label={label} />;
  const enter = (item: () => Json | undefined) => write(path, item);
  return (
    <Quantity
      path={path}
      label={label}
      value={value}
      unit={unitAt(path)}
      schemas={schemas}
      fallback={schemas[0]?.default}
      enter={enter}
    />
  );
}

interface QuantityProps {
  path: Path;
  label: string;
  value: Json | undefined;
  unit: string | undefined;
  schemas: Schema[];
  fallback: unknown;
  enter: (value: () => Json | undefined) => void;
}

/** A text field with its unit. A plain angle is shown and typed in degrees; a formula is in radians, as in the text. */
function Quantity({ path, label, value, unit, schemas, fallback, enter }: QuantityProps) {
  const degrees = unit === "rad" ? degreesOf(value ?? 0) : undefined;
  const valueOf = (typed: string) => {
    const item = read(typed, schemas);
    return unit === "rad" && typeof item === "number" && item !== 0 ? `${item}deg` : item;
  };
  const shown = degrees === undefined || value === undefined ? asText(value) : String(Number(degrees.toPrecision(10)));
  const isNumber = typeof (value ?? fallback) === "number" || (value !== undefined && degrees !== undefined);
  const canSlide =
    isNumber && SLIDING_SECTIONS.includes(String(path[0])) && (value !== undefined || typeof path.at(-1) === "string");
  const makeSlider = () =>
    change((text) => withSlider(value === undefined ? setValue(text, path, fallback as number) : text, path, unit));
  return (
    <div class="quantity">
      <TextField label={label} value={shown} fallback={fallback} enter={(typed) => enter(() => valueOf(typed))} />
      {unit && <span class="hint">{degrees === undefined ? unit : "°"}</span>}
      {canSlide && (
        <Button label={`Make a slider of ${label}`} icon={SlidersHorizontal} look="icon" onClick={makeSlider} />
      )}
    </div>
  );
}

function Pair({ path, label }: { path: Path; label: string }) {
  const value = valueAt(written.value, path);
  const items = Array.isArray(value) && value.length === 2 ? value : undefined;
  const enter = (index: number, typed: () => Json | undefined) => {
    const isCleared = () => typed() === undefined && !items?.[1 - index];
    void change((text) => {
      if (isCleared()) return setField(text, path, undefined);
      if (items) return setField(text, [...path, index], typed() ?? 0);
      return setField(
        text,
        path,
        [0, 1].map((k) => (k === index ? (typed() ?? 0) : 0)),
      );
    });
  };
  return (
    <div class={path.at(-1) === "between" ? "stacked" : "paired"}>
      {[0, 1].map((k) => (
        <Quantity
          path={[...path, k]}
          label={`${label} ${k + 1}`}
          value={items?.[k]}
          unit={unitAt(path)}
          schemas={schemasAt(written.value, [...path, k])}
          fallback={valueAt(schemasAt(written.value, path)[0]?.default as Json, [k])}
          enter={(typed) => enter(k, typed)}
        />
      ))}
    </div>
  );
}

export function Field({ path, label = String(path.at(-1)) }: { path: Path; label?: string }) {
  const place = pathText(path);
  const isHere = (other: string) => other.startsWith(place) && /^($|[.[])/.test(other.slice(place.length));
  if (isNested(path)) return <NestedField path={path} label={label} />;
  return (
    <div class="field" title={schemasAt(written.value, path)[0]?.description}>
      <span>{label}</span>
      <Control path={path} label={label} />
      <Problem text={problems.value.find((one) => one.severity === "error" && isHere(one.path))?.text} />
    </div>
  );
}

/** Whether a value is, or lists, objects with known keys, such as a plot's series. */
function isNested(path: Path): boolean {
  const value = valueAt(written.value, path);
  const hasForm = (item: Json | undefined, at: Path) =>
    isObject(item) && objectKinds(schemasAt(written.value, at), item).some(({ properties }) => properties);
  return Array.isArray(value) ? value.some((item, k) => hasForm(item, [...path, k])) : hasForm(value, path);
}

/** A form for each object, in place of its JSON. */
function NestedField({ path, label }: { path: Path; label: string }) {
  const value = valueAt(written.value, path);
  const items = Array.isArray(value) ? value : [value];
  const isPair = schemasAt(written.value, path).every(({ minItems, maxItems }) => minItems === 2 && maxItems === 2);
  return (
    <>
      {items.map((_, k) => {
        const [at, name] = Array.isArray(value) ? [[...path, k], `${label} ${k + 1}`] : [path, label];
        const remove = () => write(items.length > 1 ? at : path, () => undefined);
        return (
          <fieldset key={k} class="nested" aria-label={name}>
            <div class="section-head">
              <h3>{name}</h3>
              {!isPair && <Button label={`Remove ${name}`} icon={X} look="icon" onClick={remove} />}
            </div>
            <Form path={at} />
          </fieldset>
        );
      })}
      {Array.isArray(value) && !isPair && (
        <Button
          label={`Add to ${label}`}
          icon={Plus}
          onClick={() => write([...path, items.length], () => items.at(-1))}
        />
      )}
    </>
  );
}

/** Changing the type keeps the keys that the new type has too. `none` names the choice of no object at all. */
function TypeField({ path, label, none }: { path: Path; label: string; none?: string }) {
  const value = valueAt(written.value, path);
  const types = choicesOf(schemasAt(written.value, [...path, "type"])).map(({ word }) => word);
  const retype = (type: string): Json | undefined => {
    if (!type) return undefined;
    const [{ properties = {}, required = [] }] = objectKinds(schemasAt(written.value, path), { type });
    const result: JsonObject = { type };
    for (const [key, kept] of Object.entries(value ?? {})) if (key in properties) result[key] ??= kept as Json;
    for (const key of required) result[key] ??= INITIAL_VALUES[key];
    // A curve's y is a formula of s, and a graph's of x.
    if (type === "graph" || type === "curve") result.y = type === "graph" ? "sin(x)/3" : INITIAL_VALUES.y;
    return result;
  };
  const options = { ...(none && { "": none }), ...Object.fromEntries(types.map((type) => [type, type])) };
  const present = asText(valueAt(value, ["type"])) || (none ? "" : types[0]);
  return (
    <div class="field">
      <span>{label}</span>
      <Select label={label} options={options} value={present} set={(type) => write(path, () => retype(type))} />
    </div>
  );
}

export function Form({ path, skip = [] }: { path: Path; skip?: string[] }) {
  const value = valueAt(written.value, path);
  if (!isObject(value)) return <Field path={path} label="value" />;
  const keys = keysOf(objectKinds(schemasAt(written.value, path), value)).filter(([key]) => !skip.includes(key));
  return (
    <>
      <Problem text={problems.value.find((one) => one.severity === "error" && one.path === pathText(path))?.text} />
      {keys.map(([name]) => {
        const key = name === "color" && "colour" in value ? "colour" : name;
        if (key === "type") return <TypeField key={key} path={path} label="type" />;
        if (key !== "shape") return <Field key={key} path={[...path, key]} />;
        return (
          <div key={key} class="contents">
            <TypeField path={[...path, key]} label="shape" none="particle" />
            {value.shape && <Form path={[...path, key]} skip={["type"]} />}
          </div>
        );
      })}
    </>
  );
}
