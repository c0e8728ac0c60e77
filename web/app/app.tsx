import { Dialogs } from "./dialogs/dialogs.tsx";
import { Header } from "./header.tsx";
import { Plots } from "./panels/plots.tsx";
import { Sidebar } from "./sidebar.tsx";
import { StageArea } from "./stage-area.tsx";
import { isNarrow } from "./state/appearance.ts";
import { Toast } from "./widgets/overlays.tsx";

export function App() {
  return (
    <>
      <Header />
      <main>
        <div class="watching">
          <StageArea />
          {!isNarrow.value && <Plots />}
        </div>
        <Sidebar />
      </main>
      <Dialogs />
      <Toast />
    </>
  );
}
