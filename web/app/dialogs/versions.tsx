import { useMemo } from "preact/hooks";
import { listVersions } from "../state/drafts.ts";
import { Dialog } from "../widgets/overlays.tsx";
import { Card } from "./card.tsx";

export function Versions({ id }: { id: string }) {
  const versions = useMemo(() => listVersions(id), [id]);
  return (
    <Dialog title="Earlier versions" wide>
      <p class="hint">
        {versions.length > 0
          ? "Editing one of these makes a new draft, and leaves the present one as it is."
          : "This draft has no earlier version yet."}
      </p>
      <ul class="cards">
        {versions.map((version) => (
          <li key={version.saved}>
            <Card text={version.text} title={version.title} draft={version} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
