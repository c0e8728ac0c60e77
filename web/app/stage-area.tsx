import { CircleAlert, Layers as LayersIcon, LocateFixed, Maximize, Minus, Plus } from "lucide-preact";
import { useReducer } from "preact/hooks";
import type { Layers } from "../engine/presentation/index.ts";
import { USUAL_LAYERS } from "../player/scene/sheet.ts";
import { TrustLine } from "./panels/trust.tsx";
import { showInText, tab } from "./state/appearance.ts";
import { stage, staged, transport } from "./state/session.ts";
import { hasOverrun, problems, runAnyway } from "./state/work.ts";
import { Button, Sentence, Slot, Toggle } from "./widgets/basics.tsx";
import { Menu } from "./widgets/overlays.tsx";

const LAYER_LABELS: Record<keyof Layers, string> = {
  velocities: "Velocities",
  forces: "Forces",
  reactions: "Joint reactions",
  contacts: "Contact forces",
  centers: "Centres of mass",
  nearest: "Nearest points",
  margins: "Contact margins",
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
  stage.redraw();
};

function LayerToggles() {
  const [, refresh] = useReducer((count: number, _: void) => count + 1, 0);
  const shown = { ...USUAL_LAYERS, ...staged.value.show?.presentation.view.show, ...stage.layers };
  const set = (layer: string, on: boolean) => {
    stage.layers = { ...stage.layers, [layer]: on };
    stage.redraw();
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
  const { show } = staged.value;
  if (!show) return null;
  const { scene } = show.first;
  const { cast } = show.runs[0];
  const bodies = cast.bodies.flatMap(({ name, first, count }) =>
    Array.from({ length: Math.min(count, 6) }, (_, k) => ({ body: first + k, name: scene.memberName(name, k) })),
  );
  const choice = (label: string, body?: number) => (
    <Button
      label={label}
      pressed={stage.viewpoint.body === body}
      onClick={look(() => stage.viewpoint.follow(show, body))}
    />
  );
  return (
    <>
      {choice(show.presentation.view.follow ? "As the scenario says" : "Follow nothing")}
      {bodies.slice(0, 40).map(({ body, name }) => choice(`Follow ${name}`, body))}
    </>
  );
}

/** Says that the stage is behind the text, where the text's own messages are out of sight. */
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
        {staged.value.show ? "Showing the last good scenario." : "There is nothing to show yet."}
      </span>
    </button>
  );
}

export function StageArea() {
  const { viewpoint } = stage;
  return (
    <>
      <div class="stage-area">
        <Slot element={stage.element} />
        <div class="view-tools" role="group" aria-label="View">
          <Menu label="Layers" icon={LayersIcon} look="icon">
            <LayerToggles />
          </Menu>
          <Menu label="Follow a body" icon={LocateFixed} look="icon">
            <FollowChoices />
          </Menu>
          <Button label="Zoom out" icon={Minus} look="icon" onClick={look(() => viewpoint.zoom(1 / ZOOM))} />
          <Button label="Zoom in" icon={Plus} look="icon" onClick={look(() => viewpoint.zoom(ZOOM))} />
          <Button label="Fit the view" icon={Maximize} look="icon" onClick={look(() => viewpoint.fit())} />
        </div>
        <Stale />
      </div>
      <Slot element={transport.element} />
      <TrustLine />
    </>
  );
}
