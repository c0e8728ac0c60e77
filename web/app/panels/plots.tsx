import { Activity, Ruler, SlidersHorizontal, X, type LucideIcon } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { InputError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import { plotTitle } from "../../player/plots/plot.ts";
import type { Show } from "../../player/show/show.ts";
import { PlotView } from "../../player/ui/plot-view.ts";
import { dialog, isNarrow, theme } from "../state/appearance.ts";
import { playback, staged } from "../state/session.ts";
import { change, written } from "../state/work.ts";
import { prune } from "../text/entries.ts";
import { setValue, valueAt, type Json } from "../text/json.ts";
import { suggestions } from "../text/names.ts";
import { Divider } from "../widgets/divider.tsx";
import { Button, Problem, Slot } from "../widgets/basics.tsx";

type Preset = { title: string; y: Json; log?: string };

const writtenPlots = () => (Array.isArray(written.value?.plots) ? written.value.plots : []);
const add = (plot: Json) => change((text) => setValue(text, ["plots", writtenPlots().length], plot));
const remove = (index: number) => change((text) => prune(text, ["plots", index]));

/** The energy's own check, and how well each joint and constraint is kept. Of a group, it takes the first member. */
function residuals(show: Show): Preset {
  const held = show.description.entries.filter(({ readings, count }) => readings.includes("residual") && count > 0);
  const names = held.slice(0, 7).map(({ name }) => `${show.first.scene.memberName(name, 0)}.residual`);
  return { title: "Residuals", y: ["energy.error", ...names], log: "y" };
}

function energy({ description: { entries }, first }: Show): Preset {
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

function FormulaBar({ show }: { show: Show }) {
  const [error, setError] = useState("");
  const names = useMemo(() => suggestions(show), [show]);
  const presets = useMemo(() => [energy(show), residuals(show)], [show]);
  const submit = (form: HTMLFormElement) => {
    const [y, [x]] = [...form.querySelectorAll("input")].map(({ value }) =>
      splitList(value).flatMap((item) => item.trim() || []),
    );
    if (y.length === 0) return;
    try {
      for (const formula of [...y, x ?? "t"]) show.first.probe([formula]).dispose();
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

function PlotCard({ index, title }: { index: number; title: string }) {
  const view = useMemo(() => new PlotView(playback, index, theme.peek()), [index]);
  useEffect(() => () => view.dispose(), [view]);
  view.theme = theme.value;
  const edit = async () => {
    const plot = writtenPlots()[index];
    if (typeof plot !== "object") await change((text) => setValue(text, ["plots", index], { y: plot }));
    dialog.value = { plot: index };
  };
  return (
    <div class="plot-card">
      <Slot element={view.element} />
      <div class="plot-tools">
        <Button label={`Edit the plot ${title}`} icon={SlidersHorizontal} look="icon" onClick={edit} />
        <Button label={`Remove the plot ${title}`} icon={X} look="icon" onClick={() => remove(index)} />
      </div>
    </div>
  );
}

/** The plots' share of the page's height. A scene that is flat, or draws nothing, leaves them more, and a waterfall needs more. */
function usualShare({ runs: [run], framing: { box }, presentation }: Show): number {
  if (run.cast.count + run.figures.length + run.trails.length === 0) return 0.66;
  const hasWaterfall = presentation.plots.some(({ type }) => type === "waterfall");
  return hasWaterfall || box.height < 0.3 * box.width ? 0.5 : 0.31;
}

export function Plots() {
  const [chosenHeight, setHeight] = useState<number>();
  const { show } = staged.value;
  const plots = show?.presentation.plots ?? [];
  const cards = useRef<HTMLDivElement>(null);
  const last = useRef({ count: plots.length, title: show?.description.title });
  useEffect(() => {
    const now = { count: plots.length, title: show?.description.title };
    const isAdded = now.title === last.current.title && now.count > last.current.count;
    if (isAdded) cards.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
    last.current = now;
  });
  if (!show) return null;
  const isSized = plots.length > 0 && !isNarrow.value;
  const height = chosenHeight ?? Math.round(innerHeight * usualShare(show));
  return (
    <section
      class="plot-area"
      aria-label="Plots"
      style={isSized ? { height: chosenHeight ? `${height}px` : `${100 * usualShare(show)}dvh` } : undefined}
    >
      {isSized && <Divider label="Height of the plots" edge="top" size={height} least={170} resize={setHeight} />}
      <FormulaBar show={show} />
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
