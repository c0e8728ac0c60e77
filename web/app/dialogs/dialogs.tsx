import { dialog } from "../state/appearance.ts";
import { loaded } from "../state/session.ts";
import { Sentence } from "../widgets/basics.tsx";
import { Form } from "../widgets/form.tsx";
import { Dialog } from "../widgets/overlays.tsx";
import { DataImport } from "./data.tsx";
import { Export } from "./export.tsx";
import { Gallery } from "./gallery.tsx";
import { Share } from "./share.tsx";
import { Versions } from "./versions.tsx";

function PlotSettings({ index }: { index: number }) {
  return (
    <Dialog title="Plot">
      <div>
        <Form path={["plots", index]} />
      </div>
      <p class="hint">Separate several formulas, or the heights of reference lines, with commas.</p>
    </Dialog>
  );
}

export function Dialogs() {
  const open = dialog.value;
  const { ensemble } = loaded.value;
  if (open === undefined) return null;
  if (open === "gallery") return <Gallery />;
  if (open === "share") return <Share />;
  if (open === "export" || "exportPlot" in open) {
    const plot = open === "export" ? undefined : open.exportPlot;
    return (
      <Dialog title="Export">{ensemble ? <Export ensemble={ensemble} plot={plot} /> : "No scenario is loaded."}</Dialog>
    );
  }
  if ("data" in open) return ensemble ? <DataImport file={open.data} ensemble={ensemble} /> : null;
  if ("versions" in open) return <Versions id={open.versions} />;
  if ("plot" in open) return <PlotSettings index={open.plot} />;
  return (
    <Dialog title="This link cannot be opened">
      <p role="alert">
        <Sentence text={open.refusal} />
      </p>
    </Dialog>
  );
}
