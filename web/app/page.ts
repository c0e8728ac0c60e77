// Keys and dropped files, anywhere on the page.
import { deleteSelected } from "./build/tool.ts";
import { chooseFile, openFiles, saveScenario } from "./export/files.ts";
import { dialog, selection, tab } from "./state/appearance.ts";
import { commitPendingField, hasPendingField } from "./state/pending-field.ts";
import { playback } from "./state/session.ts";
import { stepHistory } from "./state/document.ts";

function shortcut(event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as HTMLElement;
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) {
    const isTyping = target.matches("input, textarea, select") || target.isContentEditable;
    if (key === "delete" && !isTyping && tab.value === "build" && selection.value) return () => deleteSelected();
    const isIdle = target === document.body || target.matches("[role=tabpanel], [type=range]");
    return key === " " && isIdle ? () => playback.toggle() : undefined;
  }
  if (event.altKey) return undefined;
  if (key === "s") return saveScenario;
  if (key === "o") return chooseFile;
  // A field of the scenario keeps its own undo only for what has not been entered yet.
  if (hasPendingField() || target.matches("input[type=text]:not([data-shown]), textarea")) return undefined;
  if (key === "z") return () => stepHistory(event.shiftKey ? "redo" : "undo");
  return key === "y" ? () => stepHistory("redo") : undefined;
}

export function listenToPage(): void {
  addEventListener("keydown", (event) => {
    // A plot's settings edit the scenario, so undo works there too.
    const isEditing = !dialog.value || (typeof dialog.value === "object" && "plot" in dialog.value);
    const act = isEditing && !event.defaultPrevented && shortcut(event);
    if (!act) return;
    event.preventDefault();
    commitPendingField();
    act();
  });
  // Before the press can select another part, whose values would replace the field's text.
  addEventListener("pointerdown", ({ target }) => target !== document.activeElement && commitPendingField(), {
    capture: true,
  });

  const onFiles = (type: "dragover" | "dragleave" | "drop", act: (files: File[]) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would paste the file
      document.body.classList.toggle("dropping", type === "dragover");
      act([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", () => {});
  onFiles("dragleave", () => {});
  onFiles("drop", (files) => void openFiles(files));
}
