import { InputError } from "../../engine/errors.ts";
import { inlineTables } from "../../engine/tables/inline.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../../engine/text.ts";
import { visit } from "../state/address.ts";
import { dialog, tab, showToast } from "../state/appearance.ts";
import { edit, isUnsaved, text, title } from "../state/document.ts";

const BLANKS = {
  scene: `{
  "format": 1,
  "title": "New scene",
  "gravity": [0, -9.81],
  "run": { "duration": 10 }
}
`,
  lagrangian: `{
  "format": 1,
  "title": "New Lagrangian",
  "params": { "g": 9.81, "L": { "value": 1, "min": 0.2, "max": 2, "unit": "m" } },
  "coordinates": { "q": { "value": 1, "rate": 0 } },
  // q' is the rate of q.
  "lagrangian": "L^2*q'^2/2 + g*L*cos(q)",
  "draw": [
    { "type": "segment", "between": [[0, 0], ["L*sin(q)", "-L*cos(q)"]] },
    { "type": "dot", "at": ["L*sin(q)", "-L*cos(q)"], "size": 9 }
  ],
  "plots": ["q"],
  "run": { "duration": 10 }
}
`,
};

export function newScenario(kind: keyof typeof BLANKS): void {
  tab.value = kind === "scene" ? "build" : "text";
  void visit({ text: BLANKS[kind] });
}

export function fileNamePart(words: string): string {
  return (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 80);
}

/** Hands the user a file that is named after the scenario; `ending` is such as ".csv". */
export function download(content: Blob | string, ending: string): void {
  const name = fileNamePart(title.value) || "scenario";
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveScenario(): void {
  download(text.value, ".json");
  isUnsaved.value = false;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > 2 * MAX_TEXT_BYTES) throw tooLarge();
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * Opens a scenario, with the numbers of the tables' files that come with it. Those may also come later, by themselves.
 * A browser tells no folders, so they are known by name. Any other table is offered as measured data.
 */
export async function openFiles(files: File[]): Promise<void> {
  const withTables = (scenario: string) =>
    inlineTables(scenario, (path) => {
      const table = files.find(({ name }) => name === path.split("/").at(-1));
      if (!table) throw new InputError("choose or drop this file together with the others");
      return bytesOf(table);
    });
  const isAwaited = ({ name }: File) => text.value.includes(`${name}"`) && text.value.includes('"file"');
  const file = files.find(({ name }) => /\.jsonc?$/i.test(name)) ?? files.at(0);
  if (!file) return;
  try {
    if (isAwaited(file)) return await edit(await withTables(text.value));
    const scenario = decodeText(await bytesOf(file));
    const isData =
      /\.(csv|tsv|dat)$/i.test(file.name) ||
      (/\.txt$/i.test(file.name) && /\d/.test(scenario) && !scenario.includes("{"));
    if (isData) return void (dialog.value = { data: { name: file.name, text: scenario } });
    await visit({ text: files.length > 1 ? await withTables(scenario) : scenario });
  } catch (error) {
    if (!(error instanceof InputError || error instanceof DOMException)) throw error;
    showToast(`\`${file.name}\` cannot be opened: ${error.message}`);
  }
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: ".json,.jsonc,.txt,.csv,.tsv,.dat",
  });
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}
