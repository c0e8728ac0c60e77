import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Build } from "./panels/build.tsx";
import { Explore } from "./panels/explore.tsx";
import { Inspect } from "./panels/inspect.tsx";
import { Plots } from "./panels/plots.tsx";
import { Studies } from "./panels/studies.tsx";
import { isNarrow, tab, type Tab } from "./state/appearance.ts";
import { isPlotsOnly } from "./state/session.ts";
import { readStored, writeStored } from "./state/storage.ts";
import { problems } from "./state/document.ts";
import { lazy } from "./widgets/basics.tsx";
import { Divider } from "./widgets/divider.tsx";

const PANELS: Record<Tab, [label: string, panel: ComponentType]> = {
  explore: ["Explore", Explore],
  plots: ["Plots", Plots],
  studies: ["Studies", Studies],
  build: ["Build", Build],
  text: ["Text", lazy(async () => (await import("./editor/editor.tsx")).Editor)],
  equations: ["Equations", lazy(async () => (await import("./panels/equations.tsx")).Equations)],
  inspect: ["Inspect", Inspect],
};

/** In pixels. Text and equations want more room than the other panels, so they have a width of their own. */
const widths = signal({ usual: 380, wide: 540, ...(readStored("widths") as object | null) });

export function Sidebar() {
  const tabs = (Object.keys(PANELS) as Tab[]).filter(
    (name) => name !== "plots" || (isNarrow.value && !isPlotsOnly.value),
  );
  const current = tabs.includes(tab.value) ? tab.value : "explore";
  const [, Panel] = PANELS[current];
  const kind = current === "text" || current === "equations" ? "wide" : "usual";
  const resize = (width: number) => writeStored("widths", (widths.value = { ...widths.value, [kind]: width }));
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const at = tabs.indexOf(current);
    const index = { ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
    if (index === undefined) return;
    tab.value = tabs.at(index) ?? current;
    document.getElementById(`tab-${tab.value}`)?.focus();
  };
  return (
    <div class="sidebar" style={{ "--width": `${widths.value[kind]}px` }}>
      {!isNarrow.value && (
        <Divider label="Width of the panel" edge="left" size={widths.value[kind]} least={340} resize={resize} />
      )}
      <div class="tabs" role="tablist" aria-label="Panels" onKeyDown={onKeyDown}>
        {tabs.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            class={name === "text" && problems.value.length > 0 ? "flagged" : undefined}
            aria-selected={name === current}
            aria-controls="panel"
            tabIndex={name === current ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {PANELS[name][0]}
          </button>
        ))}
      </div>
      <div
        key={current}
        id="panel"
        class={`panel ${current}`}
        role="tabpanel"
        aria-labelledby={`tab-${current}`}
        tabIndex={0}
      >
        <Panel />
      </div>
    </div>
  );
}
