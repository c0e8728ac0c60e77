import { findNodeAtLocation } from "jsonc-parser";
import { ArrowLeft, Braces, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { parseScenario } from "../../engine/syntax.ts";
import { isViewportCurrent } from "../build/dragging.ts";
import { NEW_CONTACT } from "../build/parts.ts";
import { withAssembledStart } from "../build/start-values.ts";
import { deleteSelected } from "../build/tool.ts";
import { selection, showInText, showToast } from "../state/appearance.ts";
import { change, editIfValid, problems, text, written } from "../state/document.ts";
import { playback, warnings } from "../state/session.ts";
import { entriesOf, freshName, renameEntry, type EntryName } from "../text/entries.ts";
import { isObject, parse, setValue, valueAt } from "../text/json.ts";
import { NAMED_SECTIONS } from "../text/mentions.ts";
import { Button, Section, Toggle } from "../widgets/basics.tsx";
import { Field, Form, TextField } from "../widgets/form.tsx";
import { Messages } from "../widgets/messages.tsx";
import { Palette } from "./palette.tsx";

function Inspector({ entry }: { entry: EntryName }) {
  const path = [entry.section, entry.name];
  const rename = (typed: string) =>
    change((before) => {
      const after = renameEntry(before, entry, typed.trim());
      selection.value = { ...entry, name: typed.trim() };
      return after;
    });
  const locate = () => {
    const tree = parseScenario(text.value);
    const node = tree && findNodeAtLocation(tree, path)?.parent;
    if (node) showInText(node);
  };
  const actions = (
    <>
      <Button label="Show in the text" icon={Braces} look="icon" onClick={locate} />
      <Button label={`Delete ${entry.name}`} icon={Trash2} look="icon" onClick={() => deleteSelected(entry)} />
      <Button label="All parts" icon={ArrowLeft} onClick={() => (selection.value = undefined)} />
    </>
  );
  return (
    <Section title={entry.name} actions={actions}>
      <div class="field">
        <span>name</span>
        <TextField label="name" value={entry.name} enter={(typed) => void rename(typed)} />
      </div>
      <Form key={path.join()} path={path} />
    </Section>
  );
}

/** One switch for the contact that covers all pairs which no other names. */
function EverythingTouches() {
  const [refusals, setRefusals] = useState(0);
  const { contacts } = written.value ?? {};
  const [name] =
    Object.entries(isObject(contacts) ? contacts : {}).find(([, one]) => isObject(one) && !one.between && !one.gap) ??
    [];
  const set = async () => {
    if (name) return deleteSelected({ section: "contacts", name });
    const refusal = await editIfValid((before) =>
      setValue(before, ["contacts", freshName(parse(before) ?? {}, "touch")], NEW_CONTACT),
    );
    if (!refusal) return;
    showToast(`Not everything can touch. ${refusal}`);
    setRefusals(refusals + 1); // which clears the box again
  };
  return <Toggle label="Everything touches" on={name !== undefined} set={set} />;
}

/** Offered while the engine has to move the start to keep the joints. */
function AdoptStart() {
  if (!warnings.value.some((warning) => warning.text.includes("moved to the nearest"))) return null;
  const adopt = async () => {
    playback.pause();
    await playback.seek(0);
    const run = playback.ensemble?.runs[0];
    if (run && isViewportCurrent()) await change((before) => withAssembledStart(run, before));
  };
  return (
    <>
      <p class="hint">The start as written breaks a joint or overlaps, so the run starts from the nearest that fits.</p>
      <Button label="Adopt the assembled start" look="outlined" onClick={adopt} />
    </>
  );
}

function PartList() {
  const entries = entriesOf(written.value ?? {});
  return (
    <>
      <Section title="Scene">
        <Field path={["title"]} />
        <Field path={["gravity"]} />
        <Field path={["run", "duration"]} />
        <Field path={["run", "method"]} />
      </Section>
      {entries.length > 0 && (
        <Section title="Parts">
          {NAMED_SECTIONS.map((section) => {
            const own = entries.filter((entry) => entry.section === section).slice(0, 200);
            if (own.length === 0) return null;
            return (
              <div class="field" key={section}>
                <span>{section}</span>
                <div class="chips">
                  {own.map((entry) => (
                    <Button
                      key={entry.name}
                      label={entry.name}
                      look="outlined"
                      onClick={() => (selection.value = entry)}
                    />
                  ))}
                </div>
              </div>
            );
          })}
        </Section>
      )}
    </>
  );
}

export function Build() {
  const entry = selection.value;
  const exists = entry && valueAt(written.value, [entry.section, entry.name]) !== undefined;
  if (!written.value) {
    return (
      <Section title="The text has a mistake">
        <Messages messages={problems.value} />
      </Section>
    );
  }
  return (
    <>
      <Palette>
        <EverythingTouches />
        <AdoptStart />
      </Palette>
      {exists ? <Inspector entry={entry} /> : <PartList />}
    </>
  );
}
