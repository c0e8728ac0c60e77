import { Activity, Download, Ruler, SlidersHorizontal, X, type LucideIcon } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { InputError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import { plotTitle } from "../../player/plots/plot.ts";
import { coordinateNames } from "../../player/runs/default-plot.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { PlotView } from "../../player/ui/plot-view.ts";
import { dialog, isNarrow, tab, theme } from "../state/appearance.ts";
import { isPlotsOnly, playback, loaded } from "../state/session.ts";
import { change, openCount, written } from "../state/document.ts";
import { deleteStudy, prune } from "../text/entries.ts";
import { setValue, valueAt, type Json } from "../text/json.ts";
import { suggestions } from "../text/names.ts";
import { Divider } from "../widgets/divider.tsx";
import { Button, Problem, Mount } from "../widgets/basics.tsx";

type Preset = { title: string; y: Json; log?: string };

/** Without the section, the plot of coordinates that may be shown in its place. */
function writtenPlots(): Json[] {
  const plots = written.value?.plots;
  const { ensemble } = loaded.value;
  if (Array.isArray(plots)) return plots;
  return ensemble?.presentation.plots.at(0)?.type === "line" ? [{ y: coordinateNames(ensemble.first) }] : [];
}

const withPlots = (text: string) => (written.value?.plots ? text : setValue(text, ["plots"], writtenPlots()));
const add = (plot: Json) => change((text) => setValue(withPlots(text), ["plots", writtenPlots().length], plot));

/** Without a scene an empty list stays, or the plot of coordinates would come back. */
function remove(index: number): Promise<void> {
  const path = ["plots", index];
  return change((text) =>
    loaded.value.ensemble?.hasScene ? prune(text, path) : setValue(withPlots(text), path, undefined),
  );
}

/** The energy's own check, and how well each joint and constraint is kept. Of a group, it takes the first member. */
function residuals(ensemble: Ensemble): Preset {
  const held = ensemble.description.entries.filter(({ readings, count }) => readings.includes("residual") && count > 0);
  const names = held.slice(0, 7).map(({ name }) => `${ensemble.first.scene.memberName(name, 0)}.residual`);
  return { title: "Residuals", y: ["energy.error", ...names], log: "y" };
}

function energy({ description: { entries }, first }: Ensemble): Preset {
  const isElastic =
    first.scene.shapes.contactRules.some(({ soft }) => soft) ||
    entries.some(({ type }) => type === "spring" || type === "torsion");
  const parts = ["kinetic", "potential", ...(isElastic ? ["elastic"] : []), "total"];
  return { title: "Energy", y: parts.map((part) => ({ value: `energy.${part}`, label: part })) };
}

function PresetButton({ plot, icon }: { plot: Preset; icon: LucideIcon }) {
  const index = writtenPlots().findIndex((other) => valueAt(other, ["title"]) === plot.title);
  const toggle = () => (index < 0 ? add(plot) : remove(index));
  return <Button label={plot.title} icon={icon} pressed={index >= 0} onClick={toggle} />;
}

function FormulaBar({ ensemble }: { ensemble: Ensemble }) {
  const [error, setError] = useState("");
  const names = useMemo(() => suggestions(ensemble), [ensemble]);
  const presets = useMemo(() => [energy(ensemble), residuals(ensemble)], [ensemble]);
  const submit = (form: HTMLFormElement) => {
    const [y, [x]] = [...form.querySelectorAll("input")].map(({ value }) =>
      splitList(value).flatMap((item) => item.trim() || []),
    );
    if (y.length === 0) return;
    try {
      for (const formula of [...y, x ?? "t"]) ensemble.first.probe([formula]).dispose();
    } catch (problem) {
      if (!(problem instanceof InputError)) throw problem;
      return setError(problem.message);
    }
    void add(y.length === 1 && !x ? y[0] : { x, y: y.length === 1 ? y[0] : y });
    form.reset();
  };
  const field = {
    type: "text",
    list: "readings",
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  } as const;
  return (
    <div class="plot-bar">
      <form
        onInput={() => setError("")}
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <input
          {...field}
          aria-label="Formula to plot"
          placeholder={isNarrow.value ? "Formula" : `A formula, such as ${names[0]}`}
        />
        <span class="hint">against</span>
        <input {...field} class="against" aria-label="Against" placeholder="t" />
        <Button label="Plot" look="outlined" submit />
        <datalist id="readings">
          {names.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </form>
      <PresetButton plot={presets[0]} icon={Activity} />
      <PresetButton plot={presets[1]} icon={Ruler} />
      <Problem text={error} />
    </div>
  );
}

/** `bare` leaves out its buttons. */
export function PlotCard({ index, title, bare }: { index: number; title: string; bare?: boolean }) {
  const view = useMemo(() => new PlotView(playback, index, theme.peek()), [index]);
  useEffect(() => () => view.dispose(), [view]);
  const { ensemble } = loaded.value;
  const shown = ensemble?.presentation.plots.at(index);
  const study = shown?.type === "study" ? shown.study : undefined;
  view.isAlone = isPlotsOnly.value;
  view.theme = theme.value;
  view.isEmbedded = isNarrow.value;
  const edit = async () => {
    if (study !== undefined) return void (tab.value = "studies");
    const plot = writtenPlots()[index];
    await change((text) =>
      typeof plot === "object" ? withPlots(text) : setValue(text, ["plots", index], { y: plot }),
    );
    dialog.value = { plot: index };
  };
  return (
    <div class="plot-card">
      <Mount element={view.element} />
      {!bare && (
        <div class="plot-tools">
          {ensemble?.answers[index] && (
            <Button
              label={`Export the plot ${title}`}
              icon={Download}
              look="icon"
              onClick={() => (dialog.value = { exportPlot: index })}
            />
          )}
          <Button label={`Edit the plot ${title}`} icon={SlidersHorizontal} look="icon" onClick={edit} />
          {study === undefined ? (
            <Button label={`Remove the plot ${title}`} icon={X} look="icon" onClick={() => remove(index)} />
          ) : (
            <Button
              label={`Remove the study ${study}`}
              icon={X}
              look="icon"
              onClick={() => change((text) => deleteStudy(text, study))}
            />
          )}
        </div>
      )}
    </div>
  );
}

/** The plots' share of the page's height. It is larger for a flat or empty scene, and for a waterfall. */
function defaultShare({ hasScene, framing: { box }, presentation }: Ensemble): number {
  if (!hasScene) return 0.66;
  const hasWaterfall = presentation.plots.some(({ type }) => type === "waterfall");
  return hasWaterfall || box.height < 0.3 * box.width ? 0.5 : 0.31;
}

export function Plots() {
  const [chosenHeight, setHeight] = useState<number>();
  const { ensemble } = loaded.value;
  const plots = ensemble?.presentation.plots ?? [];
  const cards = useRef<HTMLDivElement>(null);
  const now = { plots: plots.map((plot) => JSON.stringify(plot)), opened: openCount.value };
  const last = useRef({ ...now, ensemble });
  useEffect(() => {
    if (ensemble === last.current.ensemble && now.plots.length === last.current.plots.length) return;
    const added = now.plots.findLastIndex((plot) => !last.current.plots.includes(plot));
    const isSameWork = last.current.ensemble !== undefined && now.opened === last.current.opened;
    const isAdded = isSameWork && now.plots.length > last.current.plots.length;
    if (isAdded) cards.current?.children[added]?.scrollIntoView({ block: "nearest" });
    last.current = { ...now, ensemble };
  });
  if (!ensemble) return null;
  const isSized = plots.length > 0 && !isNarrow.value && !isPlotsOnly.value;
  const height = chosenHeight ?? Math.round(innerHeight * defaultShare(ensemble));
  return (
    <section
      class="plot-area"
      aria-label="Plots"
      style={isSized ? { height: chosenHeight ? `${height}px` : `${100 * defaultShare(ensemble)}dvh` } : undefined}
    >
      {isSized && <Divider label="Height of the plots" edge="top" size={height} least={170} resize={setHeight} />}
      <FormulaBar ensemble={ensemble} />
      {plots.length > 0 && (
        <div class="plot-cards" ref={cards}>
          {plots.map((plot, index) => (
            <PlotCard key={index} index={index} title={plotTitle(plot)} />
          ))}
        </div>
      )}
    </section>
  );
}
