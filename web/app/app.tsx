import { Dialogs } from "./dialogs/dialogs.tsx";
import { Header } from "./header.tsx";
import { Plots } from "./panels/plots.tsx";
import { Sidebar } from "./sidebar.tsx";
import { ViewportArea } from "./viewport-area.tsx";
import { isNarrow, tab } from "./state/appearance.ts";
import { isPlotsOnly } from "./state/session.ts";
import { Problem } from "./widgets/basics.tsx";
import { Toast } from "./widgets/overlays.tsx";

export function App() {
  return (
    <>
      <Header />
      <main>
        <div class={`watching beside-${tab.value} ${isPlotsOnly.value ? "plots-only" : ""}`}>
          <ViewportArea />
          {(!isNarrow.value || isPlotsOnly.value) && <Plots />}
        </div>
        <Sidebar />
      </main>
      <Dialogs />
      <Toast />
    </>
  );
}

export function StartFailure({ message }: { message: string }) {
  return (
    <div class="section prose">
      <h1>Pendula cannot start</h1>
      <Problem text={`${message}.`} />
      <p>Your drafts are still stored in this browser.</p>
    </div>
  );
}
