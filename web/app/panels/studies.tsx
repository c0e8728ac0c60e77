import { Download, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { splitList } from "../../engine/lists.ts";
import { plotTitle } from "../../player/plots/plot.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { deleteSelected } from "../build/tool.ts";
import { dialog, isNarrow, question } from "../state/appearance.ts";
import { change, editIfValid, written } from "../state/document.ts";
import { isPlotsOnly, loaded, playback } from "../state/session.ts";
import { addPlot } from "../text/study-edits.ts";
import { QUESTIONS, type Context, type Question } from "../studies/questions.tsx";
import { deleteStudy, prune } from "../text/entries.ts";
import { isObject, setValue, valueAt } from "../text/json.ts";
import { isDerived, likeliestFormula, suggestions } from "../text/names.ts";
import { Button, Problem, Section } from "../widgets/basics.tsx";
import { Form, TextField } from "../widgets/form.tsx";
import { PlotCard } from "./plots.tsx";

const namesIn = (section: string) => Object.keys(valueAt(written.value, [section]) ?? {});

function contextOf(ensemble: Ensemble): Context {
  const { params } = ensemble.description;
  const free = params.filter(({ name }) => !isDerived(written.value, name, params));
  return {
    ensemble,
    params: free.toSorted((a, b) => Number(a.min === undefined) - Number(b.min === undefined)),
    formula: likeliestFormula(ensemble),
    tables: namesIn("tables"),
  };
}

function Ask({ ensemble }: { ensemble: Ensemble }) {
  const [problem, setProblem] = useState("");
  const open: Question | undefined = QUESTIONS[question.value as keyof typeof QUESTIONS];
  const context = contextOf(ensemble);
  const ask = async (asked: Question, form = new FormData()) => {
    const refusal = await editIfValid((text) => asked.write(text, form));
    setProblem(refusal ?? "");
    if (refusal) return;
    question.value = undefined;
    const last = playback.ensemble?.description.studies.at(-1);
    if (asked === QUESTIONS.equilibrium && last) playback.togglePreview(last.name, 0);
  };
  const choose = (name: string, chosen: Question) => {
    setProblem("");
    question.value = chosen.fields && chosen !== open ? name : undefined;
    if (!chosen.fields) void ask(chosen);
  };
  return (
    <div class="section">
      <div class="chips" role="group" aria-label="Questions">
        {Object.entries<Question>(QUESTIONS).map(([name, one]) => (
          <span key={name} class="contents" title={one.about}>
            <Button
              label={one.label}
              look="outlined"
              pressed={one.fields && one === open}
              onClick={() => choose(name, one)}
            />
          </span>
        ))}
      </div>
      <p class="hint">
        {open?.about ??
          "Ask about the system. The question is kept in the scenario, and its answer follows the sliders."}
      </p>
      {open?.needsParams && context.params.length === 0 ? (
        <p class="hint">
          This needs a param. Under Build, select a part, and press the slider button beside one of its numbers.
        </p>
      ) : (
        open && (
          <form
            key={`${open.label} ${context.tables.join()}`}
            class="question"
            aria-label={open.label}
            onSubmit={(event) => {
              event.preventDefault();
              void ask(open, new FormData(event.currentTarget));
            }}
          >
            {open.fields?.(context)}
            <datalist id="askable">
              {suggestions(ensemble).map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
            <Button label="Ask" look="primary" submit />
          </form>
        )
      )}
      <Problem text={problem} />
    </div>
  );
}

/** A narrow page has no room for plots beside the panel, so they stand in it. */
function Cards({ ensemble, indexes }: { ensemble: Ensemble; indexes: number[] }) {
  if (!isNarrow.value || isPlotsOnly.value) return null;
  return (
    <div class="plot-cards">
      {indexes.map((index) => (
        <PlotCard key={index} index={index} title={plotTitle(ensemble.presentation.plots[index])} bare />
      ))}
    </div>
  );
}

function Actions({ name, index, remove }: { name: string; index: number; remove: (text: string) => string }) {
  return (
    <>
      <Button
        label={`Export ${name}`}
        icon={Download}
        look="icon"
        onClick={() => (dialog.value = { exportPlot: index })}
      />
      <Button label={`Delete ${name}`} icon={Trash2} look="icon" onClick={() => change(remove)} />
    </>
  );
}

/** The formulas that are read in each row stand in the study's first plot. */
function ShownFormulas({ ensemble, study, index }: { ensemble: Ensemble; study: string; index: number }) {
  const plot = ensemble.presentation.plots[index];
  const isWritten = valueAt(written.value, ["plots", index, "study"]) === study;
  const enter = (typed: string) => {
    const formulas = splitList(typed).flatMap((formula) => formula.trim() || []);
    const y = formulas.length > 1 ? formulas : formulas.at(0);
    void change((text) =>
      isWritten ? setValue(text, ["plots", index, "y"], y) : addPlot(text, { type: "study", study, y }),
    );
  };
  const value = plot.type === "study" ? (plot.y ?? []).map((series) => series.value).join(", ") : "";
  return (
    <div class="field" title="Formulas to read in each row, with commas between them.">
      <span>show</span>
      <TextField label="show" value={value} enter={enter} />
    </div>
  );
}

function StudySection({ ensemble, name }: { ensemble: Ensemble; name: string }) {
  const { plots } = ensemble.presentation;
  const indexes = [...plots.keys()].filter((k) => plots[k].type === "study" && plots[k].study === name);
  const study = valueAt(written.value, ["studies", name]);
  if (!isObject(study)) return null;
  const [index] = indexes;
  return (
    <Section title={name} actions={<Actions name={name} index={index} remove={(text) => deleteStudy(text, name)} />}>
      <Cards ensemble={ensemble} indexes={indexes} />
      <Form path={["studies", name]} skip={["type", "match", ...(study.along ? [] : ["along"])]} />
      {index !== undefined && study.type !== "response" && (
        <ShownFormulas ensemble={ensemble} study={name} index={index} />
      )}
    </Section>
  );
}

function SweepSection({ ensemble, index }: { ensemble: Ensemble; index: number }) {
  const name = plotTitle(ensemble.presentation.plots[index]);
  const skip = ["type", "title", "xLabel", "yLabel", "xRange", "yRange", "equal", "lines", "marks", "points"];
  return (
    <Section
      title={name}
      actions={<Actions name={name} index={index} remove={(text) => prune(text, ["plots", index])} />}
    >
      <Cards ensemble={ensemble} indexes={[index]} />
      <Form path={["plots", index]} skip={skip} />
    </Section>
  );
}

function MeasureSection({ name }: { name: string }) {
  const unused = ["max", "min", "mean", "rms", "integral", "period", "for"].filter(
    (key) => valueAt(written.value, ["measures", name, key]) === undefined,
  );
  const remove = () => deleteSelected({ section: "measures", name });
  return (
    <Section
      title={`Measure ${name}`}
      actions={<Button label={`Delete ${name}`} icon={Trash2} look="icon" onClick={remove} />}
    >
      <Form path={["measures", name]} skip={unused} />
    </Section>
  );
}

export function Studies() {
  const { ensemble } = loaded.value;
  if (!ensemble?.first.usable || !written.value)
    return <p class="section hint">The text has a mistake. Mend that first.</p>;
  const { plots } = ensemble.presentation;
  return (
    <>
      <Ask ensemble={ensemble} />
      {namesIn("studies")
        .toReversed()
        .map((name) => (
          <StudySection key={name} ensemble={ensemble} name={name} />
        ))}
      {plots.map(
        (plot, index) => plot.type === "sweep" && <SweepSection key={index} ensemble={ensemble} index={index} />,
      )}
      {namesIn("measures").map((name) => (
        <MeasureSection key={name} name={name} />
      ))}
    </>
  );
}
