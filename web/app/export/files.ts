import { InputError } from "../../engine/errors.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../../engine/text.ts";
import { visit } from "../state/address.ts";
import { tab, tell } from "../state/appearance.ts";
import { isUnsaved, text, title } from "../state/work.ts";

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

/** Hands the user a file that is named after the work; `ending` is such as ".csv". */
export function download(content: Blob | string, ending: string): void {
  const name =
    title.value
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "scenario";
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveScenario(): void {
  download(text.value, ".json");
  isUnsaved.value = false;
}

export async function openFile(file: File): Promise<void> {
  try {
    if (file.size > 2 * MAX_TEXT_BYTES) throw tooLarge();
    await visit({ text: decodeText(new Uint8Array(await file.arrayBuffer())) });
  } catch (error) {
    if (!(error instanceof InputError || error instanceof DOMException)) throw error;
    tell(`\`${file.name}\` cannot be opened: ${error.message}`);
  }
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.jsonc,.txt" });
  input.addEventListener("change", () => input.files?.[0] && void openFile(input.files[0]));
  input.click();
}
