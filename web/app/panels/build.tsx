import { findNodeAtLocation } from "jsonc-parser";
import { ArrowLeft, Braces, Trash2 } from "lucide-preact";
import { parseScenario } from "../../engine/presentation/index.ts";
import { deleteSelected } from "../build/tool.ts";
import { selection, showInText } from "../state/appearance.ts";
import { change, problems, text, written } from "../state/work.ts";
import { entriesOf, NAMED_SECTIONS, renameEntry, type EntryName } from "../text/entries.ts";
import { valueAt } from "../text/json.ts";
import { Button, Section } from "../widgets/basics.tsx";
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

function Outline() {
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
      <Palette />
      {exists ? <Inspector entry={entry} /> : <Outline />}
    </>
  );
}
