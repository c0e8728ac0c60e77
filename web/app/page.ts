// Keys and dropped files, anywhere on the page.
import { chooseFile, openFile, saveScenario } from "./export/files.ts";
import { dialog } from "./state/appearance.ts";
import { playback } from "./state/session.ts";
import { travel } from "./state/work.ts";

function shortcut(event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as HTMLElement;
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) {
    const isIdle = target === document.body || target.matches("[role=tabpanel], [type=range]");
    return key === " " && isIdle ? () => playback.toggle() : undefined;
  }
  if (event.altKey) return undefined;
  if (key === "s") return saveScenario;
  if (key === "o") return chooseFile;
  // A field keeps its own undo, for what has not been entered yet.
  if (target.matches("input[type=text], textarea")) return undefined;
  if (key === "z") return () => travel(event.shiftKey ? "redo" : "undo");
  return key === "y" ? () => travel("redo") : undefined;
}

export function listenToPage(): void {
  addEventListener("keydown", (event) => {
    const act = !dialog.value && !event.defaultPrevented && shortcut(event);
    if (!act) return;
    event.preventDefault();
    act();
  });

  const onFiles = (type: "dragover" | "dragleave" | "drop", act: (file: File | undefined) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would paste the file
      document.body.classList.toggle("dropping", type === "dragover");
      act(event.dataTransfer.files[0]);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", () => {});
  onFiles("dragleave", () => {});
  onFiles("drop", (file) => file && void openFile(file));
}
