import {
  BookOpen,
  Download,
  FilePlus,
  FileText,
  FolderOpen,
  History,
  LayoutGrid,
  Moon,
  Redo2,
  Save,
  Scale,
  Share2,
  Sun,
  Undo2,
} from "lucide-preact";
import { chooseFile, newScenario, saveScenario } from "./export/files.ts";
import { dialog, isDark, isNarrow, toggleTheme } from "./state/appearance.ts";
import { draft, isUnsaved, steps, title, stepHistory } from "./state/document.ts";
import { Button } from "./widgets/basics.tsx";
import { Menu } from "./widgets/overlays.tsx";

function ManualLink() {
  return (
    <a class="button" href="manual/index.html" target="_blank" rel="noopener">
      <BookOpen size={16} aria-hidden="true" />
      Manual
    </a>
  );
}

export function Header() {
  const themeLabel = isDark.value ? "Light theme" : "Dark theme";
  const themeButton = { label: themeLabel, icon: isDark.value ? Sun : Moon, onClick: toggleTheme };
  const exportButton = { label: "Export", icon: Download, onClick: () => (dialog.value = "export") };
  return (
    <header>
      <span class="brand">
        <img src="icon.svg" width={24} height={24} alt="" />
        Pendula
      </span>
      <Button label="Gallery" icon={LayoutGrid} look="shrinking" onClick={() => (dialog.value = "gallery")} />
      <Menu label="File" icon={FileText} look="shrinking">
        <Button label="New scene" icon={FilePlus} onClick={() => newScenario("scene")} />
        <Button label="New Lagrangian" icon={FilePlus} onClick={() => newScenario("lagrangian")} />
        <Button label="Open a file…" icon={FolderOpen} onClick={chooseFile} />
        <Button label="Save as a file" icon={Save} onClick={saveScenario} />
        <Button
          label="Earlier versions…"
          icon={History}
          disabled={!draft.value}
          onClick={() => (dialog.value = draft.value && { versions: draft.value.id })}
        />
        {isNarrow.value && <Button {...exportButton} />}
        {isNarrow.value && <Button {...themeButton} />}
        {isNarrow.value && <ManualLink />}
        <a class="button" href="NOTICES.txt" target="_blank" rel="noopener">
          <Scale size={16} aria-hidden="true" />
          Licences
        </a>
      </Menu>
      {!isNarrow.value && <ManualLink />}
      <div class="work-name">
        <h1>{title}</h1>
        {isUnsaved.value ? (
          <span class="badge warning">Not saved</span>
        ) : (
          draft.value && <span class="badge">Draft saved</span>
        )}
      </div>
      <Button label="Undo" icon={Undo2} look="icon" disabled={!steps.value.undo} onClick={() => stepHistory("undo")} />
      <Button label="Redo" icon={Redo2} look="icon" disabled={!steps.value.redo} onClick={() => stepHistory("redo")} />
      {!isNarrow.value && <Button {...themeButton} look="icon" />}
      {!isNarrow.value && <Button {...exportButton} />}
      <Button
        label="Share"
        icon={Share2}
        look={isNarrow.value ? "icon" : "primary"}
        onClick={() => (dialog.value = "share")}
      />
    </header>
  );
}
