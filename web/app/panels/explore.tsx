import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Param } from "../../engine/description.ts";
import { formatEditable } from "../../player/paint/numbers.ts";
import { Sliders } from "../../player/ui/sliders.ts";
import { loaded, warnings } from "../state/session.ts";
import { change, override, overrides, setParam, written } from "../state/document.ts";
import { withParams } from "../text/study-edits.ts";
import { setValue } from "../text/json.ts";
import { isDerived } from "../text/names.ts";
import { Button, Problem, Section, Mount } from "../widgets/basics.tsx";
import { TextField } from "../widgets/form.tsx";
import { Markdown } from "../widgets/markdown.tsx";
import { Messages } from "../widgets/messages.tsx";

const sliders = new Sliders(setParam);

effect(() => {
  const description = loaded.value.ensemble?.description;
  sliders.show(description?.params ?? [], description?.sweep ?? []);
});

/** Moves the overrides into the text. */
function keepOverrides(text: string): string {
  const { set = {}, ...settings } = overrides.value;
  const value = (given: number | string) => (Number.isFinite(Number(given)) ? Number(given) : given);
  text = withParams(text, Object.fromEntries(Object.entries(set).map(([name, given]) => [name, value(given)])));
  for (const [key, given] of Object.entries(settings)) if (given) text = setValue(text, ["run", key], value(given));
  overrides.value = {};
  return text;
}

/** A param that follows from others is only shown: typing over it would cut it loose from them. */
function Constant({ param: { name, label = name, value, unit }, isDerived }: { param: Param; isDerived: boolean }) {
  const shown = formatEditable(value);
  const [refusal, setRefusal] = useState("");
  useEffect(() => setRefusal(""), [loaded.value]);
  const enter = async (typed: string) => {
    const reason = await setParam(name, typed.trim() || value);
    setRefusal(reason ? `${label} cannot be \`${typed}\`. ${reason}` : "");
  };
  return (
    <>
      <label>
        <span title={label}>{label}</span>
        {isDerived ? (
          <span class="derived">{shown}</span>
        ) : (
          <TextField label={label} value={shown} enter={(typed) => void enter(typed)} />
        )}
        {unit && <span class="hint">{unit}</span>}
      </label>
      <Problem text={refusal} />
    </>
  );
}

function Parameters() {
  const { params = [], sweep = [] } = loaded.value.ensemble?.description ?? {};
  const { set = {}, ...settings } = overrides.value;
  const changedSettings = Object.entries(settings).filter(([, value]) => value !== undefined);
  const isChanged = Object.keys(set).length + changedSettings.length > 0;
  const plain = params.filter(
    ({ name, min, max }) => (min === undefined || max === undefined) && !sweep.some((axis) => axis.name === name),
  );
  if (params.length === 0 && !isChanged) return null;
  const actions = isChanged && (
    <>
      <Button label="Reset" onClick={() => override({})} />
      <Button label="Keep in the text" onClick={() => change(keepOverrides)} />
    </>
  );
  return (
    <Section title="Parameters" actions={actions}>
      <Mount element={sliders.element} />
      {plain.length > 0 && (
        <div class="constants">
          {plain.slice(0, 60).map((param) => (
            <Constant
              key={param.name}
              param={param}
              isDerived={!(param.name in set) && isDerived(written.value, param.name, params)}
            />
          ))}
        </div>
      )}
      {sweep.map(({ name, values }) => (
        <p class="hint">
          <code>{name}</code> is swept over {values.length} values.
        </p>
      ))}
      {changedSettings.map(([key, value]) => (
        <p class="hint">
          The link sets <code>{key}</code> to <code>{value}</code>.
        </p>
      ))}
    </Section>
  );
}

export function Explore() {
  const { ensemble } = loaded.value;
  const notes = ensemble?.presentation.notes;
  return (
    <>
      {notes && (
        <Section title="What to notice">
          <Markdown text={notes} />
        </Section>
      )}
      <Parameters />
      {ensemble && ensemble.sweepSize > ensemble.runs.length && (
        <p class="section hint">
          An even choice of {ensemble.runs.length} of this sweep's {ensemble.sweepSize} runs plays. A plot against a
          swept param has them all, and so has <code>pendula run</code>.
        </p>
      )}
      {warnings.value.length > 0 && (
        <Section title="From the engine">
          <Messages messages={warnings.value} />
        </Section>
      )}
      {ensemble && ensemble.runs[0].model.count > 0 && (
        <p class="section hint">Drag a body to pull it while it plays, or to move its start while paused.</p>
      )}
    </>
  );
}
