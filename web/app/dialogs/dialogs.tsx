import { dialog } from "../state/appearance.ts";
import { staged } from "../state/session.ts";
import { Sentence } from "../widgets/basics.tsx";
import { Form } from "../widgets/form.tsx";
import { Dialog } from "../widgets/overlays.tsx";
import { Export } from "./export.tsx";
import { Gallery } from "./gallery.tsx";
import { Share } from "./share.tsx";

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
  const { show } = staged.value;
  if (open === undefined) return null;
  if (open === "gallery") return <Gallery />;
  if (open === "share") return <Share />;
  if (open === "export")
    return <Dialog title="Export">{show ? <Export show={show} /> : "Nothing is on the stage."}</Dialog>;
  if ("plot" in open) return <PlotSettings index={open.plot} />;
  return (
    <Dialog title="This link cannot be opened">
      <p role="alert">
        <Sentence text={open.refusal} />
      </p>
    </Dialog>
  );
}
