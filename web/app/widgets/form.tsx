// Fields for an object of the scenario, made from the schema. Each writes only its own value to the text.
import { InputError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import type { Schema } from "../../engine/presentation/readers.ts";
import { change, problems, written } from "../state/work.ts";
import { inline, isObject, parse, setValue, valueAt, type Json, type JsonObject, type Path } from "../text/json.ts";
import { alternatives, choicesOf, keysOf, objectKinds, schemasAt } from "../text/schema.ts";
import { Problem, Select } from "./basics.tsx";

/** What a new shape or joint needs, and the one before it did not have. */
const STARTERS: JsonObject = {
  ...{ radius: 0.25, a: 0.4, b: 0.25, width: 0.5, height: 0.5, length: 1, x: "cos(s)/2", y: "sin(s)/3", axis: [1, 0] },
  points: [
    [-0.3, -0.2],
    [0.3, -0.2],
    [0, 0.4],
  ],
};

const write = (path: Path, value: () => Json | undefined) => void change((text) => setValue(text, path, value()));
const pathText = (path: Path) =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);

function show(value: Json | undefined): string {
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
export function TextField(props: { label: string; value: string; usual?: unknown; enter: (typed: string) => void }) {
  return (
    <input
      type="text"
      ref={(input) => {
        if (input && input.dataset.shown !== props.value) input.value = input.dataset.shown = props.value;
      }}
      aria-label={props.label}
      placeholder={show(props.usual as Json)}
      spellcheck={false}
      autocapitalize="off"
      onChange={(event) => props.enter(event.currentTarget.value)}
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
        value={show(value)}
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
  return (
    <TextField
      label={label}
      value={show(value)}
      usual={schemas[0]?.default}
      enter={(typed) => write(path, () => read(typed, schemas))}
    />
  );
}

function Pair({ path, label }: { path: Path; label: string }) {
  const value = valueAt(written.value, path);
  const items = Array.isArray(value) && value.length === 2 ? value : undefined;
  const enter = (index: number, typed: string) => {
    const item = () => read(typed, schemasAt(written.value, [...path, index])) ?? 0;
    if (typed.trim() === "" && !items?.[1 - index]) write(path, () => undefined);
    else if (items) write([...path, index], item);
    else write(path, () => [0, 1].map((k) => (k === index ? item() : 0)));
  };
  return (
    <div class={path.at(-1) === "between" ? "stacked" : "paired"}>
      {[0, 1].map((k) => (
        <TextField
          label={`${label} ${k + 1}`}
          value={show(items?.[k])}
          usual={valueAt(schemasAt(written.value, path)[0]?.default as Json, [k])}
          enter={(typed) => enter(k, typed)}
        />
      ))}
    </div>
  );
}

export function Field({ path, label = String(path.at(-1)) }: { path: Path; label?: string }) {
  const place = pathText(path);
  const isHere = (other: string) => other.startsWith(place) && /^($|[.[])/.test(other.slice(place.length));
  return (
    <div class="field" title={schemasAt(written.value, path)[0]?.description}>
      <span>{label}</span>
      <Control path={path} label={label} />
      <Problem text={problems.value.find((one) => one.severity === "error" && isHere(one.path))?.text} />
    </div>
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
    for (const key of required) result[key] ??= STARTERS[key];
    // A curve's y is a formula of s, and a graph's of x.
    if (type === "graph" || type === "curve") result.y = type === "graph" ? "sin(x)/3" : STARTERS.y;
    return result;
  };
  const options = { ...(none && { "": none }), ...Object.fromEntries(types.map((type) => [type, type])) };
  const present = show(valueAt(value, ["type"])) || (none ? "" : types[0]);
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
          <div key={key} class="slot">
            <TypeField path={[...path, key]} label="shape" none="particle" />
            {value.shape && <Form path={[...path, key]} skip={["type"]} />}
          </div>
        );
      })}
    </>
  );
}
