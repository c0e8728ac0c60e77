import { CircleAlert, Layers as LayersIcon, LocateFixed, Maximize, Minus, Plus } from "lucide-preact";
import { useReducer } from "preact/hooks";
import type { Layers } from "../engine/presentation/index.ts";
import { DEFAULT_LAYERS } from "../player/scene/draw-context.ts";
import { DrawingOffer } from "./panels/drawing-offer.tsx";
import { TrustLine } from "./panels/trust.tsx";
import { showInText, tab } from "./state/appearance.ts";
import { isPlotsOnly, viewport, loaded, transport } from "./state/session.ts";
import { EMPTY_SCENARIO, hasOverrun, problems, runAnyway } from "./state/document.ts";
import { Button, Sentence, Mount, Toggle } from "./widgets/basics.tsx";
import { Menu } from "./widgets/overlays.tsx";

const LAYER_LABELS: Record<keyof Layers, string> = {
  velocities: "Velocities",
  forces: "Forces",
  reactions: "Joint reactions",
  contacts: "Contact forces",
  centers: "Centres of mass",
  nearest: "Nearest points",
  margins: "Contact margins",
  moments: "Bending moments",
  names: "Names",
  impacts: "Impacts",
  trails: "Trails",
  axes: "Axes",
  bodies: "Bodies",
  springs: "Springs",
  joints: "Joints",
};
const ZOOM = 1.4;

const look = (act: () => void) => () => {
  act();
  viewport.redraw();
};

function LayerToggles() {
  const [, refresh] = useReducer((count: number, _: void) => count + 1, 0);
  const shown = { ...DEFAULT_LAYERS, ...loaded.value.ensemble?.presentation.view.show, ...viewport.layers };
  const set = (layer: string, on: boolean) => {
    viewport.layers = { ...viewport.layers, [layer]: on };
    viewport.redraw();
    refresh();
  };
  return (
    <div class="layer-toggles">
      {Object.entries(LAYER_LABELS).map(([layer, label]) => (
        <Toggle key={layer} label={label} on={shown[layer as keyof Layers]} set={(on) => set(layer, on)} />
      ))}
    </div>
  );
}

function FollowChoices() {
  const { ensemble } = loaded.value;
  if (!ensemble) return null;
  const { scene } = ensemble.first;
  const { model } = ensemble.runs[0];
  const bodies = model.bodies.flatMap(({ name, first, count }) =>
    Array.from({ length: Math.min(count, 6) }, (_, k) => ({ body: first + k, name: scene.memberName(name, k) })),
  );
  const choice = (label: string, body?: number) => (
    <Button
      label={label}
      pressed={viewport.cameraControl.body === body}
      onClick={look(() => viewport.cameraControl.follow(ensemble, body))}
    />
  );
  return (
    <>
      {choice(ensemble.presentation.view.follow ? "As the scenario says" : "Follow nothing")}
      {bodies.slice(0, 40).map(({ body, name }) => choice(`Follow ${name}`, body))}
    </>
  );
}

/** Says that the scene is older than the text, and why, since the editor's messages may be out of sight. */
function Stale() {
  const error = problems.value.find(({ severity }) => severity === "error");
  if (!error) return null;
  if (hasOverrun.value) {
    return (
      <button type="button" class="stale" onClick={() => void runAnyway()}>
        <CircleAlert size={15} aria-hidden="true" />
        <span>
          This scenario was stopped, since it held up the page. <b>Run anyway</b>
        </span>
      </button>
    );
  }
  return (
    <button type="button" class="stale" onClick={() => showInText(error)}>
      <CircleAlert size={15} aria-hidden="true" />
      <span>
        {tab.value !== "text" && <Sentence text={`${error.text} `} />}
        {(loaded.value.ensemble?.text ?? EMPTY_SCENARIO) !== EMPTY_SCENARIO
          ? "Showing the last good scenario."
          : "There is nothing to show yet."}
      </span>
    </button>
  );
}

export function ViewportArea() {
  const { cameraControl } = viewport;
  return (
    <>
      <div class="viewport-area">
        <Mount element={viewport.element} />
        <div class="view-tools" role="group" aria-label="View">
          <Menu label="Layers" icon={LayersIcon} look="icon">
            <LayerToggles />
          </Menu>
          <Menu label="Follow a body" icon={LocateFixed} look="icon">
            <FollowChoices />
          </Menu>
          <Button label="Zoom out" icon={Minus} look="icon" onClick={look(() => cameraControl.zoom(1 / ZOOM))} />
          <Button label="Zoom in" icon={Plus} look="icon" onClick={look(() => cameraControl.zoom(ZOOM))} />
          <Button label="Fit the view" icon={Maximize} look="icon" onClick={look(() => cameraControl.fit())} />
        </div>
        {isPlotsOnly.value && <DrawingOffer />}
        <Stale />
      </div>
      <Mount element={transport.element} />
      <TrustLine />
    </>
  );
}
