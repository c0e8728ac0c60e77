import { effect } from "@preact/signals";
import type { Param } from "../../engine/description.ts";
import { replaceName } from "../../engine/presentation/index.ts";
import { formatEditable } from "../../player/paint/numbers.ts";
import { MOST_RUNS } from "../../player/show/show.ts";
import { Sliders } from "../../player/ui/sliders.ts";
import { staged, warnings } from "../state/session.ts";
import { change, override, overrides, tune, written } from "../state/work.ts";
import { prune } from "../text/entries.ts";
import { isObject, setValue, valueAt } from "../text/json.ts";
import { Button, Section, Slot } from "../widgets/basics.tsx";
import { TextField } from "../widgets/form.tsx";
import { Markdown } from "../widgets/markdown.tsx";
import { Messages } from "../widgets/messages.tsx";

const sliders = new Sliders(tune);

effect(() => {
  const description = staged.value.show?.description;
  sliders.show(description?.params ?? [], description?.sweep ?? []);
});

/** Moves the overrides into the text. */
function keepOverrides(text: string): string {
  const { set = {}, ...settings } = overrides.value;
  const value = (given: number | string) => (Number.isFinite(Number(given)) ? Number(given) : given);
  for (const [name, given] of Object.entries(set)) {
    const isLong = isObject(valueAt(written.value, ["params", name]));
    text = prune(setValue(text, ["params", name, ...(isLong ? ["value"] : [])], value(given)), ["sweep", name]);
  }
  for (const [key, given] of Object.entries(settings)) if (given) text = setValue(text, ["run", key], value(given));
  overrides.value = {};
  return text;
}

function isDerived(name: string, params: Param[]): boolean {
  const entry = valueAt(written.value, ["params", name]);
  const formula = isObject(entry) ? entry.value : entry;
  return typeof formula === "string" && params.some((other) => replaceName(formula, other.name, "") !== formula);
}

/** A param that follows from others is only shown: typing over it would cut it loose from them. */
function Constant({ param: { name, label = name, value, unit }, isDerived }: { param: Param; isDerived: boolean }) {
  const shown = formatEditable(value);
  return (
    <label>
      <span title={label}>{label}</span>
      {isDerived ? (
        <span class="derived">{shown}</span>
      ) : (
        <TextField label={label} value={shown} enter={(typed) => void tune(name, typed.trim() || value)} />
      )}
      {unit && <span class="hint">{unit}</span>}
    </label>
  );
}

function Parameters() {
  const { params = [], sweep = [] } = staged.value.show?.description ?? {};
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
      <Slot element={sliders.element} />
      {plain.length > 0 && (
        <div class="constants">
          {plain.slice(0, 60).map((param) => (
            <Constant
              key={param.name}
              param={param}
              isDerived={!(param.name in set) && isDerived(param.name, params)}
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
  const { show } = staged.value;
  const notes = show?.presentation.notes;
  return (
    <>
      {notes && (
        <Section title="What to notice">
          <Markdown text={notes} />
        </Section>
      )}
      <Parameters />
      {show && show.sweepSize > MOST_RUNS && (
        <p class="section hint">
          The page shows the first {MOST_RUNS} of this sweep's {show.sweepSize} runs. <code>pendula run</code> does them
          all.
        </p>
      )}
      {warnings.value.length > 0 && (
        <Section title="From the engine">
          <Messages messages={warnings.value} />
        </Section>
      )}
      {show && show.runs[0].cast.count > 0 && (
        <p class="section hint">Drag a body to pull it while it plays, or to move its start while paused.</p>
      )}
    </>
  );
}
