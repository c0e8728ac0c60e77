// The fields of a question's form.
import { useState } from "preact/hooks";
import type { Param } from "../../engine/description.ts";
import { formatEditable } from "../../player/paint/numbers.ts";
import { Select } from "../widgets/basics.tsx";

export function TextRow({
  label,
  name,
  value = "",
  hint,
}: {
  label: string;
  name: string;
  value?: string;
  hint?: string;
}) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        name={name}
        defaultValue={value}
        placeholder={hint}
        list="askable"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
      />
    </label>
  );
}

export function ChoiceRow({ label, name, options }: { label: string; name: string; options: Record<string, string> }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name}>
        {Object.entries(options).map(([key, text]) => (
          <option value={key}>{text}</option>
        ))}
      </select>
    </label>
  );
}

export const paramOptions = (params: Param[]) =>
  Object.fromEntries(params.map(({ name, label }) => [name, label ? `${label} (${name})` : name]));

/** A param, as `param`, and its range, as `from` and `to`. `none` names the choice of no param. */
export function RangeRows({ label, params, none }: { label: string; params: Param[]; none?: string }) {
  const [name, setName] = useState(none ? "" : params[0].name);
  const { value = 0, min = value / 2, max = 2 * value || 1 } = params.find((param) => param.name === name) ?? {};
  return (
    <>
      <div class="field">
        <span>{label}</span>
        <Select
          label={label}
          options={{ ...(none && { "": none }), ...paramOptions(params) }}
          value={name}
          set={setName}
        />
        <input type="hidden" name="param" value={name} />
      </div>
      {name && (
        <div class="contents" key={name}>
          <TextRow label="From" name="from" value={formatEditable(min)} />
          <TextRow label="To" name="to" value={formatEditable(max)} />
        </div>
      )}
    </>
  );
}

/** Each ticked param is a value of `vary`. */
export function ParamTicks({ params }: { params: Param[] }) {
  return (
    <div class="field" role="group" aria-label="Params to find">
      <span>Find</span>
      <div class="ticks">
        {params.map(({ name, label }) => (
          <label class="toggle" key={name} title={label}>
            <input type="checkbox" name="vary" value={name} />
            {name}
          </label>
        ))}
      </div>
    </div>
  );
}
