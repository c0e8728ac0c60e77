import { useMemo } from "preact/hooks";
import type { EquationSection } from "../../engine/description.ts";
import { staged } from "../state/session.ts";
import { CopyButton, Section } from "../widgets/basics.tsx";
import { Tex } from "../widgets/tex.tsx";

function texOf({ title, lines = [] }: EquationSection): string {
  return `% ${title}\n\\begin{gather*}\n${lines.join(" \\\\\n")}\n\\end{gather*}\n`;
}

export function Equations() {
  const { show } = staged.value;
  const sections = useMemo(() => show?.first.equations() ?? [], [show]);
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
        <div class="section">
          <CopyButton label="Copy all as TeX" look="outlined" text={() => typeset.map(texOf).join("\n")} />
        </div>
      )}
    </>
  );
}
