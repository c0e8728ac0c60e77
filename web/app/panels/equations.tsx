import { useEffect, useMemo, useState } from "preact/hooks";
import type { EquationSection } from "../../engine/description.ts";
import { InputError, RunError } from "../../engine/errors.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { linearSection } from "../export/linear-tex.ts";
import { texOf } from "../export/tex.ts";
import { change } from "../state/document.ts";
import { loaded } from "../state/session.ts";
import { addStudy } from "../text/study-edits.ts";
import { Button, CopyButton, Section } from "../widgets/basics.tsx";
import { Tex } from "../widgets/tex.tsx";

const isLinear = ({ description }: Ensemble) =>
  description.studies.some(({ type, along }) => !along && ["equilibrium", "modes", "response"].includes(type));

/** Only where a study asks about the equilibrium. Its inputs and outputs are those of the responses. */
function useLinearEquations(ensemble: Ensemble | undefined): EquationSection[] {
  const [sections, setSections] = useState<EquationSection[]>([]);
  useEffect(() => {
    if (!ensemble?.first.usable || !isLinear(ensemble)) return setSections([]);
    const controller = new AbortController();
    const { studies } = ensemble.description;
    const [inputs, outputs] = (["input", "output"] as const).map((key) => [
      ...new Set(studies.flatMap((study) => study[key] ?? [])),
    ]);
    void ensemble.first
      .linearSystem({ inputs, outputs, signal: controller.signal })
      .catch((error: Error) => {
        if (controller.signal.aborted || error instanceof InputError || error instanceof RunError) return error.message;
        throw error;
      })
      .then((system) => controller.signal.aborted || setSections([linearSection(system, inputs, outputs)]));
    return () => controller.abort();
  }, [ensemble]);
  return sections;
}

export function Equations() {
  const { ensemble } = loaded.value;
  const exact = useMemo(() => ensemble?.first.equations() ?? [], [ensemble]);
  const sections = [...exact, ...useLinearEquations(ensemble)];
  const typeset = sections.filter(({ lines }) => lines?.length);
  if (sections.length === 0)
    return <p class="section hint">Add a body or a coordinate, and its equations appear here.</p>;
  return (
    <>
      {sections.map((section) => (
        <Section
          key={section.title}
          title={section.title}
          actions={
            typeset.includes(section) && (
              <CopyButton label={`Copy ${section.title} as TeX`} look="icon" text={() => texOf(section)} />
            )
          }
        >
          {section.note && <p class="hint">{section.note}</p>}
          {section.lines?.map((line) => (
            <Tex tex={line} block />
          ))}
        </Section>
      ))}
      {typeset.length > 0 && (
        <div class="section chips">
          {ensemble && !isLinear(ensemble) && (
            <Button
              label="Linearise"
              look="outlined"
              onClick={() => change((text) => addStudy(text, "modes", { type: "modes" }))}
            />
          )}
          <CopyButton label="Copy all as TeX" look="outlined" text={() => typeset.map(texOf).join("\n")} />
        </div>
      )}
    </>
  );
}
